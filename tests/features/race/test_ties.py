"""Shared places, and the ratings that they bring."""

from itertools import pairwise
from random import Random
from statistics import fmean

import pytest
from openskill.models import PlackettLuce

from bot.features.race.ties import rate_places
from tests.features.acting import Player, snowflake
from tests.features.race.contesting import line, start_race, table, wait

NEWCOMER = 25, 25 / 3


@pytest.mark.parametrize(
    "places", [[1, 1], [1, 1, 3, 4, 4, 4], [1, 1, 3, 3, 5, 5, 7, 7, 9, 9, 9, 12, *[13] * 13]]
)
def test_among_equals_a_better_place_gains_more_and_a_shared_one_the_same(places):
    means = [mu for mu, _ in rate_places(PlackettLuce(), [NEWCOMER] * len(places), places)]
    for (place, mean), (next_place, next_mean) in pairwise(zip(places, means, strict=True)):
        assert mean == pytest.approx(next_mean) if place == next_place else mean > next_mean
    assert sum(means) == pytest.approx(25 * len(places))


@pytest.mark.parametrize("places", [[1, 2], [1, 1], [1, 2, 3, 4, 5], [1, 1, 3, 4, 4, 4, 7, 7]])
def test_each_turn_is_openskills_own_update(places):
    model, chance = PlackettLuce(), Random(1)
    before = [(chance.uniform(10, 40), chance.uniform(1, 9)) for _ in places]
    teams, shared = [[model.rating(*one)] for one in before], [places.count(one) for one in places]
    turns = [
        model.rate(teams, ranks=[place + (n + turn) % shared[n] for n, place in enumerate(places)])
        for turn in range(max(shared))
    ]
    for n, rated in enumerate(rate_places(model, before, places)):
        own = [turn[n][0] for turn in turns[: shared[n]]]
        means = fmean(one.mu for one in own), fmean(one.sigma for one in own)
        assert rated == pytest.approx(means, rel=1e-12)


def test_a_draw_favours_the_weaker_player():
    (strong, _), (weak, _) = rate_places(PlackettLuce(), [(30, 5), (20, 5)], [1, 1])
    assert 20 < weak < strong < 30


async def test_joint_winners_outrank_a_lone_third(services, adelie, gentoo, macaroni):
    away = [Player(services, snowflake(n)) for n in range(4, 10)]
    await start_race(adelie, gentoo, macaroni, minutes=1, absent=away)
    await adelie.win()
    await gentoo.win()
    await macaroni.play(line()[0])
    await wait(services, minutes=3)
    rated = await table(services)
    assert rated[adelie.id] == rated[gentoo.id] > rated[macaroni.id] > rated[away[0].id]
