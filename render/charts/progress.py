"""How far a game has come, with nothing that gives its deal away."""

from statistics import fmean

from render.art.penguins import penguin
from render.art.scenery import MARGIN, draw_heading, draw_snow, landscape
from render.art.suits import pip, symbol
from render.drawing.canvas import Canvas
from render.drawing.lettering import CENTRE, MEDIUM, Style, write
from render.drawing.palette import BLUE, DUSK, GOLD, ICE, NIGHT, PAPER, RED, SLATE, STEEL
from render.drawing.sketch import Sketch, rounded_box
from render.drawing.sprite import WIDTH
from render.scene import SUIT_SIGNS, Deck, Progress

_HEIGHT = 640
_SUIT_SIZE = 13
_TOTAL = Style(44, PAPER, MEDIUM, stress=Style(84, GOLD))
_ROWS_Y, _ROW_PITCH = 222, 80
_SLOTS_X, _SLOT_PITCH = 132, 59


def draw_progress(progress: Progress) -> bytes:
    canvas = Canvas(landscape(_HEIGHT))
    draw_heading(canvas, progress.title, progress.status)
    draw_snow(canvas)
    write(canvas, progress.total, WIDTH // 2, 118, _TOTAL, CENTRE, WIDTH - 2 * MARGIN)
    canvas.paste(rounded_box(WIDTH - 2 * MARGIN, 338, 18, NIGHT, STEEL), MARGIN, _ROWS_Y - 49)
    for row, (suit, count) in enumerate(zip(SUIT_SIGNS, progress.home, strict=True)):
        _draw_suit(canvas, suit, count, _ROWS_Y + row * _ROW_PITCH, progress.deck)
    _draw_walker(canvas, fmean(progress.home) / _SUIT_SIZE)
    return canvas.png()


def _draw_suit(canvas: Canvas, suit: str, count: int, y: int, deck: Deck) -> None:
    canvas.centre(symbol(suit, 48, ICE), MARGIN + 42, y)
    for slot in range(_SUIT_SIZE):
        x = _SLOTS_X + slot * _SLOT_PITCH
        if slot < count:
            canvas.centre(rounded_box(53, 68, 8, PAPER), x, y)
            canvas.centre(pip(suit, 36, deck), x, y)
        else:
            canvas.centre(rounded_box(53, 68, 8, DUSK, STEEL), x, y)
    style = Style(54, GOLD if count == _SUIT_SIZE else PAPER)
    write(canvas, str(count), WIDTH - MARGIN - 58, y, style, CENTRE)


def _draw_walker(canvas: Canvas, share: float) -> None:
    """A penguin on its way across the snow to a flag."""
    start, goal, ground = 60, WIDTH - 70, _HEIGHT - 12
    x = round(start + share * (goal - start - 50))
    for step, print_x in enumerate(range(start - 30, x - 36, 22)):
        canvas.centre(rounded_box(12, 6, 3, STEEL), print_x, ground - 14 + step % 2 * 9)
    flag = Sketch(56, 84)
    flag.shape([(6, 4), (54, 20), (6, 38)], RED)
    flag.line([(5, 4), (5, 80)], 5, SLATE)
    canvas.stand(flag.sprite(), goal + 24, ground)
    canvas.stand(penguin(92, BLUE, (20, 60), tilt=5), x, ground + 4)
