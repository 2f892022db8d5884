"""A player's record: wins against par, and a calendar of daily challenges."""

from render.art.penguins import penguin
from render.art.scenery import MARGIN, draw_heading, night_sky
from render.charts.icons import Shape, draw_key, icon
from render.drawing.canvas import Canvas
from render.drawing.lettering import CENTRE, MEDIUM, RIGHT, Style, measure, write
from render.drawing.palette import GOLD, ICE, MINT, NIGHT, PAPER, SEA, SLATE, STEEL, Colour
from render.drawing.sketch import rounded_box
from render.drawing.sprite import Sprite, cached_sprite
from render.scene import Day, StatsChart

_HEIGHT = 640
_TILE, _TILE_PITCH = 38, 42
_PANELS_Y, _PANELS_HEIGHT = 76, 474
_BARS_WIDTH = 380
_CALENDAR_X = MARGIN + _BARS_WIDTH + 14
_CALENDAR_WIDTH = 570
_HEADING = Style(34, PAPER)
_SMALL = Style(28, ICE, MEDIUM)
_TEXT = Style(32, ICE, MEDIUM)
_TILES: dict[Day, tuple[Colour, Shape | None]] = {
    "par": (GOLD, "star"),
    "won": (MINT, "tick"),
    "hinted": (ICE, None),
    "played": (SLATE, "dash"),
    "missed": (NIGHT, None),
}


def draw_stats(chart: StatsChart) -> bytes:
    canvas = night_sky(_HEIGHT)
    draw_heading(canvas, chart.title)
    panels = (MARGIN, _BARS_WIDTH), (_CALENDAR_X, _CALENDAR_WIDTH)
    for (x, width), heading in zip(panels, chart.headings, strict=True):
        canvas.paste(rounded_box(width, _PANELS_HEIGHT, 18, SEA, STEEL), x, _PANELS_Y)
        write(canvas, heading, x + 20, _PANELS_Y + 36, _HEADING, room=width - 40)
    _draw_distribution(canvas, chart)
    _draw_calendar(canvas, chart)
    draw_key(canvas, _HEIGHT - 45, list(zip(map(_tile, _TILES), chart.key, strict=True)))
    return canvas.png()


def _draw_distribution(canvas: Canvas, chart: StatsChart) -> None:
    most = max((wins for _, wins in chart.distribution), default=0)
    if not most:
        middle = MARGIN + _BARS_WIDTH // 2
        canvas.stand(penguin(170, None, (20, 90)), middle, 400)
        write(canvas, chart.no_wins, middle, 446, _TEXT, CENTRE, _BARS_WIDTH - 40)
        return
    label_width, count_style = 104, Style(32, PAPER)
    left = MARGIN + label_width + 24
    longest = MARGIN + _BARS_WIDTH - left - 26 - measure(str(most), count_style)
    pitch = min(68, (_PANELS_HEIGHT - 88) // len(chart.distribution))
    for row, (label, wins) in enumerate(chart.distribution):
        y, thickness = _PANELS_Y + 74 + row * pitch + pitch // 2, pitch * 2 // 3
        write(canvas, label, left - 12, y, _TEXT, RIGHT, label_width)
        length = max(round(longest * wins / most), 10) if wins else 4
        colour = STEEL if not wins else MINT if row else GOLD
        bar = rounded_box(length, thickness, min(length // 2, 6), colour)
        canvas.paste(bar, left, y - thickness // 2)
        write(canvas, str(wins), left + length + 10, y, count_style)


@cached_sprite
def _tile(day: Day) -> Sprite:
    if day == "none":
        return icon("dot", 8, STEEL)
    colour, shape = _TILES[day]
    square = rounded_box(_TILE, _TILE, 8, colour, STEEL if day == "missed" else None)
    canvas = Canvas.holding(square)
    if shape:
        canvas.centre(icon(shape, 28, NIGHT), _TILE / 2, _TILE / 2)
    elif day == "hinted":
        write(canvas, "?", _TILE // 2, _TILE // 2, Style(34, NIGHT), CENTRE)
    return square.repainted(canvas.pixels)


def _draw_calendar(canvas: Canvas, chart: StatsChart) -> None:
    left, top = _CALENDAR_X + 72, _PANELS_Y + 146
    for weekday, initial in enumerate(chart.weekdays):
        write(canvas, initial, left - 44, top + weekday * _TILE_PITCH, _SMALL, CENTRE)
    months, days = chart.months, chart.days
    for week, month in enumerate(months):
        x = left + week * _TILE_PITCH
        # A month with one week in view has no room for its name.
        if months.index(month) == week and months.count(month) > 1:
            write(canvas, month, x - _TILE // 2, top - 46, _SMALL)
        for weekday in range(7):
            number = week * 7 + weekday
            day = days[number] if number < len(days) else "none"
            canvas.centre(_tile(day), x, top + weekday * _TILE_PITCH)
    y = _PANELS_Y + _PANELS_HEIGHT - 30
    write(canvas, chart.summary, _CALENDAR_X + 20, y, _TEXT, room=_CALENDAR_WIDTH - 40)
