"""Judging a move is a search, so the search pool's limits hold for it."""

import pytest

from bot.games import searches
from tests.features.puzzle.solving import answer, rated


async def test_a_move_that_the_pool_refuses_is_not_played_and_can_be_made_again(
    adelie, monkeypatch
):
    saved = await rated(adelie)
    with monkeypatch.context() as full:
        full.setattr(searches, "PLAYERS_WAITING", 0)
        with pytest.raises(searches.Busy):
            await adelie.play(*answer(saved))
    assert not (await adelie.game()).game.log
    assert (await adelie.play(*answer(saved))).mode.outcome.solved
