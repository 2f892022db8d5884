"""The real bot in a simulated server."""

import json

import pytest
import simcord

from bot.app import App
from bot.engine.deals import deal
from bot.engine.variants import PENGUIN
from bot.games.addressing import Turn, addressed
from bot.settings import Settings
from bot.solver import search
from tests.chat.reading import buttons, menus, text
from tests.shortcuts import unpaced, wake_only_for_posts


class Member:
    """One person, in one channel. Every action checks that it was answered."""

    def __init__(self, world, actor, channel):
        self.world, self.actor, self.channel, self.id = world, actor, channel, actor.id

    def at(self, channel):
        return Member(self.world, self.actor, channel)

    def _answer(self, result):
        assert result.acknowledged
        assert not self.world.errors(), "the bot reported a failure"
        self.result = result
        answer = result.followups[-1] if result.followups else result.response
        return answer and answer.message

    async def slash(self, name, **options):
        return self._answer(await self.actor.slash(self.channel, name, **options))

    async def move(self, typed):
        return await self.slash("move", move=typed)

    async def click(self, message, label):
        """By the label as `buttons` reads it."""
        button = buttons(message).get(label)
        if button and button.label != label:
            return self._answer(await self.actor.click(message, custom_id=button.custom_id))
        return self._answer(await self.actor.click(message, label=label))

    async def more(self, message, label):
        """A button behind a board's More."""
        return await self.click(await self.click(message, "More"), label)

    async def tap(self, message, move):
        """Play a move by its button, or else from the menu."""
        for label, button in buttons(message).items():
            if button.custom_id.endswith(f":{move.code}"):
                return await self.click(message, label)
        menu = next(m for m in menus(message) if any(o.value == move.code for o in m.options))
        return await self.select(message, move.code, menu)

    async def select(self, message, value, menu):
        return self._answer(await self.actor.select(message, [value], custom_id=menu.custom_id))

    async def type_into(self, message, typed):
        await self.click(message, "Type")
        return self._answer(await self.actor.submit_modal(self.result, {"text": typed}))

    async def export(self):
        answer = await self.click(await self.slash("mydata"), "Export")
        with self.world.env.time_context():
            return json.loads(await answer.attachments[0].read())

    def sees(self):
        return self.channel.history(viewer=self.actor)

    def boards(self):
        playing = (message for message in self.sees() if "More" in buttons(message))
        return [message for message in playing if f"<@{self.id}>" in text(message).split("\n")[0]]

    @property
    def board(self):
        (board,) = self.boards()
        return board

    async def game(self):
        return await self.world.app.services.store.read(addressed, Turn(self.id, self.channel.id))

    async def win(self, detour=0):
        """Finish by a shortest line, after wasting some moves by undoing them."""
        line = search.shortest((await self.game()).game.position).line
        for _ in range(detour):
            wasted = next(n for n, step in enumerate(line, 1) if step.move.cost)
            await self.move(", ".join(step.move.text for step in line[:wasted]))
            if "Undo anyway" in buttons(question := await self.slash("undo", count=wasted)):
                await self.click(question, "Undo anyway")
        return await self.move(", ".join(step.move.text for step in line))


class World:
    def __init__(self, settings):
        self.settings, self.bots = settings, []
        self.expected_errors = set()

    def new_bot(self):
        self.app = unpaced(App(self.settings))
        self.bot = bot = self.app.bot
        self.bots.append(bot)
        return bot

    async def restart(self):
        await self.env.restart_bot(self.new_bot())

    def errors(self):
        counters = (bot.services.metrics.errors for bot in self.bots)
        samples = (s for counter in counters for m in counter.collect() for s in m.samples)
        return {sample.labels["kind"] for sample in samples} - self.expected_errors

    def server(self, name, *users):
        """A server owned by the first user, and each user as a member in its one channel."""
        guild = self.env.create_guild(name, owner=users[0])
        channel = guild.create_text_channel("general")
        return [Member(self, guild.add_member(user), channel) for user in users]


@pytest.fixture
def starts_migrated():
    return True


@pytest.fixture(autouse=True)
def english_commands(monkeypatch):
    """Every start would translate the same commands. Tests of languages opt out."""
    monkeypatch.setattr("bot.chat.client.Translator", lambda: None)


@pytest.fixture(autouse=True)
def no_hourly_rounds(monkeypatch):
    wake_only_for_posts(monkeypatch)


@pytest.fixture
def settings(sqlite_url):
    return Settings(database_url=sqlite_url)


@pytest.fixture
async def world(settings):
    world = World(settings)
    world.env = env = simcord.Env(world.new_bot(), settle_timeout=30)
    await env.start()
    world.users = [env.create_user(name) for name in ("Adélie", "Gentoo", "*Macaroni*")]
    world.members = world.server("Antarctica", *world.users)
    world.channel = world.members[0].channel
    await env.settle()
    yield world
    try:
        for bot in world.bots:
            await bot.services.close()
    finally:
        await env.shutdown()  # or its patches would reach later tests
    assert not world.errors()
    assert not env.errors


@pytest.fixture
def adelie(world):
    """The server's owner."""
    return world.members[0]


@pytest.fixture
def gentoo(world):
    return world.members[1]


@pytest.fixture
def macaroni(world):
    return world.members[2]


@pytest.fixture(scope="session")
def shortest_line():
    return search.shortest(deal(PENGUIN, 1)).line
