"""A live board's Full screen, and contests."""

import pytest_asyncio

from tests.standin import until
from tests.web.harness import link_from


async def live_board(discord, user, channel):
    await discord.slash(user, channel, "share")
    return await until(lambda: next((m for m in channel.messages if "🔴" in m.text), None))


@pytest_asyncio.fixture(loop_scope="module")
async def spectator(discord, adelie, gentoo, channel, tab, new_browser):
    live = await live_board(discord, adelie, channel)
    return await (await new_browser()).open(await link_from(discord, gentoo, live))


async def test_a_spectator_sees_each_move_but_no_hint_and_cannot_move(tab, spectator, win):
    assert spectator.text == "You are watching Adélie." and not spectator.view["moves"]
    await tab.press("Hint")
    await tab.move(win[0])
    await spectator.until(lambda: spectator.view["revision"] == 1)
    assert spectator.view["piles"] == tab.view["piles"]
    assert not any(one["view"]["hint"] for one in spectator.received if "view" in one)
    assert (await spectator.move(win[1]))[1].startswith("That is someone else's game")


async def test_stop_showing_shuts_a_spectator_out_until_it_is_shown_again(
    discord, adelie, channel, tab, spectator, win
):
    earlier = spectator.buttons["Earlier moves"]["action"]
    await tab.until(lambda: "Watchers" in tab.buttons)
    assert "Shown live in #general" in tab.text
    await tab.press("Watchers")
    await tab.press("Stop showing")
    await spectator.until(lambda: spectator.gone)
    seen = len(spectator.received)
    await tab.move(win[0])
    refused = await spectator.ask("press", action=earlier)
    assert refused == (False, "The player is not showing that game.")
    assert not any("view" in one or "sheet" in one for one in spectator.received[seen:])

    await discord.slash(adelie, channel, "share")
    await spectator.until(lambda: spectator.view)
    assert spectator.view["piles"] == tab.view["piles"]
    assert not any(one["type"] == "gone" for one in spectator.received[seen:])


async def test_a_suggestion_reaches_the_players_page(discord, gentoo, channel, tab, spectator):
    live = next(message for message in channel.messages if "Suggest" in message.labels)
    await discord.select(gentoo, (await discord.click(gentoo, live, "Suggest")).message, "8C5")
    await tab.until(lambda: "Suggested" in tab.text)
    await tab.press(next(label for label in tab.buttons if "👍" in label))
    assert tab.view["moved"][0] == "8C"


async def test_a_sealed_game_shows_only_its_progress(
    app, discord, adelie, gentoo, channel, browser
):
    await discord.slash(adelie, channel, "daily")
    live = await live_board(discord, adelie, channel)
    spectator = await browser.open(await link_from(discord, gentoo, live))
    assert spectator.view["piles"] == [] and "Cards home" in spectator.text
    assert not spectator.view["marked"] and not spectator.view["rule"]


async def test_a_duel_has_its_clock_and_no_help(app, discord, adelie, gentoo, channel, browser):
    channel.guild.members.add(gentoo)
    await discord.slash(adelie, channel, "challenge", player=gentoo)
    card = await until(lambda: next((m for m in channel.messages if "Accept" in m.labels), None))
    board = (await discord.click(gentoo, card, "Accept")).message
    tab = await browser.open(await link_from(discord, gentoo, board))
    (deadline,) = (span for line in tab.view["text"] for span in line["spans"] if "until" in span)
    assert deadline["until"] > 0 and not tab.view["tools"]["hint"]
    assert await tab.ask("move", **tab.at, card=tab.view["moves"][0]["card"], to=None) == (True, "")
