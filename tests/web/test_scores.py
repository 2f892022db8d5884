"""Undo's cost and a win's card, on the page."""

from bot.engine.options import legal_moves
from bot.games.addressing import Turn, addressed
from bot.solver import search
from tests.features.acting import Player
from tests.standin import until
from tests.web.harness import link_from


async def test_a_win_is_posted_to_the_channel_that_its_player_came_from(tab, channel, win):
    await tab.play_all(win)
    assert "Posted in #general" in (await tab.press("Beat my 30"))[1]
    (card,) = [one for one in channel.messages if one.labels == ["Play"]]
    await until(lambda: "Can you match 30 moves?" in card.text)


async def test_the_first_undo_that_costs_is_asked_about(app, discord, adelie, channel, browser):
    board = (await discord.slash(adelie, channel, "daily")).message
    tab = await browser.open(await link_from(discord, adelie, board))

    async def game():
        return (await app.services.store.read(addressed, Turn(adelie.id))).game

    for _ in range(2):
        await tab.move(next(move for move in legal_moves((await game()).position) if move.cost))
    assert [(await tab.ask("undo", **tab.at))[0] for _ in range(2)] == [True, False]
    await tab.press("Undo anyway")
    assert ((await game()).depth, (await game()).score) == (0, 1)


async def test_a_stale_question_gives_way_to_the_board(app, discord, adelie, channel, browser):
    board = (await discord.slash(adelie, channel, "daily")).message
    tab = await browser.open(await link_from(discord, adelie, board))
    await tab.press("Hint")
    await Player(app.services, adelie.id).type("1 to cell")
    assert (await tab.press("Take the hint"))[0]
    assert "had already changed" in tab.text


async def test_a_dailys_result_is_shared_from_the_page(app, discord, adelie, channel, browser):
    board = (await discord.slash(adelie, channel, "daily")).message
    tab = await browser.open(await link_from(discord, adelie, board))
    game = (await app.services.store.read(addressed, Turn(adelie.id))).game
    await tab.play_all([step.move for step in search.shortest(game.position).line])
    assert "Posted in #general" in (await tab.press("Share result"))[1]
    assert ["🟩" in one.text for one in channel.messages] == [True]


async def test_one_who_has_left_the_server_cannot_post_there(discord, adelie, tab, channel, win):
    await tab.play_all(win)
    discord.leave(adelie, channel.guild)
    assert "can't post that from here" in (await tab.press("Beat my 30"))[1]
    assert not [one for one in channel.messages if one.labels == ["Play"]]
