"""A member who taps the messages that a frozen database speaks of."""

from contextlib import contextmanager
from unittest.mock import patch

import discord

from bot.engine.moves import Move
from tests.release.seeing import Seen


@contextmanager
def with_id(env, snowflake):
    """Whatever is created inside gets this id."""
    with patch.object(env.backend, "snowflake", return_value=snowflake):
        yield


def old_message(env, channel, control, *, private_to=None):
    """A message of the bot's with one button or menu, whatever the bot itself would post today."""
    flags = discord.MessageFlags(components_v2=True, ephemeral=bool(private_to))
    asked = private_to and {"id": "1", "type": 2, "user": _user(private_to)}
    stored = env.backend.create_message(
        channel.id,
        env.backend.bot_user.id,
        components=[{"type": 1, "components": [control]}],
        flags=flags.value,
        interaction_metadata=asked,
        broadcast=False,
    )
    return next(one for one in channel.history(viewer=private_to) if one.id == stored.id)


def _user(actor):
    return {"id": str(actor.id), "username": actor.name, "discriminator": "0", "avatar": None}


def button(custom_id):
    return {"type": 2, "style": 2, "label": "Old", "custom_id": custom_id}


class Member:
    def __init__(self, world, actor, channel):
        self.world, self.actor, self.channel, self.id = world, actor, channel, actor.id

    def at(self, channel):
        return Member(self.world, self.actor, channel)

    def _seen(self, result, pressed=None):
        assert result.acknowledged
        assert not self.world.errors(), "the bot reported a failure"
        self.result = result
        answers = [one.message for one in (result.response, *result.followups) if one]
        now = {message.id: message for message in self.channel.history(viewer=self.actor)}
        edited = pressed and pressed.id in now and now[pressed.id].edited_at is not None
        new = [message for message in answers if not pressed or message.id != pressed.id]
        return Seen([now[pressed.id], *new] if edited else new, in_place=bool(edited))

    def _old(self, control, private):
        viewer = self.actor if private else None
        return old_message(self.world.env, self.channel, control, private_to=viewer)

    async def slash(self, name, **options):
        return self._seen(await self.actor.slash(self.channel, name, **options))

    async def play(self, codes):
        typed = ", ".join(Move.from_code(code).text for code in codes.split())
        return await self.slash("move", move=typed)

    async def click(self, message, custom_id):
        return self._seen(await self.actor.click(message, custom_id=custom_id), message)

    async def press(self, custom_id, *, private=False):
        return await self.click(self._old(button(custom_id), private), custom_id)

    async def pick(self, custom_id, value, *, private=False):
        menu = {"type": 3, "custom_id": custom_id, "options": [{"label": "Old", "value": value}]}
        message = self._old(menu, private)
        return self._seen(await self.actor.select(message, [value], custom_id=custom_id), message)
