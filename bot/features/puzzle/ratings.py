"""A rated try is a match between a member and a puzzle."""

from typing import NamedTuple

from openskill.models import PlackettLuce

from bot.solver.puzzles.difficulty import starting_rating


class Rating(NamedTuple):
    mean: float
    deviation: float

    @property
    def shown(self) -> int:
        return round(self.mean)


NEWCOMER = Rating(1500, 300)

_NEW_PUZZLE_DEVIATION = 200  # its difficulty has been measured, where a newcomer's skill has not
_HEAD_START = 100  # so that members solve more puzzles than they miss
# Beta gives the scale of chess, where 400 points are odds of ten to one. Tau lets members improve.
_MODEL = PlackettLuce(mu=NEWCOMER.mean, sigma=NEWCOMER.deviation, beta=125, tau=10)


def of_new_puzzle(bits: float) -> Rating:
    mean = starting_rating(bits, mean=NEWCOMER.mean, deviation=NEWCOMER.deviation)
    return Rating(mean, _NEW_PUZZLE_DEVIATION)


def suited_to(member: Rating) -> float:
    """The rating of the puzzle that they should get next."""
    return member.mean - _HEAD_START


def after_try(member: Rating, puzzle: Rating, solved: bool) -> tuple[Rating, Rating]:
    sides = [[_MODEL.rating(*member)], [_MODEL.rating(*puzzle)]]
    (ours,), (its,) = _MODEL.rate(sides, ranks=[1, 2] if solved else [2, 1])
    return Rating(ours.mu, ours.sigma), Rating(its.mu, its.sigma)
