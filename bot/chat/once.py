"""Sending a message once, though an earlier try may have died before it could say so."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from datetime import datetime, timedelta

import discord

from bot.chat import permissions
from bot.games.actions import Action

_NONCE_MEMORY = timedelta(minutes=2)
_CLOCK_SKEW = timedelta(minutes=1)
_MESSAGES_SEARCHED = 1000


async def find_or_send(
    client: discord.Client,
    channel_id: int,
    button: Action,
    first_tried_at: datetime | None,
    now: datetime,
    send: Callable[[], Awaitable[discord.Message]],
) -> discord.Message | None:
    """The message with this button that an earlier try left, or else a new one.

    `send` must give the same nonce at every try. None if the history is closed to the bot and
    Discord has forgotten the nonce, since the message may then be there already.
    """
    if first_tried_at:
        allowed = permissions.granted(client, channel_id)
        if allowed is None or allowed.read_message_history:
            if found := await find_sent(client, channel_id, button, first_tried_at):
                return found
        elif now - first_tried_at > _NONCE_MEMORY:
            return None
    return await send()


async def find_sent(
    client: discord.Client, channel_id: int, button: Action, since: datetime
) -> discord.Message | None:
    channel = client.get_partial_messageable(channel_id)
    with suppress(discord.NotFound):  # the channel has gone, and any message with it
        async for message in channel.history(limit=_MESSAGES_SEARCHED, after=since - _CLOCK_SKEW):
            rows = (row for row in message.components if isinstance(row, discord.ActionRow))
            ids = [item.custom_id for row in rows for item in row.children]
            unasked = message.author == client.user and not message.interaction_metadata
            if unasked and button.id in ids:
                return message
    return None
