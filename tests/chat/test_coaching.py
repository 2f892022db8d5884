import asyncio
import re
import threading

import pytest
from discord import ButtonStyle

from bot.engine.deals import deal
from bot.engine.game import Game
from bot.engine.options import legal_moves
from bot.engine.rules import play
from bot.engine.variants import PENGUIN
from bot.features.play.wording import scene
from bot.games.addressing import Turn
from bot.games.views import player_view
from bot.solver import search
from bot.solver.results import Verdict
from bot.wording.purposes import reason_for
from tests.chat.reading import buttons, menus, text


def losing_line():
    """Fill cells until the game is lost, then play once more."""
    position, steps, lost = deal(PENGUIN, 1), [], 0
    while lost < 2:
        steps.append(play(position, legal_moves(position)[-1]))
        position = steps[-1].after
        lost += search.solve(position).verdict is Verdict.UNWINNABLE
    return ", ".join(step.move.text for step in steps), len(steps)


def play_button(board):
    return next(label for label, one in buttons(board).items() if one.style is ButtonStyle.success)


async def choose_coach(member, value):
    panel = await member.slash("settings")
    menu = next(menu for menu in menus(panel) if ":coach:" in menu.custom_id)
    await member.select(panel, value, menu)


async def test_hints_come_in_two_steps(adelie, shortest_line):
    move, reason = shortest_line[0].move, reason_for(shortest_line)
    await adelie.slash("play", deal=1)
    first = await adelie.click(adelie.board, "Hint")
    assert re.search(r"can still be won, in \d+ more moves at best", text(first))
    assert f"Move **{move.card}**" in text(first)
    assert reason not in text(first)
    assert ButtonStyle.success not in {one.style for one in buttons(first).values()}
    assert scene(player_view(await adelie.game())).hint == (move.card.code, None)
    second = await adelie.click(first, "Hint")
    assert reason in text(second)
    await adelie.click(second, play_button(second))
    assert (await adelie.game()).game.log == move.code


@pytest.mark.parametrize("game", ["penguin", "freecell"])
async def test_following_hints_wins(adelie, game):
    await adelie.slash("play", deal=3, game=game)
    while (await adelie.game()).playing:
        await adelie.slash("hint")
        board = await adelie.slash("hint")
        await adelie.click(board, play_button(board))
    saved = await adelie.game()
    assert saved.hinted
    assert saved.game.score == saved.par.moves


async def test_a_lost_position_offers_the_way_back(adelie):
    line, length = losing_line()
    await adelie.slash("play", deal=1)
    await adelie.move(line)
    board = await adelie.slash("hint")
    assert "can no longer be won" in text(board)
    await adelie.click(board, "Back to winnable")
    assert (await adelie.game()).game.depth == length - 2


async def test_the_coach_speaks_at_the_losing_move_and_undo_mends_it(adelie):
    *safe, losing, _after = losing_line()[0].split(", ")
    await choose_coach(adelie, "on")
    await adelie.slash("play", deal=1)
    assert not (await adelie.game()).hinted
    await adelie.move(", ".join(safe))
    assert "no longer" not in text(adelie.board)
    assert "hinted" in text(adelie.board)  # silence has told them something
    await adelie.move(losing)
    assert "can no longer be won" in text(adelie.board)
    assert "Back to winnable" in buttons(adelie.board)
    await adelie.click(adelie.board, "Undo")
    assert "no longer" not in text(adelie.board)


@pytest.mark.parametrize("where", ["off", "table", "daily"])
async def test_the_coach_keeps_to_the_casual_games_of_those_who_ask(adelie, where):
    await choose_coach(adelie, "on")
    if where == "off":
        await choose_coach(adelie, "off")
    if where == "daily":
        await adelie.slash("daily")
    else:
        await adelie.slash("play", deal=1, together=where == "table")
    await adelie.move("1 to cell" if where == "daily" else losing_line()[0])
    saved = await adelie.game()
    assert saved.game.log
    assert not saved.hinted
    assert not saved.plan.step


async def test_no_move_waits_for_the_coach_and_a_late_warning_is_dropped(
    world, adelie, monkeypatch
):
    line, _length = losing_line()
    await choose_coach(adelie, "on")
    await adelie.slash("play", deal=1)
    solve, released = search.solve, threading.Event()
    monkeypatch.setattr(search, "solve", lambda at: released.wait(20) and solve(at))
    turns, turn = world.app.services.turns, Turn(adelie.id, adelie.channel.id)
    await turns.play_text(turn, line)
    await turns.change(turn, Game.restart)
    released.set()
    await asyncio.wait(world.app.services.background.tasks)
    await world.env.settle()
    saved = await adelie.game()
    assert (saved.game.depth, saved.plan.step) == (0, 0)
