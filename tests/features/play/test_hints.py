import asyncio
from dataclasses import replace
from itertools import cycle

import pytest

from bot.engine.game import Game
from bot.engine.variants import VARIANTS
from bot.features.play.hints import NeverWinnable
from bot.games.refusals import Stale
from bot.games.values import HintPlan, HintStep
from bot.games.views import player_view
from bot.solver import search
from bot.solver.budgets import Budget
from bot.solver.results import Solution, Verdict
from bot.wording.purposes import reason_for
from tests.features.acting import losing_moves


async def follow_hints(player):
    """Type each hinted move, as a player would, and return the won game."""
    saved, seen = await player.game(), set()
    while saved.playing:
        assert saved.game.position not in seen, "the hints loop"
        seen.add(saved.game.position)
        saved = await player.type((await player.hint()).plan.line[0].text)
    assert saved.game.position.won
    return saved


async def test_hints_win_every_game_by_the_line_first_promised(services, adelie):
    for variant in VARIANTS.values():
        await adelie.start(variant=variant, deal=2)
        promised = await adelie.hint()
        won = await follow_hints(adelie)
        assert won.game.score == sum(move.cost for move in promised.plan.line)
        best = await services.searches.shortest(won.game.setup.start(), None)
        assert (won.game.score, won.plan.proved) == (best.score, best.shortest)


async def test_hints_keep_to_one_best_known_line(services, adelie, monkeypatch):
    """Searches that disagree from one position to the next could send a player back and forth."""
    budgets = cycle(Budget(32, work) for work in (200_000, 400_000))
    asked = []

    def unproved(position):
        asked.append(position)
        return Solution(Verdict.WINNABLE, search.solve(position, next(budgets)).line)

    monkeypatch.setattr(search, "shortest", unproved)
    await adelie.start(variant=VARIANTS["freecell"], deal=1)
    await adelie.hint()
    await adelie.type("1 to cell, 2 to cell")
    await adelie.change(Game.undo)
    won = await follow_hints(adelie)
    assert len(asked) == 2
    assert not won.plan.proved


async def test_each_position_starts_again_at_the_first_step(adelie):
    await adelie.start(deal=1)
    steps = [await adelie.hint() for _ in range(3)]
    line = search.shortest(steps[0].game.position).line
    given, move = [player_view(saved).hint for saved in steps], line[0].move
    assert [(hint.card, hint.move, hint.reason) for hint in given] == [
        (move.card, None, None),
        (move.card, move, reason_for(line)),
        (move.card, move, reason_for(line)),
    ]
    moved = await adelie.play(steps[0].plan.line[0])
    assert (player_view(moved).hint, moved.hinted) == (None, True)
    assert (await adelie.hint()).plan.step is HintStep.CARD


async def test_a_stored_verdict_names_no_card_until_asked(services, adelie):
    await adelie.start(deal=1)
    saved = await adelie.hint()
    old = saved._replace(plan=replace(saved.plan, step=HintStep.VERDICT))
    await services.store.write(lambda tx: tx.save(saved, old))
    hint = player_view(await adelie.game()).hint
    assert (hint.needed, hint.card, hint.move) == (30, None, None)
    assert (await adelie.hint()).plan.step is HintStep.CARD


async def test_a_lost_game_goes_back_to_its_last_winnable_position(services, adelie):
    moves = losing_moves((await adelie.start(deal=1)).game.position)
    await adelie.play(*moves)
    lost = await adelie.hint()
    assert (lost.plan.line, lost.hinted) == ((), True)
    back, undone = await services.hints.back_to_winnable(adelie.turn)
    assert (undone, back.saved.game.depth) == (1, len(moves) - 1)
    await follow_hints(adelie)

    await adelie.start(deal=1126)
    await adelie.type("1 to cell")
    await adelie.hint()
    with pytest.raises(NeverWinnable):
        await services.hints.back_to_winnable(adelie.turn)


async def test_a_hint_that_a_move_overtakes_is_dropped(services, adelie, monkeypatch):
    searching, moved = asyncio.Event(), asyncio.Event()

    async def slowly(position, user_id):
        searching.set()
        await moved.wait()
        return search.shortest(position)

    monkeypatch.setattr(services.searches, "shortest", slowly)
    await adelie.start(deal=1)
    hint = asyncio.create_task(adelie.hint())
    await searching.wait()
    await adelie.type("1 to cell")
    moved.set()
    with pytest.raises(Stale):
        await hint
    saved = await adelie.game()
    assert (saved.plan, saved.hinted) == (HintPlan(), False)
