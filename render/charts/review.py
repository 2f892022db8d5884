"""The chart of a game: how many moves were still needed after each one."""

import math
from itertools import count, groupby, pairwise

import numpy as np

from render.art.scenery import draw_heading, night_sky
from render.charts.icons import Shape, draw_key, icon
from render.drawing import palette
from render.drawing.canvas import Box, Canvas
from render.drawing.lettering import CENTRE, MEDIUM, RIGHT, Style, measure, write
from render.drawing.palette import CORAL, GOLD, ICE, MINT, PAPER, PLUM, STEEL, TEAL, WINE, Colour
from render.scene import Grade, ReviewChart

_HEIGHT = 640
_PLOT = Box(84, 176, 880, 338)
_BAND = Box(_PLOT.x, 84, _PLOT.width, _PLOT.bottom - 84)
_NO_WIN_Y = 146  # above the scale, where points without a known win go
_INSET = 22
_AXIS = Style(30, ICE, MEDIUM)
_GRADES: dict[Grade, tuple[Shape, Colour]] = {
    "best": ("dot", MINT),
    "costly": ("triangle", GOLD),
    "losing": ("cross", CORAL),
    "unknown": ("ring", ICE),
}


def _tick_step(span: int, most_ticks: int) -> int:
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    return int(next(step for step in steps if span <= step * most_ticks))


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
    canvas, scales = night_sky(_HEIGHT), _Scales(chart)
    draw_heading(canvas, chart.title, chart.y_label)
    _draw_stretches(canvas, chart, scales)
    _draw_axes(canvas, chart, scales)
    _draw_line(canvas, chart, scales)
    _draw_points(canvas, chart, scales)
    signs = (icon(shape, 30, colour) for shape, colour in _GRADES.values())
    draw_key(canvas, _HEIGHT - 36, list(zip(signs, chart.key, strict=True)))
    return canvas.png()


def _draw_axes(canvas: Canvas, chart: ReviewChart, scales: _Scales) -> None:
    for needed in range(0, scales.top + 1, scales.step):
        y = scales.y(needed)
        canvas.fill(Box(_PLOT.x, y - 1, _PLOT.width, 2), STEEL, 5 if needed else 15)
        write(canvas, str(needed), _PLOT.x - 14, y, _AXIS, RIGHT)
    y, step = _PLOT.bottom + 36, _tick_step(scales.moves, 10)
    clear_from = 20 + write(canvas, chart.x_label, 14, y, _AXIS)
    numbered = (position for position, point in enumerate(chart.points) if point.numbered)
    for number, position in enumerate(numbered, chart.first_move - 1):
        x, label = scales.x(position), str(number)
        if number % step == 0 and x - measure(label, _AXIS) // 2 > clear_from:
            write(canvas, label, x, y, _AXIS, CENTRE)


def _draw_stretches(canvas: Canvas, chart: ReviewChart, scales: _Scales) -> None:
    end = 0
    for outlook, points in groupby(chart.points, lambda point: point.outlook):
        first, end = end, end + len(list(points))
        left, right = max(scales.x(first - 0.5), _BAND.x), min(scales.x(end - 0.5), _BAND.right)
        band, style = _BAND._replace(x=left, width=right - left), Style(30, PAPER)
        if outlook == "lost":
            _hatch(canvas, band)
        elif outlook == "unknown":
            canvas.fill(band, TEAL, 6)
        label = {"lost": chart.lost, "unknown": chart.no_win_found}.get(outlook)
        if label and measure(label, style) + 4 <= band.width:
            write(canvas, label, band.centre[0], band.y + 24, style, CENTRE)


def _hatch(canvas: Canvas, band: Box) -> None:
    rows, columns = np.ogrid[band.y : band.bottom, band.x : band.right]
    striped = (rows + columns) % 28 < 5
    canvas.pixels[rows, columns] = np.where(striped, palette.index_of(PLUM), palette.index_of(WINE))


def _draw_line(canvas: Canvas, chart: ReviewChart, scales: _Scales) -> None:
    """Solid between proved distances, and dotted wherever a distance is not one."""
    for position, (before, after) in enumerate(pairwise(chart.points)):
        start = scales.x(position), scales.y(before.needed)
        end = scales.x(position + 1), scales.y(after.needed)
        if all(point.proved and point.needed is not None for point in (before, after)):
            canvas.stroke([start, end], 5, PAPER)
        else:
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
            shape, colour = _GRADES[point.grade]
            sign = icon(shape, max(size + 8, 24) if point.grade in mistakes else size, colour)
        canvas.centre(sign, scales.x(position), scales.y(point.needed))
