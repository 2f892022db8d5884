import numpy as np
import pytest

from render.charts.rating import RatingChart, draw_rating
from render.drawing.palette import CORAL, GOLD, MINT
from tests.render.pixels import amount, decoded, matches


def plot(*ratings):
    """The chart without its heading."""
    return decoded(draw_rating(RatingChart(ratings, "Puzzle rating", "Last puzzles")))[70:]


def test_a_gain_is_marked_above_the_loss_that_follows():
    rgb = plot(1500, 1600, 1450)
    gain, loss = (np.argwhere(matches(rgb, colour)).mean(axis=0) for colour in (MINT, CORAL))
    assert (gain < loss).all()


@pytest.mark.parametrize(
    "ratings", [(1500, 1500), (1500, 1501), (-40, 3200), tuple(range(1400, 1905, 5))]
)
def test_the_latest_rating_is_written_whole(ratings):
    rgb = plot(*ratings)
    assert amount(rgb, GOLD) > 500
    assert amount(rgb[-4:], GOLD) == amount(rgb[:, -4:], GOLD) == 0
