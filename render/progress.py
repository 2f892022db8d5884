"""How far a game has come, with nothing that gives its deal away."""

from render.canvas import Canvas
from render.lettering import MEDIUM, Style, measure, write
from render.palette import BLUE, DUSK, GOLD, ICE, NIGHT, PAPER, RED, SLATE, STEEL
from render.penguins import penguin
from render.scene import Deck, Progress
from render.scenery import MARGIN, SNOW_DEPTH, draw_heading, draw_snow, landscape
from render.sketch import Sketch, plate
from render.sprite import WIDTH
from render.suits import SUITS, pip, symbol

_HEIGHT = 640
_SUIT_SIZE = 13
_DECK_SIZE = _SUIT_SIZE * len(SUITS)
_ROWS_Y, _ROW_PITCH = 222, 80
_SLOTS_X, _SLOT_PITCH = 132, 59


def draw_progress(progress: Progress) -> bytes:
    canvas = landscape(_HEIGHT)
    draw_heading(canvas, progress.title, progress.status)
    draw_snow(canvas, _HEIGHT - SNOW_DEPTH)
    total = sum(progress.home)
    large, small, words = Style(84, GOLD), Style(44, PAPER, MEDIUM), f"of {_DECK_SIZE} cards home"
    left = (WIDTH - measure(str(total), large) - 14 - measure(words, small)) // 2
    write(canvas, words, write(canvas, str(total), left, 118, large) + 14, 132, small)
    canvas.paste(plate(WIDTH - 2 * MARGIN, 338, 18, NIGHT, STEEL), MARGIN, _ROWS_Y - 49)
    for row, (suit, count) in enumerate(zip(SUITS, progress.home, strict=True)):
        _draw_suit(canvas, suit, count, _ROWS_Y + row * _ROW_PITCH, progress.deck)
    _draw_walker(canvas, total / _DECK_SIZE)
    return canvas.png()


def _draw_suit(canvas: Canvas, suit: str, count: int, y: int, deck: Deck) -> None:
    canvas.centre(symbol(suit, 48, ICE), MARGIN + 42, y)
    for slot in range(_SUIT_SIZE):
        x = _SLOTS_X + slot * _SLOT_PITCH
        if slot < count:
            canvas.centre(plate(53, 68, 8, PAPER), x, y)
            canvas.centre(pip(suit, 36, deck), x, y)
        else:
            canvas.centre(plate(53, 68, 8, DUSK, STEEL), x, y)
    style = Style(54, GOLD if count == _SUIT_SIZE else PAPER)
    write(canvas, str(count), WIDTH - MARGIN - 58, y, style, "centre")


def _draw_walker(canvas: Canvas, share: float) -> None:
    """A penguin on its way across the snow to a flag."""
    start, goal, ground = 60, WIDTH - 70, _HEIGHT - 12
    x = round(start + share * (goal - start - 50))
    for step, print_x in enumerate(range(start - 30, x - 36, 22)):
        canvas.centre(plate(12, 6, 3, STEEL), print_x, ground - 14 + step % 2 * 9)
    flag = Sketch(56, 84)
    flag.shape([(6, 4), (54, 20), (6, 38)], RED)
    flag.line([(5, 4), (5, 80)], 5, SLATE)
    canvas.stand(flag.sprite(), goal + 24, ground)
    canvas.stand(penguin(92, scarf=BLUE, flippers=(20, 60), tilt=5), x, ground + 4)
