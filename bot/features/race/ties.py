"""Rating a result in which players share places."""

from collections.abc import Sequence
from statistics import fmean

from openskill.models import PlackettLuce

Belief = tuple[float, float]  # mu and sigma


def rate_places(
    model: PlackettLuce, before: Sequence[Belief], places: Sequence[int]
) -> list[Belief]:
    """Those who share a place each get the mean of taking its turns, one after another.

    openskill divides a change by the number who tie, so a lone twelfth can gain more than two
    joint winners. Places are counted as in 1, 1, 3, and come best first.
    """
    teams = [[model.rating(mu, sigma)] for mu, sigma in before]
    shared = [(place, places.count(place)) for place in places]
    rounds = [
        model.rate(teams, ranks=[place + (n + turn) % by for n, (place, by) in enumerate(shared)])
        for turn in range(max(by for _, by in shared))
    ]
    turns = ([rated[n][0] for rated in rounds[:by]] for n, (_, by) in enumerate(shared))
    return [(fmean(one.mu for one in own), fmean(one.sigma for one in own)) for own in turns]
