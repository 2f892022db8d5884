"""A page follows changes that another process makes, of which no event tells it."""

import pytest
import pytest_asyncio

from bot.games.addressing import Turn
from bot.games.settings import DECK
from tests.features.acting import running
from tests.standin import StandIn, until
from tests.web.harness import link_from, web_settings


@pytest_asyncio.fixture(loop_scope="module")
async def discord():
    async with StandIn(shard_count=2) as stand_in:
        yield stand_in


@pytest.fixture
def channel(discord):
    return discord.add_guild(shard=0).general


@pytest.fixture
def settings():
    return web_settings() | {"SHARD_COUNT": 2, "SHARD_IDS": "0"}


async def test_a_setting_and_the_end_of_a_duel(
    app, discord, adelie, gentoo, channel, browser, sqlite_url, clock
):
    channel.guild.members.add(gentoo)
    await discord.slash(adelie, channel, "challenge", player=gentoo)
    card = await until(lambda: next((m for m in channel.messages if "Accept" in m.labels), None))
    board = (await discord.click(gentoo, card, "Accept")).message
    await until(lambda: "Accept" not in card.labels)
    await discord.click(adelie, card, card.labels[0])
    tab = await browser.open(await link_from(discord, gentoo, board))
    for _ in range(2):
        await tab.press("Resign")
    tab.sheet = None
    assert "when everyone has finished" in tab.text

    async with running(sqlite_url, clock) as other:
        await other.database.write(DECK.choose, gentoo.id, "colour-blind")
        await tab.until(lambda: tab.view["deck"] == "colour-blind")
        await other.turns.resign(Turn(adelie.id, channel.id))
        await tab.until(lambda: "when everyone has finished" not in tab.text)
    assert "Result" in tab.buttons
