"""The score to beat tells only of what the server has seen."""

import pytest

from bot.features.race.best_scores import best_score
from tests.features.acting import HERE, THERE
from tests.features.race.contesting import DEAL, beat


async def best_for(player, deal=1):
    return await player.services.store.read(best_score, await player.start(deal=deal, seen_in=HERE))


async def test_it_is_the_best_win_of_the_others(adelie, gentoo, macaroni):
    scores = []
    for player, wasted in ((adelie, 0), (gentoo, 5)):
        await player.start(deal=1, seen_in=HERE)
        scores.append((await player.win(wasted)).game.score)
    assert scores[0] < scores[1]
    assert [await best_for(macaroni), await best_for(adelie)] == scores


@pytest.mark.parametrize(
    "unlike", [{"seen_in": THERE}, {"seen_in": None, "private": True}, {"cells": 6}, {"deal": 2}]
)
async def test_other_games_do_not_count(adelie, gentoo, unlike):
    await adelie.start(**{"deal": 1, "seen_in": HERE} | unlike)
    await adelie.win()
    assert await best_for(gentoo) is None


async def test_a_hinted_win_does_not_count(adelie, gentoo):
    await adelie.start(deal=1, seen_in=HERE)
    await adelie.hint()
    await adelie.win()
    assert await best_for(gentoo) is None


async def test_a_finished_contest_counts(adelie, gentoo):
    await beat(adelie, gentoo)
    assert await best_for(gentoo, DEAL) == (await adelie.game()).game.score
