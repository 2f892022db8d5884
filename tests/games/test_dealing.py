"""Making way for a new game, and finding its par."""

import asyncio

import pytest

from bot.games.refusals import GameInProgress
from bot.games.values import Par, ParState, Status
from bot.solver import search
from bot.solver.results import Solution, Verdict
from tests.features.acting import (
    Player,
)


async def test_a_game_with_moves_makes_way_only_when_named(services, second_process, adelie):
    first = await adelie.start(deal=1)
    await adelie.type("3 to cell")
    for give_up in (None, first.id + 1):
        with pytest.raises(GameInProgress):
            await adelie.start(give_up, deal=2)
    await adelie.start(first.id, deal=2)
    assert (await services.store.load(first.id)).status is Status.RESIGNED

    twin = Player(second_process, adelie.id)
    await asyncio.gather(adelie.start(deal=3), twin.start(deal=4))
    assert len(await services.store.in_progress(adelie.id)) == 1


async def test_best_known_is_never_worse_than_the_players_own_win(services, adelie, monkeypatch):
    async def first_win(position, user_id):
        return Solution(Verdict.WINNABLE, search.solve(position).line)

    monkeypatch.setattr(services.searches, "shortest", first_win)
    for par_comes_first in (True, False):
        saved = await adelie.start(deal=1)
        assert saved.par.moves is None
        if par_comes_first:
            await services.pars.find(saved)
        score = (await adelie.win()).game.score
        if not par_comes_first:
            await services.pars.find(saved)
        assert score < search.solve(saved.game.position).score
        won = await adelie.game()
        assert (won.status, won.game.score) == (Status.WON, score)
        assert won.par == Par(score, ParState.BEST_KNOWN)
