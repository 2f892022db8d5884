"""The chart of a server's scores."""

from io import BytesIO

import numpy as np
from PIL import Image

from render.charts.scores import Bar, ScoresChart, draw_scores
from render.drawing.palette import GOLD, MINT, RED

CHART = ScoresChart(
    "Daily",
    "par 30",
    "",
    (Bar("par", 50, at_par=True), Bar("+1", 100)),
    "players",
    "with hints",
    "you",
)


def where(chart, colour):
    """The rows and columns of a colour, above the key."""
    pixels = np.asarray(Image.open(BytesIO(draw_scores(chart))).convert("RGB"))
    return np.nonzero((pixels[70:550] == colour).all(axis=-1))


def test_bars_are_in_proportion():
    half, whole = (len(set(where(CHART, colour)[0])) for colour in (GOLD, MINT))
    assert abs(whole - 2 * half) <= 2


def test_one_player_among_hundreds_has_a_bar_that_shows_on_a_phone():
    chart = CHART._replace(bars=(Bar("par", 1, at_par=True), Bar("+1", 900)))
    assert len(set(where(chart, GOLD)[0])) * 340 / 1000 >= 5


def test_the_readers_penguin_stands_on_their_bar():
    assert not where(CHART, RED)[1].size
    assert where(CHART._replace(own_bar=0), RED)[1].max() < 500
    assert where(CHART._replace(own_bar=1), RED)[1].min() > 500
