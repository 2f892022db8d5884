"""How a server did on a daily: its scores against par. It names nobody."""

from typing import NamedTuple

from render.art.penguins import penguin
from render.art.scenery import MARGIN, draw_heading, night_sky
from render.charts.icons import draw_key
from render.drawing.canvas import Box, Canvas
from render.drawing.lettering import CENTRE, MEDIUM, Style, write
from render.drawing.palette import GOLD, ICE, MINT, NIGHT, PAPER, RED, SLATE, STEEL, Colour
from render.drawing.sketch import rounded_box
from render.drawing.sprite import WIDTH

_HEIGHT = 640
_PLOT = Box(MARGIN, 250, WIDTH - 2 * MARGIN, 258)
_LEAST_BAR, _PENGUIN = 16, 84
_TOTALS = Style(44, PAPER, MEDIUM, stress=Style(72, GOLD))
_LABEL, _COUNT = Style(38, ICE, MEDIUM), Style(44, PAPER)


class Bar(NamedTuple):
    label: str
    players: int
    hinted: int = 0  # of those players
    at_par: bool = False
    unsolved: bool = False


class ScoresChart(NamedTuple):
    title: str
    status: str
    totals: str  # "*12* began · *9* won"
    bars: tuple[Bar, ...]
    x_label: str
    with_hints: str
    you: str
    own_bar: int | None = None  # the reader's


def draw_scores(chart: ScoresChart) -> bytes:
    canvas = night_sky(_HEIGHT)
    draw_heading(canvas, chart.title, chart.status)
    write(canvas, chart.totals, WIDTH // 2, 108, _TOTALS, CENTRE, _PLOT.width)
    most, pitch = max(1, *(bar.players for bar in chart.bars)), _PLOT.width // len(chart.bars)
    for place, bar in enumerate(chart.bars):
        x = _PLOT.x + place * pitch + pitch // 2
        height = bar.players and max(_LEAST_BAR, _PLOT.height * bar.players // most)
        write(canvas, bar.label, x, _PLOT.bottom + 36, _LABEL, CENTRE, pitch - 8)
        if bar.players:
            box = Box(x - pitch * 2 // 5, _PLOT.bottom - height, pitch * 4 // 5, height)
            _draw_bar(canvas, bar, box, is_own=place == chart.own_bar)
    canvas.fill(Box(_PLOT.x, _PLOT.bottom, _PLOT.width, 3), STEEL)
    key = [(rounded_box(32, 32, 6, MINT), chart.x_label)]
    if any(bar.hinted for bar in chart.bars):
        swatch = Canvas.holding(square := rounded_box(32, 32, 6, MINT))
        _stripe(swatch, Box(0, 0, 32, 32))
        key.append((square.repainted(swatch.pixels), chart.with_hints))
    if chart.own_bar is not None:
        key.append((penguin(48, RED, (0, 0)), chart.you))
    draw_key(canvas, _HEIGHT - 38, key)
    return canvas.png()


def _colour_of(bar: Bar) -> Colour:
    return SLATE if bar.unsolved else GOLD if bar.at_par else MINT


def _stripe(canvas: Canvas, box: Box) -> None:
    for x in range(box.x + 6, box.right - 5, 14):
        canvas.fill(Box(x, box.y, 6, box.height), NIGHT, 10)


def _draw_bar(canvas: Canvas, bar: Bar, box: Box, is_own: bool) -> None:
    canvas.fill(box, _colour_of(bar))
    if bar.hinted:
        _stripe(canvas, box._replace(height=max(6, box.height * bar.hinted // bar.players)))
    x, count = box.centre[0], str(bar.players)
    if is_own:  # the penguin stands on the bar, beside its count
        canvas.stand(penguin(_PENGUIN, RED, (20, 130)), box.x + box.width // 4, box.y + 2)
        write(canvas, count, box.right - 14, box.y - 28, _COUNT, CENTRE, box.width * 3 // 5)
    else:
        write(canvas, count, x, box.y - 28, _COUNT, CENTRE, box.width)
