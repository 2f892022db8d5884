"""Undo is free where nobody is ranked. Elsewhere, the first that costs is asked about."""

import pytest

from bot.engine.game import Game, Setup
from bot.engine.moves import Move
from bot.engine.options import legal_moves
from bot.engine.variants import PENGUIN
from tests.chat.reading import buttons, text


async def make_moves(member, count):
    for _ in range(count):
        position = (await member.game()).game.position
        await member.move(next(move for move in legal_moves(position) if move.cost).text)


def test_the_score_is_the_line_that_stands():
    setup = Setup(PENGUIN, 1, free_undo=True)
    game = Game.new(setup).play_all(map(Move.from_code, ["8C5", "9C3"]))
    assert [one.score for one in (game.undo(), game.restart(), game.undo(2).redo())] == [1, 0, 1]
    history = Game.from_log(setup, "8C5 9C3 <2 8C5").history()
    assert [(made.number, made.score) for made in history] == [(None, 0), (None, 0), (1, 1)]


@pytest.mark.parametrize("together", [False, True])
async def test_four_moves_and_four_undos_leave_no_move(adelie, together):
    await adelie.slash("play", deal=1, together=together)
    await make_moves(adelie, 4)
    for _ in range(4):
        board = await adelie.slash("undo")
    assert "0 moves" in text(board)
    assert "free" not in text(board)


@pytest.mark.parametrize(("detour", "clean"), [(0, True), (1, False)])
async def test_only_a_win_with_no_undo_is_clean(adelie, detour, clean):
    await adelie.slash("play", deal=1)
    ending = text(await adelie.win(detour))
    assert "a perfect game" in ending
    assert ("· clean" in ending, "· clean" in text(await adelie.slash("history"))) == (clean, clean)


@pytest.mark.parametrize(("command", "options"), [("undo", {"count": 2}), ("restart", {})])
async def test_the_daily_asks_once_before_an_undo_that_costs(adelie, command, options):
    await adelie.slash("daily")
    await make_moves(adelie, 3)
    assert "2 moves" in text(await adelie.slash("undo"))
    question = await adelie.slash(command, **options)
    assert "This undo is not free" in text(question)
    assert (await adelie.game()).game.depth == 2

    await adelie.click(question, "Undo anyway")
    game = (await adelie.game()).game
    assert (game.depth, game.score) == (0, 2)
    await make_moves(adelie, 2)
    assert "Undo anyway" not in buttons(await adelie.slash(command, **options))
    assert (await adelie.game()).game.score == 4


async def test_consent_to_an_undo_lapses_with_the_next_move(adelie):
    await adelie.slash("daily")
    await make_moves(adelie, 2)
    question = await adelie.slash("restart")
    await make_moves(adelie, 1)
    await adelie.click(question, "Undo anyway")
    assert (await adelie.game()).game.depth == 3


async def test_practice_at_a_daily_has_free_undo(adelie):
    await adelie.slash("daily", date="yesterday")
    await make_moves(adelie, 2)
    assert "0 moves" in text(await adelie.slash("restart"))
