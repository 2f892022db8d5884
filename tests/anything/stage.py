"""Four members, two servers and the real bot, with a record of all that it shows them."""

import asyncio
import random
from contextlib import asynccontextmanager
from copy import deepcopy
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import pytest
import simcord

from bot.chat.client import Closing
from bot.features.daily import ahead
from bot.features.puzzle import stock
from bot.games.background import Alarm
from bot.settings import Settings
from tests import shortcuts
from tests.anything.records import Records
from tests.anything.texts import Showing, Text, parts_of, texts_of
from tests.chat.conftest import World
from tests.features.puzzle.solving import made, stock_up
from tests.web.harness import free_port

MEMBERS = ("Adélie", "Gentoo", "*Macaroni*", "Rockhopper")
SERVERS = {  # each one's members, the owner first, and its channels
    "Antarctica": (MEMBERS[:3], ("general", "games")),
    "Falklands": (MEMBERS[:0:-1], ("harbour",)),
}
SETTLING_IN = 61  # seconds: past the work that each start puts off
_SOON = 1  # an alarm that is due within so many seconds is part of the step that sets it
_ORIGIN = "https://cards.example"  # only ever a header: pages connect to the loopback port
_FIRST_PUZZLE_DEAL = 700_015  # long enough to be told from any other number


class Seat(NamedTuple):
    """A member in a channel, or in their DM."""

    name: str
    actor: object
    channel: object
    guild_id: int | None

    def __str__(self):
        return f"{self.name} in {self.channel.name if self.guild_id else 'a DM'}"

    @property
    def where(self):
        """The first arguments of simcord's commands."""
        return (self.channel,) if self.guild_id else ()


class Sight(NamedTuple):
    """A message as it once was."""

    message: object  # simcord's record, which changes
    components: list
    viewer: int | None


class Stage(World):
    def __init__(self, path, locales):
        path.write_bytes(shortcuts.migrated_sqlite())
        url = f"sqlite:///{path}"
        super().__init__(Settings(database_url=url, message_content=True, public_url=_ORIGIN))
        self.env = simcord.Env(self.new_bot(), settle_timeout=30)
        self.path, self.seats, self.sights = path, [], []
        self.on_dispatch = None  # called once, when the next interaction has been put together
        self._named_locales, self.locales = locales, {}  # the second is by id
        self._latest, self._texts = {}, {}

    def new_bot(self):
        """On a port of its own, since simcord does not close the last one."""
        self.settings = self.settings.model_copy(update={"web_port": free_port()})
        return super().new_bot()

    async def open(self):
        await self.env.start()
        self._emit, self.env.backend.emit = self.env.backend.emit, self._emit_with_locales
        users = {name: self.env.create_user(name) for name in MEMBERS}
        for name, user in users.items():
            self.locales[user.id] = self._named_locales.get(name, "en-US")
            self.seats += [Seat(name, user, user.dm_channel, None)]
        for name, (members, channels) in SERVERS.items():
            locale = self._named_locales.get(name, "en-US")
            guild = self.env.create_guild(name, owner=users[members[0]], preferred_locale=locale)
            self.locales[guild.id] = locale
            actors = {member: guild.add_member(users[member]) for member in members}
            guild.create_role("Players")
            for channel in map(guild.create_text_channel, channels):
                self.seats += [Seat(one, actors[one], channel, guild.id) for one in members]
        await self.env.advance_time(SETTLING_IN)
        await stock_up(self.app.services, *made(count=3, first_deal=_FIRST_PUZZLE_DEAL))

    def _emit_with_locales(self, event, payload, *args, **kwargs):
        """simcord gives every interaction en-US."""
        if event == "INTERACTION_CREATE":
            payload["locale"] = self.locales[int(payload.get("member", payload)["user"]["id"])]
            if "guild_id" in payload:
                payload["guild_locale"] = self.locales[int(payload["guild_id"])]
            if self.on_dispatch:
                self.on_dispatch()
                self.on_dispatch = None
        return self._emit(event, payload, *args, **kwargs)

    def seat(self, name, channel="general"):
        return next(seat for seat in self.seats if str(seat) == f"{name} in {channel}")

    def records(self):
        return Records(self.path, self.env.now())

    def stands(self, message):
        return message.id in self.env.backend.messages[message.channel_id]

    def is_current(self, sight):
        return self.stands(sight.message) and self._latest[sight.message.id] is sight

    def new_showings(self):
        """The bot's messages that have come or changed since this was last asked."""
        backend = self.env.backend
        for seat in {seat.channel.id: seat for seat in self.seats}.values():
            for message in backend.messages.get(seat.channel.id, {}).values():
                last = self._latest.get(message.id)
                unchanged = last and last.components == message.components
                if message.author_id == backend.bot_user.id and not unchanged:
                    yield self._note(message, seat)

    def _note(self, message, seat):
        viewer = None if seat.guild_id else seat.actor.id
        if message.is_ephemeral:
            viewer = int(message.interaction_metadata["user"]["id"])
        self._latest[message.id] = sight = Sight(message, deepcopy(message.components), viewer)
        self.sights.append(sight)
        parts = list(parts_of(sight.components))
        texts = [*texts_of(parts), *([Text("content", message.content)] if message.content else [])]
        fresh = [text for text in texts if text not in self._texts.get(message.id, ())]
        self._texts[message.id] = texts
        urls = (one["url"] for one in message.attachments if one["filename"].endswith(".json"))
        files = tuple(self.env.backend.cdn.get(url).decode() for url in urls)
        return Showing(texts, fresh, parts, viewer, seat.guild_id, message.id, files)


def _simulate_alarms(patch, env):
    """Later alarms ring only as simulated time passes.

    simcord waits in real time for any plain timer that is due within its `settle_timeout`.
    """
    ring_in, sleeping = Alarm.ring_in, {}

    async def ring_later(alarm, seconds):
        await env.external_wait(asyncio.sleep(seconds), reason="an alarm")
        alarm.ring()

    def ring_in_simulated(alarm, seconds):
        if earlier := sleeping.pop(alarm, None):
            earlier.cancel()
        later = seconds is not None and seconds > _SOON
        ring_in(alarm, None if later else seconds)
        if later:
            sleeping[alarm] = asyncio.create_task(ring_later(alarm, seconds))

    patch.setattr(Alarm, "ring_in", ring_in_simulated)


@asynccontextmanager
async def staged(seed, locales=None):
    with TemporaryDirectory() as folder, pytest.MonkeyPatch.context() as patch:
        shortcuts.seed_deals(patch, seed)
        shortcuts.skip_intervals(patch)
        shortcuts.look_seldom_for_lost_jobs(patch)
        shortcuts.wake_only_for_posts(patch)
        shortcuts.lighten_sqlite(patch)
        patch.setattr(stock, "MOST_MADE", 0)  # refills go by processor time, which no seed repeats
        patch.setattr(ahead, "DAYS_AHEAD", 1)
        stage = Stage(Path(folder, "penguin.db"), locales or {})
        _simulate_alarms(patch, stage.env)
        try:
            await stage.open()
            random.seed(seed)  # for the choice of puzzles
            yield stage
        finally:
            for bot in stage.bots:
                bot.services.events.publish(Closing())  # which stops its listener
            await stage.env.settle()
            await stage.env.shutdown()
            for bot in stage.bots:
                await bot.services.close()
