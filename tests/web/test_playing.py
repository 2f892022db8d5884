"""Moves, tools and endings, through a page's socket."""

import pytest

from bot.engine.game import Game, Setup
from bot.engine.moves import Move
from bot.engine.options import legal_moves
from bot.engine.variants import PENGUIN, VARIANTS
from bot.features.play import board_messages
from bot.games.throttle import Throttle
from bot.storage.errors import StorageError
from tests.standin import until
from tests.web.harness import link_from, link_to_new_game


def cards(view):
    return {pile["id"]: pile["cards"] for pile in view["piles"]}


def shifted(piles, card, to):
    """All that the page knows how to do."""
    source = next(pile for pile, held in piles.items() if card in held)
    at = piles[source].index(card)
    return piles | {source: piles[source][:at], to: piles[to] + piles[source][at:]}


async def log_of(app, tab):
    return (await app.services.store.load(tab.view["game"])).game.log.split()


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
async def test_a_view_foretells_what_each_play_does(
    app, discord, adelie, channel, browser, variant
):
    link = await link_to_new_game(discord, adelie, channel, deal=3, game=variant.id)
    tab = await browser.open(link)
    await tab.ask("ahead")
    for _ in range(8):
        if not (taps := [move for move in tab.view["moves"] if move["best"]]):
            break
        before = cards(tab.view)
        assert len({card for held in before.values() for card in held}) == 52
        move, foretold = taps[0], before
        for card, to in [(move["card"], move["to"][0]), *move["then"]]:
            foretold = shifted(foretold, card, to)
        _to, then, later = tab.view["ahead"][tab.view["moves"].index(move)]
        assert await tab.ask("move", **tab.at, card=move["card"], to=None) == (True, "")
        assert cards(tab.view) == foretold
        assert then == move["then"]
        assert {m["card"]: [m["to"][0]] for m in tab.view["moves"] if m["best"]} == later
        assert foretold | tab.view["undo"] == before
    await tab.ask("undo", **tab.at)
    assert cards(tab.view) | tab.view["redo"] == foretold
    await tab.ask("redo", **tab.at)
    assert cards(tab.view) == foretold


async def test_a_slow_page_can_be_told_of_three_taps_in_a_row(tab):
    await tab.ask("ahead", moves=2)
    moves = zip(tab.view["moves"], tab.view["ahead"], strict=True)
    taps, foretold = {move["card"]: tap for move, tap in moves if move["best"]}, cards(tab.view)
    for _ in range(3):
        card, (to, *further) = list(taps.items())[-1]
        then, taps = further or ([], None)
        for moved, pile in [(card, to), *then]:
            foretold = shifted(foretold, moved, pile)
        await tab.ask("move", **tab.at, card=card, to=None)
        assert cards(tab.view) == foretold


async def test_a_drag_plays_into_any_free_cell(tab):
    move = next(move for move in tab.view["moves"] if len(move["to"]) == 7)
    await tab.ask("move", **tab.at, card=move["card"], to="cell-5")
    assert cards(tab.view)["cell-5"] == [move["card"]]


async def test_a_wrong_drop_or_tap_is_told_why(app, tab):
    buried, *_, top = cards(tab.view)["column-0"]
    ok, why = await tab.ask("move", **tab.at, card=buried, to=None)
    assert not ok and "is under" in why
    ok, why = await tab.ask("move", **tab.at, card=top, to="column-9")
    assert (ok, why) == (False, "There is no column 10 in this game.")
    assert await log_of(app, tab) == []


async def test_a_tap_on_a_stuck_card_never_plays_another(app, tab):
    """Typed, its code could be a column and a place."""
    movable = {move["card"] for move in tab.view["moves"]}
    for card in {card for held in cards(tab.view).values() for card in held} - movable:
        ok, why = await tab.ask("move", **tab.at, card=card, to=None)
        assert not ok and "could be" not in why, card


async def test_a_whole_win_sent_without_waiting(app, tab, win):
    assert await tab.play_all(win) == [(True, "")] * len(win)
    assert tab.view["state"] == "won" and "par, a perfect game" in tab.text
    answered = [one["answers"] for one in tab.received if one["type"] == "view"]
    assert [*filter(None, answered)] == [*range(1, len(win) + 1)]
    assert {"New game", "Review", "Replay"} <= tab.buttons.keys()
    assert "Full screen" not in tab.buttons


async def test_a_play_behind_a_stale_one_is_not_played(app, browser, tab):
    start = Game.new(Setup(PENGUIN, 1)).position
    theirs, first, second = [m for m in legal_moves(start) if m.to.zone == "cell"][:3]
    second = Move.from_code(second.card.code + "C")  # legal whichever came first
    other = await browser.tab()
    await other.move(theirs)

    stale, behind = await tab.play_all([first, second])
    assert stale == (False, "The position had already changed, so that was not played.")
    assert behind == (False, "")
    assert await log_of(app, tab) == [theirs.code]
    assert cards(tab.view) == cards(other.view)


async def test_a_move_from_chat_between_two_plays_stops_the_second(
    app, discord, adelie, channel, tab, win
):
    first = await tab.send_move(win[0])
    await tab.answer(first)
    await discord.slash(adelie, channel, "undo")
    ok, why = await tab.answer(await tab.send_move(win[0], after=first))
    assert not ok and "already changed" in why
    assert await log_of(app, tab) == [win[0].code, "<1"]


async def test_chat_and_two_tabs_all_follow(
    discord, adelie, channel, browser, tab, win, monkeypatch
):
    monkeypatch.setattr(board_messages, "AFTER_A_TURN", 0.05)
    other = await browser.tab()
    await discord.slash(adelie, channel, "move", move=win[0].text)
    await tab.until(lambda: tab.view["revision"] == 1)
    await tab.move(win[1])
    await other.until(lambda: other.view["revision"] == 2)
    assert cards(other.view) == cards(tab.view)
    await until(lambda: any("2 moves" in message.text for message in channel.messages))


async def test_the_chat_board_costs_nothing_until_the_end(channel, tab, win, monkeypatch):
    monkeypatch.setattr(board_messages, "AFTER_THE_LAST_TURN", 0)
    (board,) = channel.messages
    await until(lambda: "par 30" in board.text)
    await tab.play_all(win[:-1])
    assert "0 moves" in board.text
    await tab.move(win[-1])
    await until(lambda: "Won in 30" in board.text)


async def test_a_hint_tapped_right_behind_a_move_is_for_the_new_position(tab, win):
    hint = tab.buttons["Hint"]["action"]
    await tab.send_move(win[0])
    assert await tab.ask("press", action=hint) == (True, "")
    assert tab.view["hint"]["card"] and not tab.view["hint"]["to"]
    await tab.press("Hint")
    assert tab.view["hint"]["to"] and tab.text.startswith("💡 Play")


async def test_restart_and_resign_with_its_question(tab, win):
    start = cards(tab.view)
    await tab.move(win[0])
    await tab.press("Restart")
    assert cards(tab.view) == start and "start" in tab.text
    await tab.press("Resign")
    assert tab.text == "Resign Penguin #1? It can't be taken up again."
    assert tab.buttons["Cancel"]["action"] == "cancel" and tab.view["state"] == "playing"
    await tab.press("Resign")
    assert tab.view["state"] == "over"


async def test_a_move_that_was_not_saved_is_refused(tab, win, monkeypatch):
    def fail(*arguments):
        raise StorageError("it did not answer")

    with monkeypatch.context() as patch:
        patch.setattr("bot.games.queries.update", fail)
        (ok, why), behind = await tab.play_all(win[:2])
    assert not ok and "nothing was changed" in why and behind == (False, "")
    assert await tab.move(win[0]) == (True, "")


async def test_the_limits_per_person_are_those_of_chat(app, tab, win):
    app.services.limits.actions = Throttle(burst=0, per_second=0)
    for ok, why in (await tab.move(win[0]), await tab.press("Hint")):
        assert not ok and why.startswith("Too fast")


async def test_dealing_switching_and_puzzles(tab, win):
    await tab.move(win[0])
    await tab.ask("games")
    await tab.press("Next puzzle")
    assert tab.view["title"].startswith("Penguin Puzzle") and not tab.view["tools"]["hint"]
    await tab.ask("games")
    await tab.press("Penguin #1 · 1 move")
    assert tab.view["title"] == "Penguin #1"
    await tab.ask("games")
    await tab.press("FreeCell")
    assert tab.text.startswith("You are in the middle of Penguin #1")
    await tab.press("Resign and deal")
    assert tab.view["title"].startswith("FreeCell #") and tab.view["deck"] == "classic"


async def test_review_replay_and_play_from_here(tab):
    start = cards(tab.view)
    detour = Move.from_code("8CG")  # where 8♣ to 5 is better
    await tab.move(detour)
    await tab.press("Resign")
    await tab.press("Resign")
    await tab.press("Review")
    assert tab.sheet["parts"][1]["picture"].startswith("data:image/png;base64,")
    assert tab.sheet["parts"][-1]["buttons"][0]["label"] == "Replay"
    await tab.press("Step through mistakes")
    assert cards(tab.sheet["board"]) == start
    (menu,) = (part["menu"] for part in tab.sheet["parts"] if "menu" in part)
    on_nine, to_cell = (one for one in menu["options"] if one["move"]["card"] == "8C")
    assert on_nine["move"]["to"] == ["column-4"] and len(to_cell["move"]["to"]) == 7
    assert on_nine["move"]["best"] and not to_cell["move"]["best"]
    best = on_nine["value"]
    await tab.ask("press", action=menu["action"], value=best)
    assert "✅" in tab.text

    await tab.press("Replay")
    assert cards(tab.sheet["board"]) == start
    await tab.press("Later ▶")
    assert cards(tab.sheet["board"])["cell-6"] == [detour.card.code]
    ended = tab.view["game"]
    await tab.press("Play from here")
    assert tab.view["game"] != ended and cards(tab.view)["cell-6"] == [detour.card.code]


async def test_the_daily_keeps_its_number_and_asks_before_a_hint(
    app, discord, adelie, channel, browser
):
    board = (await discord.slash(adelie, channel, "daily")).message
    tab = await browser.open(await link_from(discord, adelie, board))
    assert tab.view["status"].endswith("3 free undos")
    await tab.press("Hint")
    assert "Take the hint" in tab.buttons and not tab.view["hint"]
    saved = await app.services.store.load(tab.view["game"])
    assert str(saved.game.setup.deal) not in str(tab.received).replace(",", "")


async def test_a_lesson_marks_its_move(app, discord, adelie, channel, browser):
    board = (await discord.slash(adelie, channel, "learn")).message
    tab = await browser.open(await link_from(discord, adelie, board))
    assert await tab.ask("move", **tab.at, **tab.view["hint"]) == (True, "")


async def test_anyone_sent_from_a_table_may_move_at_it(
    app, discord, adelie, gentoo, channel, browser, win
):
    table = (await discord.slash(adelie, channel, "play", deal=1, together=True)).message
    tab = await browser.open(await link_from(discord, gentoo, table))
    await tab.move(win[0])
    assert tab.text == "Last turn: *Gentoo*"
    assert (await tab.press("Close table"))[1].startswith("Only its host")


async def test_the_page_speaks_the_members_language(app, discord, channel, browser):
    user = discord.add_user("Kaiser", locale="de")
    board = (await discord.slash(user, channel, "play", deal=1)).message
    pressed = await discord.click(user, board, custom_id="full-screen:1")
    tab = await browser.open(pressed.message.buttons[0]["url"])
    assert tab.hello["language"] == "de" and tab.view["status"].startswith("0 Züge")
    assert (await tab.ask("undo", **tab.at))[1].startswith("Es gibt keinen Zug")


async def test_the_rules_teach_touch_and_no_commands(tab):
    await tab.press("How to play")
    assert "tap a card, or drag it" in tab.text and "/move" not in tab.text
