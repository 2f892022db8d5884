"""The chart of a rating: where it stood after each result."""

import math
from itertools import count, pairwise
from typing import NamedTuple

from render.art.scenery import draw_heading, night_sky
from render.charts.icons import icon
from render.drawing.canvas import Box
from render.drawing.lettering import MEDIUM, RIGHT, Style, write
from render.drawing.palette import CORAL, GOLD, ICE, MINT, PAPER, STEEL

_HEIGHT = 440
_PLOT = Box(110, 104, 750, 296)
_INSET = 20
_AXIS = Style(30, ICE, MEDIUM)
_MOST_BANDS = 4
_MOST_MARKED = 30  # any more marks would hide the line


class RatingChart(NamedTuple):
    ratings: tuple[int, ...]  # the first, then one after each result
    title: str
    span: str  # "Last 12 puzzles"


def _ticks(low: int, high: int) -> range:
    steps = (digit * 10**power for power in count(1) for digit in (1, 2, 5))
    step = next(s for s in steps if math.ceil(high / s) - low // s <= _MOST_BANDS)
    return range(low // step * step, max(high, low + 1) + step, step)


def draw_rating(chart: RatingChart) -> bytes:
    canvas, ratings = night_sky(_HEIGHT), chart.ratings
    draw_heading(canvas, chart.title, chart.span)
    ticks = _ticks(min(ratings), max(ratings))

    def y_of(rating: int) -> int:
        return round(_PLOT.bottom - _PLOT.height * (rating - ticks[0]) / (ticks[-1] - ticks[0]))

    for tick in ticks:
        canvas.fill(Box(_PLOT.x, y_of(tick) - 1, _PLOT.width, 2), STEEL, 6)
        write(canvas, str(tick), _PLOT.x - 14, y_of(tick), _AXIS, RIGHT)
    pitch = (_PLOT.width - 2 * _INSET) / max(len(ratings) - 1, 1)
    points = [(_PLOT.x + _INSET + place * pitch, y_of(one)) for place, one in enumerate(ratings)]
    canvas.stroke(points, 5, PAPER)
    if len(ratings) <= _MOST_MARKED:
        for (before, after), point in zip(pairwise(ratings), points[1:], strict=True):
            mark = icon("cross", 24, CORAL) if after < before else icon("dot", 22, MINT)
            canvas.centre(mark, *point)
    write(canvas, str(ratings[-1]), _PLOT.right + 12, points[-1][1], Style(44, GOLD))
    return canvas.png()
