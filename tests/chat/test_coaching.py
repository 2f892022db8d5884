import re

import pytest

from bot.engine.deals import deal
from bot.engine.options import legal_moves
from bot.engine.rules import play
from bot.engine.variants import PENGUIN
from bot.features.play.wording import scene
from bot.games.views import player_view
from bot.solver import search
from bot.solver.results import Verdict
from tests.chat.reading import buttons, files, text


def losing_line():
    """Fill cells until the game is lost, then play once more."""
    position, steps, lost = deal(PENGUIN, 1), [], 0
    while lost < 2:
        steps.append(play(position, legal_moves(position)[-1]))
        position = steps[-1].after
        lost += search.solve(position).verdict is Verdict.UNWINNABLE
    return ", ".join(step.move.text for step in steps), len(steps)


async def test_hints_come_in_three_steps(adelie):
    await adelie.slash("play", deal=1)
    first = await adelie.click(adelie.board, "Hint")
    assert re.search(r"can still be won, in \d+ more moves at best", text(first))
    assert scene(player_view(await adelie.game())).hint is None
    await adelie.click(adelie.board, "Which card?")
    assert scene(player_view(await adelie.game())).hint.to is None
    await adelie.click(adelie.board, "Where to?")
    assert scene(player_view(await adelie.game())).hint.to is not None


@pytest.mark.parametrize("game", ["penguin", "freecell"])
async def test_following_hints_wins(adelie, game):
    await adelie.slash("play", deal=3, game=game)
    while (await adelie.game()).playing:
        for _ in range(3):
            board = await adelie.slash("hint")
        await adelie.click(board, re.search(r"Play \*\*(.+?)\*\*", text(board))[1])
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


async def test_a_review_finds_the_losing_move_and_offers_practice(adelie):
    line, length = losing_line()
    await adelie.slash("play", deal=1)
    await adelie.move(line)
    review = await adelie.click(await adelie.slash("resign"), "Review")
    assert review.flags.ephemeral
    assert re.search(rf"Move {length - 1}, .* lost the game", text(review))
    assert files(review) == ["chart.png"]

    mistake = await adelie.click(review, "Step through mistakes")
    while not buttons(mistake)["Later ▶"].disabled:
        mistake = await adelie.click(mistake, "Later ▶")
    practice = await adelie.click(mistake, "Play from here")
    assert "practice" in text(practice)
    assert len((await adelie.game()).game.setup.opening) == length - 2
    await adelie.win()
    assert "1 game · 0 wins" in text(await adelie.slash("stats"))


async def test_a_perfect_game_has_no_mistakes(adelie, shortest_line):
    await adelie.slash("play", deal=1)
    review = await adelie.click(await adelie.win(), "Review")
    assert f"🟩 {len(shortest_line)} best" in text(review)
    assert "Step through mistakes" not in buttons(review)


async def test_reviewing_a_game_in_progress_counts_as_a_hint(adelie):
    await adelie.slash("play", deal=1)
    await adelie.move("3 to cell")
    await adelie.slash("review")
    assert (await adelie.game()).hinted


async def test_replays_of_the_game_and_of_the_shortest_win(adelie):
    await adelie.slash("play", deal=1)
    assert "no move to replay" in text(await adelie.slash("replay"))
    await adelie.move("3 to cell, 2 to 5")
    replay = await adelie.slash("replay")
    assert files(replay) == ["replay.gif"]
    shortest = await adelie.click(replay, "Shortest win")
    assert shortest.flags.ephemeral
    assert f"The shortest win: {(await adelie.game()).par.moves} moves" in text(shortest)
