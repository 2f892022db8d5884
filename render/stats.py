"""A player's record: wins against par, and a calendar of daily challenges."""

from datetime import date, timedelta

from render.canvas import Canvas
from render.icons import Shape, draw_key, icon
from render.lettering import MEDIUM, Style, fitted, measure, write
from render.palette import GOLD, ICE, MINT, NIGHT, PAPER, SEA, SLATE, STEEL, Colour
from render.penguins import penguin
from render.scene import Day, StatsChart
from render.scenery import MARGIN, draw_heading, night
from render.sketch import plate
from render.sprite import Sprite, cached

_HEIGHT = 640
_WEEKS = 12
_TILE, _TILE_PITCH = 38, 42
_PANELS_Y, _PANELS_HEIGHT = 76, 474
_BARS_WIDTH = 380
_CALENDAR_X = MARGIN + _BARS_WIDTH + 14
_CALENDAR_WIDTH = 570
_HEADING = Style(34, PAPER)
_SMALL = Style(28, ICE, MEDIUM)
# Not from `strftime`, which follows the machine's locale.
_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")
_TILES: dict[Day, tuple[Colour, Shape | None, str]] = {
    "par": (GOLD, "star", "par"),
    "won": (MINT, "tick", "won"),
    "hinted": (ICE, None, "with hints"),
    "played": (SLATE, "dash", "not won"),
    "missed": (NIGHT, None, "missed"),
}


def draw_stats(chart: StatsChart) -> bytes:
    canvas = night(_HEIGHT)
    draw_heading(canvas, chart.title)
    for x, width, heading in (
        (MARGIN, _BARS_WIDTH, "Wins by score"),
        (_CALENDAR_X, _CALENDAR_WIDTH, "Daily challenges"),
    ):
        canvas.paste(plate(width, _PANELS_HEIGHT, 18, SEA, STEEL), x, _PANELS_Y)
        write(canvas, heading, x + 20, _PANELS_Y + 36, _HEADING)
    _draw_distribution(canvas, chart.distribution)
    _draw_calendar(canvas, date.fromisoformat(chart.first_day), chart.days)
    words = {day: word for day, (_, _, word) in _TILES.items()}
    if chart.distribution:
        words["par"] = chart.distribution[0][0]  # not "par" in a game whose pars are unproved
    draw_key(canvas, _HEIGHT - 45, [(_tile(day), word) for day, word in words.items()])
    return canvas.png()


def _draw_distribution(canvas: Canvas, distribution: tuple[tuple[str, int], ...]) -> None:
    most = max((wins for _, wins in distribution), default=0)
    if not most:
        middle = MARGIN + _BARS_WIDTH // 2
        canvas.stand(penguin(170, chick=True, flippers=(20, 90)), middle, 400)
        write(canvas, "No wins yet", middle, 446, Style(34, ICE, MEDIUM), "centre")
        return
    label_width, count_style = 104, Style(32, PAPER)
    left = MARGIN + label_width + 24
    longest = MARGIN + _BARS_WIDTH - left - 26 - measure(str(most), count_style)
    pitch = min(68, (_PANELS_HEIGHT - 88) // len(distribution))
    for row, (label, wins) in enumerate(distribution):
        y, thickness = _PANELS_Y + 74 + row * pitch + pitch // 2, pitch * 2 // 3
        text, style = fitted(label, Style(32, ICE, MEDIUM), label_width, smallest=24)
        write(canvas, text, left - 12, y, style, "right")
        length = max(round(longest * wins / most), 10) if wins else 4
        colour = STEEL if not wins else MINT if row else GOLD
        canvas.paste(
            plate(length, thickness, min(length // 2, 6), colour), left, y - thickness // 2
        )
        write(canvas, str(wins), left + length + 10, y, count_style)


@cached
def _tile(day: Day) -> Sprite:
    if day == "none":
        return icon("dot", 8, STEEL)
    colour, shape, _ = _TILES[day]
    square = plate(_TILE, _TILE, 8, colour, STEEL if day == "missed" else None)
    canvas = Canvas.holding(square)
    if shape:
        canvas.centre(icon(shape, 28, NIGHT), _TILE / 2, _TILE / 2)
    elif day == "hinted":
        write(canvas, "?", _TILE // 2, _TILE // 2, Style(34, NIGHT), "centre")
    return square.repainted(canvas.pixels)


def _draw_calendar(canvas: Canvas, monday: date, days: tuple[Day, ...]) -> None:
    left, top = _CALENDAR_X + 72, _PANELS_Y + 146
    for weekday, initial in enumerate("MTWTFSS"):
        write(canvas, initial, left - 44, top + weekday * _TILE_PITCH, _SMALL, "centre")
    months = [(monday + timedelta(weeks=week)).month for week in range(_WEEKS)]
    for week, month in enumerate(months):
        x = left + week * _TILE_PITCH
        # A month with one week in view has no room for its name.
        if months.index(month) == week and months.count(month) > 1:
            write(canvas, _MONTHS[month - 1], x - _TILE // 2, top - 46, _SMALL)
        for weekday in range(7):
            number = week * 7 + weekday
            day = days[number] if number < len(days) else "none"
            canvas.centre(_tile(day), x, top + weekday * _TILE_PITCH)
    won = sum(day in ("par", "won", "hinted") for day in days)
    held = sum(day != "none" for day in days)
    summary = f"Won {won} of {held}" if held else "None yet"
    write(
        canvas, summary, _CALENDAR_X + 20, _PANELS_Y + _PANELS_HEIGHT - 30, Style(32, ICE, MEDIUM)
    )
