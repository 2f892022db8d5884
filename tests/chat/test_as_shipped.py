"""The bot as `create_bot` makes it, with none of its pacing switched off, in a simulator."""

import pytest

from bot.app import create_bot
from tests.chat.conftest import World
from tests.chat.reading import buttons, text


@pytest.fixture
def no_hourly_rounds():
    """These too must come to rest."""


@pytest.fixture(autouse=True)
def paced(monkeypatch):
    def new_bot(world):
        world.bot = create_bot(world.settings)
        world.bots.append(world.bot)
        return world.bot

    monkeypatch.setattr("bot.features.puzzle.stock.MOST_SLICES", 10)  # each waits for the pacer
    monkeypatch.setattr(World, "new_bot", new_bot)


async def test_background_work_comes_to_rest(world, adelie, gentoo):
    await adelie.slash("setup", channel=world.channel, role=world.channel.guild.create_role("All"))
    await adelie.slash("play", deal=1)
    await gentoo.slash("watch", player=adelie.actor)
    await adelie.move("3 to cell")
    await gentoo.slash("puzzle")
    await world.env.advance_time(24 * 3600)
    messages = world.channel.history()
    assert sum("Play" in buttons(message) for message in messages) == 2
    assert any("No move for a while" in text(message) for message in messages)
