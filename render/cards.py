"""Playing cards."""

from dataclasses import replace
from typing import NamedTuple

from render.canvas import Canvas
from render.lettering import CAP_HEIGHT, Style, measure, write
from render.notation import rank_label
from render.palette import CREAM, GOLD, NIGHT, PAPER, SLATE
from render.penguins import badge, courtier
from render.scene import Deck
from render.sketch import Sketch, rounded
from render.sprite import Sprite, cached
from render.suits import ink, pip

RADIUS = 11
SHADOW = 3  # rows above a card's box, where it shades the card under it


class Face(NamedTuple):
    """How a card is drawn. Without an `index`, its rank is above its suit."""

    width: int
    height: int
    index: int = 0  # the font size of the rank and suit that are side by side along the top
    covered: bool = False  # only the top is drawn


def strip_height(index: int) -> int:
    """How much of a card must show for its index to be clear."""
    return round(index * CAP_HEIGHT) + 8


@cached
def _blank(width: int, height: int, rows: int, moved: bool) -> Sprite:
    sketch = Sketch(width, rows + SHADOW, origin=(0, SHADOW))
    sketch.shape(rounded(0, -SHADOW, width, height, RADIUS + 2), (*NIGHT, 34))
    sketch.shape(rounded(0, 0, width, height, RADIUS), GOLD if moved else SLATE)
    edge = 3 if moved else 1
    inner = rounded(edge, edge, width - edge, height - edge, RADIUS - edge)
    sketch.shape(inner, CREAM if moved else PAPER)
    return sketch.sprite()


def _draw_index(canvas: Canvas, card: str, face: Face, deck: Deck, beak: bool) -> None:
    style, size = Style(face.index, ink(card[1], deck)), round(face.index * CAP_HEIGHT) + 1
    y = SHADOW + strip_height(face.index) // 2 + 1
    rank_width, gap = measure("10", style), 2
    spare = face.width - rank_width - gap - size
    x = 4 if beak else spare // 2 - 1
    write(canvas, rank_label(card), x + rank_width // 2, y, style, "centre")
    canvas.centre(pip(card[1], size, deck), x + rank_width + gap + size / 2, y)
    if beak:
        mark = badge(min(size + 1, 34))
        canvas.centre(mark, face.width - 4 - mark.width / 2, y)


def _draw_art(canvas: Canvas, card: str, face: Face, deck: Deck) -> None:
    top = SHADOW + strip_height(face.index) + 8
    room = SHADOW + face.height - 3 - top
    if card[0] in "JQK":
        figure = courtier(card[0], face.width - 16, room, ink(card[1], deck))
        canvas.paste(figure, 8, top + 2)
    else:
        size = round(min(room * 0.74, face.width * 0.6))
        canvas.centre(pip(card[1], size, deck), face.width / 2, top + room / 2 - 3)


def _draw_small(canvas: Canvas, card: str, face: Face, deck: Deck, beak: bool) -> None:
    middle = face.width // 2
    write(canvas, rank_label(card), middle, SHADOW + 27, Style(48, ink(card[1], deck)), "centre")
    shift = 13 if beak else 0
    canvas.centre(pip(card[1], 38, deck), middle - shift, SHADOW + face.height - 26)
    if beak:
        canvas.centre(badge(28), face.width - 18, SHADOW + face.height - 24)


@cached
def card_sprite(card: str, face: Face, deck: Deck, moved: bool, beak: bool) -> Sprite:
    """A card, to be pasted SHADOW rows above its box."""
    rows = strip_height(face.index) + 10 + RADIUS if face.covered else face.height
    blank = _blank(face.width, face.height, rows, moved)
    canvas = Canvas.filled(blank.height, PAPER)
    canvas.pixels[:, : face.width] = blank.pixels
    if not face.index:
        _draw_small(canvas, card, face, deck, beak)
    else:
        _draw_index(canvas, card, face, deck, beak)
        if not face.covered:
            _draw_art(canvas, card, face, deck)
    return replace(blank, pixels=canvas.pixels[:, : face.width].copy())
