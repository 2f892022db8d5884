"""Playing cards."""

from typing import NamedTuple

from render.art.penguins import courtier
from render.art.suits import ink, pip
from render.drawing.canvas import Canvas
from render.drawing.lettering import CAP_HEIGHT, CENTRE, Style, measure, write
from render.drawing.palette import CREAM, GOLD, NIGHT, PAPER, SLATE
from render.drawing.sketch import Sketch, rounded
from render.drawing.sprite import Sprite, cached_part, cached_whole
from render.scene import Deck, rank_label

RADIUS = 11
SHADOW = 3  # rows above a card's box, where it shades the card under it
ROOMY = 7  # added to a strip's least height in a column that has the room


class Face(NamedTuple):
    """How a card is drawn. Without an `index_size`, its rank is above its suit."""

    width: int
    height: int
    index_size: int = 0  # of the rank and suit that are side by side along the top
    plain: bool = False  # no picture below the index, because too little of it would show


def strip_height(index_size: int) -> int:
    """How much of a card must show for its index to be clear."""
    return round(index_size * CAP_HEIGHT) + 8


def covered_height(index_size: int) -> int:
    """The most that can show of a covered card, at the rounded corners of the next."""
    return strip_height(index_size) + ROOMY + RADIUS


@cached_part
def _blank(width: int, height: int, moved: bool) -> Sprite:
    sketch = Sketch(width, height + SHADOW, origin=(0, SHADOW))
    sketch.shape(rounded(0, -SHADOW, width, height, RADIUS + 2), (*NIGHT, 34))
    sketch.shape(rounded(0, 0, width, height, RADIUS), GOLD if moved else SLATE)
    edge = 3 if moved else 1
    inner = rounded(edge, edge, width - edge, height - edge, RADIUS - edge)
    sketch.shape(inner, CREAM if moved else PAPER)
    return sketch.sprite()


def _draw_index(canvas: Canvas, card: str, face: Face, deck: Deck) -> None:
    style = Style(face.index_size, ink(card[1], deck))
    rank_width, size = measure("10", style), round(style.size * CAP_HEIGHT) + 1
    gap = min((face.width - rank_width - size) // 5, 5)
    x = (face.width - rank_width - gap - size) // 2 - 1
    y = SHADOW + (strip_height(style.size) - SHADOW) * 4 // 7
    # A Queen is smaller and higher, or the next card would hide the tail that makes it a Q.
    lift = 2 if card[0] == "Q" else 0
    rank_style = style._replace(size=style.size - 2 * lift)
    write(canvas, rank_label(card), x + rank_width // 2, y - lift, rank_style, CENTRE)
    canvas.centre(pip(card[1], size, deck), x + rank_width + gap + size / 2, y)


def _draw_picture(canvas: Canvas, card: str, face: Face, deck: Deck) -> None:
    top = SHADOW + strip_height(face.index_size) + 8
    room = SHADOW + face.height - 3 - top
    if card[0] in "JQK":
        canvas.paste(courtier(card[0], face.width - 16, room, ink(card[1], deck)), 8, top + 2)
    else:
        size = round(min(room * 0.74, face.width * 0.6))
        canvas.centre(pip(card[1], size, deck), face.width / 2, top + room / 2 - 3)


def _draw_stacked(canvas: Canvas, card: str, face: Face, deck: Deck) -> None:
    middle = face.width // 2
    write(canvas, rank_label(card), middle, SHADOW + 27, Style(48, ink(card[1], deck)), CENTRE)
    canvas.centre(pip(card[1], 38, deck), middle, SHADOW + face.height - 26)


@cached_whole
def card_sprite(card: str, face: Face, deck: Deck, moved: bool) -> Sprite:
    """A whole card, to be pasted SHADOW rows above its box."""
    blank = _blank(face.width, face.height, moved)
    canvas = Canvas.holding(blank)
    if not face.index_size:
        _draw_stacked(canvas, card, face, deck)
    else:
        _draw_index(canvas, card, face, deck)
        if not face.plain:
            _draw_picture(canvas, card, face, deck)
    return blank.repainted(canvas.pixels)


@cached_part
def _blank_strip(face: Face, moved: bool, on_moved: bool) -> Sprite:
    rows = SHADOW + covered_height(face.index_size)
    canvas = Canvas.filled(rows, PAPER)
    canvas.pixels[:, : face.width] = _blank(face.width, face.height, on_moved).pixels[rows]
    canvas.paste(_blank(face.width, face.height, moved), 0, 0)
    return Sprite.rectangle(canvas.pixels[:, : face.width].copy())


@cached_whole
def strip_sprite(card: str, face: Face, deck: Deck, moved: bool, on_moved: bool) -> Sprite:
    """The top of a card with the card under it showing at the corners: a solid rectangle."""
    blank = _blank_strip(face, moved, on_moved)
    canvas = Canvas.holding(blank)
    _draw_index(canvas, card, face, deck)
    return blank.repainted(canvas.pixels)
