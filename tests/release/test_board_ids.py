"""The ids that the first release put on boards and their questions, pressed on its own games."""

import pytest

from bot.engine.game import Game, Setup
from bot.engine.options import legal_moves
from bot.engine.variants import PENGUIN, VARIANTS
from bot.solver import search
from bot.solver.results import Verdict
from tests.release.frozen import CASUAL, CASUAL_START, DAILY, TABLE, after
from tests.release.seeing import cards_in


@pytest.mark.parametrize(
    ("custom_id", "game"),
    [
        ("move:13:2:7D5", after(CASUAL, "7D5")),
        ("move:13:2:3DA", after(CASUAL, "3DA")),
        ("undo:13:2", CASUAL.undo()),
        ("redo:13:2", after(CASUAL, "3DA")),
        ("restart:13:2", CASUAL_START),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
async def test_a_boards_button(adelie, custom_id, game):
    assert (await adelie.insist(custom_id)).shows(game)
    assert await adelie.is_at(game)


async def test_a_button_acts_on_its_own_game_and_not_the_current_one(adelie):
    await adelie.slash("daily", date="2026-03-02")
    assert (await adelie.press("move:13:2:7D5")).shows(after(CASUAL, "7D5"))


async def test_the_first_menu_and_its_continuation(adelie):
    assert (await adelie.pick("menu:13:2:0", "7D5")).shows(after(CASUAL, "7D5"))
    assert (await adelie.pick("menu:13:3:1", "6S2")).shows(after(CASUAL, "7D5 6S2"))


async def test_a_reading_of_one_move_or_of_several(macaroni):
    await macaroni.press("move:5:1:QD5", private=True)
    assert await macaroni.is_at(after(DAILY, "QD5"))
    await macaroni.press("move:5:2:KD6 JC2 QHA KHB TC2 9S4 5HC 9DD 6CE 8CF 2C^", private=True)
    assert await macaroni.is_at(after(DAILY, "QD5 KD6 JC2 QHA KHB TC2 9S4 5HC 9DD 6CE 8CF 2C^"))


async def test_an_accepted_suggestion_counts_as_help(adelie):
    assert not (await adelie.slash("board")).says("helped")
    board = await adelie.press("accept:13:2:3DA")
    assert board.shows(after(CASUAL, "3DA"))
    assert board.says("helped")


@pytest.mark.parametrize("box", [None, "typed:13:2"])
async def test_the_text_box(adelie, box):
    await adelie.press("type:13:2")
    await adelie.fill_in("7d to 5, 6s to 2", as_id=box)
    assert await adelie.is_at(after(CASUAL, "7D5 6S2"))


@pytest.mark.parametrize("at", ["13:1", "14:2"], ids=["earlier revision", "another's game"])
async def test_an_id_for_anything_else_changes_nothing(adelie, at):
    for stray in (
        f"move:{at}:7D5",
        f"accept:{at}:3DA",
        f"undo:{at}",
        f"redo:{at}",
        f"restart:{at}",
        f"resign:{at}:1",
    ):
        await adelie.insist(stray)
        assert await adelie.is_at(CASUAL), stray
    await adelie.pick(f"menu:{at}:0", "7D5")
    await adelie.press("type:13:2")
    await adelie.fill_in("7d to 5", as_id=f"typed:{at}")
    assert (await adelie.press("move:13:2:3DA")).shows(after(CASUAL, "3DA"))


async def test_labels_and_cancel_change_nothing(adelie):
    for label in ("nothing", "nothing:3♦", "nothing:4", "nothing:week"):
        assert not (await adelie.press(label)).messages
    cancelled = await adelie.press("cancel", private=True)
    assert cancelled.in_place
    assert "cancel" not in cancelled.ids
    assert await adelie.is_at(CASUAL)


async def test_a_hint_goes_on_to_name_the_card(adelie):
    def mentions(board):
        return cards_in(board.text + board.alt_text).count("7D")

    unhinted = mentions(await adelie.slash("board"))
    await adelie.press("hint:14:2")
    assert mentions(await adelie.press("hint:13:1")) == unhinted
    assert mentions(await adelie.press("hint:13:2")) > unhinted


async def test_a_hint_in_a_ranked_game_is_taken_only_on_purpose(macaroni):
    await macaroni.press("hint:5:1", private=True)
    await macaroni.press("hint-anyway:5:0", private=True)
    await macaroni.press("hint-anyway:14:1", private=True)
    assert not (await macaroni.slash("board")).says("hinted")
    await macaroni.press("hint-anyway:5:1", private=True)
    assert (await macaroni.slash("board")).says("hinted")


async def test_back_to_winnable(adelie):
    winnable = game = CASUAL
    while game.depth < winnable.depth + 2:
        game = game.play(legal_moves(game.position)[-1])
        if search.solve(game.position).verdict is Verdict.WINNABLE:
            winnable = game
    await adelie.play(" ".join(step.move.code for step in game.line[CASUAL.depth :]))
    await adelie.slash("hint")
    await adelie.press("back:14:3")
    assert (await adelie.press("back:13:2")).shows(game)
    assert (await adelie.press("back:13:3")).shows(winnable)


async def test_resigning_a_casual_game(adelie):
    await adelie.insist("resign:13:2")
    assert not (await adelie.play("7D5")).shows(after(CASUAL, "7D5"))
    assert (await adelie.slash("board")).says("resigned")


async def test_resigning_a_ranked_game_asks_first(macaroni):
    await macaroni.press("resign:5:1", private=True)
    assert not (await macaroni.slash("board")).says("resigned")
    await macaroni.press("resign:5:1:1", private=True)
    assert (await macaroni.slash("board")).says("resigned")


async def test_joining_a_table_and_closing_it(world, gentoo, macaroni):
    guest, host = macaroni.at(world.lounge), gentoo.at(world.lounge)
    assert (await guest.press("open:12", private=True)).says(r"#2\b")
    await guest.press("move:12:1:9HB")
    assert (await guest.press("step:12:0")).shows(after(TABLE, "9HB"))
    await host.insist("resign:12:2")
    assert (await guest.slash("play", deal=7, together=True)).says(r"#7\b")


async def test_returning_to_a_game(adelie):
    await adelie.slash("daily", date="2026-03-02")
    assert not await adelie.is_at(CASUAL)
    assert (await adelie.press("open:13", private=True)).shows(CASUAL)
    assert (await adelie.play("7D5")).shows(after(CASUAL, "7D5"))


@pytest.mark.parametrize(
    ("custom_id", "name", "public"),
    [
        ("new:freecell", "FreeCell", True),
        ("new:seahaven:0", "Seahaven", True),
        ("new:eight-off:1", "Eight Off", False),
    ],
)
async def test_a_new_game(macaroni, custom_id, name, public):
    await macaroni.press(custom_id, private=True)
    board = await macaroni.slash("board")
    assert board.says(rf"{name}.*#\d+")
    assert board.public == public


async def test_resign_and_deal_a_numbered_deal(adelie):
    await adelie.press("replace:12:new:freecell:1:7:3", private=True)  # which names another game
    assert await adelie.is_at(CASUAL)
    await adelie.press("replace:13:new:freecell:1:7:3", private=True)
    board = await adelie.slash("board")
    assert board.shows(Game.new(Setup(VARIANTS["freecell"], 7, 3)))
    assert board.says("3 cells")
    assert not board.public


async def test_resign_and_deal_at_a_difficulty(adelie):
    await adelie.press("replace:13:new:penguin:0:7::easy", private=True)  # which is refused
    assert await adelie.is_at(CASUAL)
    await adelie.press("replace:13:new:penguin:0:::easy", private=True)
    board = await adelie.slash("board")
    assert board.says(r"Penguin #\d+")
    assert board.public
    assert not board.shows(CASUAL)


async def test_trying_a_casual_deal(macaroni):
    assert (await macaroni.press("try:6")).shows(Game.new(Setup(PENGUIN, 3)))
    fewer_cells = await macaroni.insist("try:13")
    assert fewer_cells.shows(CASUAL_START)
    assert fewer_cells.says("6 cells")


async def test_trying_a_daily_opens_ones_own_attempt(macaroni):
    board = await macaroni.press("try:3")
    assert board.shows(DAILY)
    assert not board.public
