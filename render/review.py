"""The chart of a game: how many moves were still needed after each one."""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import count, groupby, pairwise

import numpy as np

from render.canvas import Box, Canvas, Point
from render.icons import Shape, draw_key, icon
from render.lettering import MEDIUM, Style, measure, write
from render.palette import CORAL, GOLD, ICE, MINT, OPAQUE, PAPER, PLUM, STEEL, TEAL, WINE, Colour
from render.scene import ChartPoint, Grade, ReviewChart
from render.scenery import draw_heading, night
from render.sprite import Sprite

_HEIGHT = 640
_PLOT = Box(84, 176, 880, 338)
_BAND = Box(_PLOT.x, 84, _PLOT.width, _PLOT.bottom - 84)
_NO_WIN_Y = 146  # above the scale, where points without a known win go
_INSET = 22
_LOST = "lost"
_AXIS = Style(30, ICE, MEDIUM)
_GRADES: dict[Grade, tuple[Shape, Colour, str]] = {
    "best": ("dot", MINT, "best"),
    "costly": ("triangle", GOLD, "costly"),
    "losing": ("cross", CORAL, "losing"),
    "unknown": ("ring", ICE, "unproved"),
}


def _tick_step(span: int, most_ticks: int) -> int:
    steps: Iterator[int] = (digit * 10**power for power in count() for digit in (1, 2, 5))
    return next(step for step in steps if span <= step * most_ticks)


class _Scales:
    def __init__(self, chart: ReviewChart) -> None:
        highest = max([1, *(point.needed or 0 for point in chart.points)])
        self.step = _tick_step(highest, 6)
        self.top = math.ceil(highest / self.step) * self.step
        self.moves = len(chart.points) - 1
        self.pitch = (_PLOT.width - 2 * _INSET) / max(self.moves, 1)

    def x(self, position: float) -> int:
        return round(_PLOT.x + _INSET + position * self.pitch)

    def y(self, needed: int | None) -> int:
        if needed is None:
            return _NO_WIN_Y
        return round(_PLOT.bottom - _PLOT.height * needed / self.top)


def draw_review(chart: ReviewChart) -> bytes:
    chart = replace(chart, points=tuple(_ungraded_while_lost(chart.points)))
    canvas, scales = night(_HEIGHT), _Scales(chart)
    draw_heading(canvas, chart.title, "Moves still needed")
    _draw_stretches(canvas, chart, scales)
    _draw_axes(canvas, chart, scales)
    _draw_line(canvas, chart, scales)
    _draw_points(canvas, chart, scales)
    tally = Counter(point.grade for point in chart.points)
    key = [
        (icon(shape, 30, colour), f"{tally[grade]} {word}")
        for grade, (shape, colour, word) in _GRADES.items()
    ]
    draw_key(canvas, _HEIGHT - 36, key)
    return canvas.png()


def _ungraded_while_lost(points: tuple[ChartPoint, ...]) -> Iterator[ChartPoint]:
    """A move in a game already lost is neither good nor bad, and nothing about it is unproved."""
    yield points[0]
    for before, after in pairwise(points):
        futile = _outlook(before) == _outlook(after) == _LOST and after.grade == "unknown"
        yield replace(after, grade=None) if futile else after


def _draw_axes(canvas: Canvas, chart: ReviewChart, scales: _Scales) -> None:
    for needed in range(0, scales.top + 1, scales.step):
        y = scales.y(needed)
        canvas.fill(Box(_PLOT.x, y - 1, _PLOT.width, 2), STEEL, 5 if needed else 15)
        write(canvas, str(needed), _PLOT.x - 14, y, _AXIS, "right")
    y, step = _PLOT.bottom + 36, _tick_step(scales.moves, 10)
    clear_from = write(canvas, "move", 14, y, _AXIS) + 6
    for position in range(scales.moves + 1):
        number = chart.first_move - 1 + position
        x, label = scales.x(position), str(number)
        if number % step == 0 and x - measure(label, _AXIS) // 2 > clear_from:
            write(canvas, label, x, y, _AXIS, "centre")


def _outlook(point: ChartPoint) -> str | None:
    if point.needed is not None:
        return None
    return _LOST if point.proved else "no win found"


def _draw_stretches(canvas: Canvas, chart: ReviewChart, scales: _Scales) -> None:
    first = 0
    for outlook, points in groupby(chart.points, _outlook):
        last = first + len(list(points)) - 1
        if outlook:
            left = max(scales.x(first - 0.5), _BAND.x)
            right = min(scales.x(last + 0.5), _BAND.right)
            band = _BAND._replace(x=left, width=right - left)
            lost = outlook == _LOST
            canvas.fill(band, WINE if lost else TEAL, OPAQUE if lost else 6)
            if lost:
                _hatch(canvas, band)
            style = Style(30, PAPER)
            if measure(outlook, style) + 4 <= band.width:
                write(canvas, outlook, band.centre[0], band.y + 24, style, "centre")
        first = last + 1


def _hatch(canvas: Canvas, band: Box) -> None:
    diagonal = np.add.outer(
        np.arange(band.height, dtype=np.int16), np.arange(band.x, band.right, dtype=np.int16)
    )
    stripes = np.where(diagonal % 28 < 5, np.uint8(255), np.uint8(0))
    canvas.paste(Sprite.from_mask(stripes, PLUM), band.x, band.y)


def _draw_line(canvas: Canvas, chart: ReviewChart, scales: _Scales) -> None:
    """Solid between proved distances, and dotted wherever a distance is not one."""
    for position, (before, after) in enumerate(pairwise(chart.points)):
        start = scales.x(position), scales.y(before.needed)
        end = scales.x(position + 1), scales.y(after.needed)
        if all(point.proved and point.needed is not None for point in (before, after)):
            canvas.stroke([start, end], 5, PAPER)
        else:
            _draw_dotted(canvas, start, end)


def _draw_dotted(canvas: Canvas, start: Point, end: Point) -> None:
    dots = max(round(math.dist(start, end) / 11), 1)
    for x, y in np.linspace(start, end, dots, endpoint=False):
        canvas.centre(icon("dot", 7, ICE), x, y)


def _draw_points(canvas: Canvas, chart: ReviewChart, scales: _Scales) -> None:
    size = round(min(max(scales.pitch * 1.1, 10), 28))
    mistakes = ("costly", "losing")
    # Mistakes go on top, and stay large however long the game was.
    for position, point in sorted(enumerate(chart.points), key=lambda p: p[1].grade in mistakes):
        if point.grade is None:
            sign = icon("dot", min(size, 16) if position else 24, PAPER)
        else:
            shape, colour, _ = _GRADES[point.grade]
            sign = icon(shape, max(size + 8, 24) if point.grade in mistakes else size, colour)
        canvas.centre(sign, scales.x(position), scales.y(point.needed))
