"""Rating a result in which players share places."""

from collections.abc import Sequence

import numpy as np
from openskill.models import PlackettLuce

Belief = tuple[float, float]  # mu and sigma


def rate_places(
    model: PlackettLuce, before: Sequence[Belief], places: Sequence[int]
) -> list[Belief]:
    """Those who share a place each get the mean of taking its turns, one after another.

    openskill divides a change by the number who tie, so a lone twelfth can gain more than two
    joint winners. Places are counted as in 1, 1, 3, and come best first.

    Each turn is openskill's own update, written as running sums. Its loop over every pair takes
    seconds for 2,000 players, and a tie of 500 would need that 500 times.
    """
    mu, sigma = np.array(before, dtype=float).T
    variance = sigma**2 + model.tau**2
    spread = np.sqrt(np.sum(variance + model.beta**2))
    strength = np.exp(mu / spread)
    first = np.array(places) - 1
    sharing = np.bincount(first)[first]
    players, sums = np.arange(len(places)), np.zeros((2, len(places)))
    for turn in range(sharing.max()):
        rank = first + (players + turn) % sharing
        in_order = np.empty_like(strength)
        in_order[rank] = strength
        still_in = np.cumsum(in_order[::-1])[::-1]
        chances = strength * np.cumsum(1 / still_in)[rank]
        squares = strength**2 * np.cumsum(1 / still_in**2)[rank]
        learnt = (chances - squares) * (variance / spread**2) ** 1.5
        new_mu = mu + (1 - chances) * variance / spread
        new_sigma = np.sqrt(variance * np.maximum(1 - learnt, model.kappa))
        sums += np.array([new_mu, new_sigma]) * (turn < sharing)
    return list(zip(*(sums / sharing).tolist(), strict=True))
