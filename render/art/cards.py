"""Playing cards, put together from patches that many cards share.

A patch is a solid rectangle, which is copied several times faster than a sprite is pasted. Those
of one kind are much of a size, so the quicker `lru_cache` bounds them: to about 14 MB in all.
"""

from collections.abc import Container, Sequence
from functools import lru_cache
from typing import NamedTuple

from render.art.penguins import courtier
from render.art.suits import ink, pip
from render.drawing.canvas import Box, Canvas
from render.drawing.lettering import CAP_HEIGHT, CENTRE, Style, measure, write
from render.drawing.palette import CREAM, GOLD, NIGHT, PAPER, SLATE, Pixels
from render.drawing.sketch import Sketch, rounded
from render.drawing.sprite import Sprite
from render.scene import Deck, rank_label

RADIUS = 11
SHADOW = 3  # rows above a card's box, where it shades the card under it
ROOMY = 7  # added to a strip's least height in a column that has the room

_INSET = 5  # from a card's side to where it is solid all the way down its index
_PICTURE_NEEDS = 96  # rows in view


class Face(NamedTuple):
    """How a card is drawn. Without an `index_size`, its rank is above its suit."""

    width: int
    height: int
    index_size: int = 0  # of the rank and suit that are side by side along the top


class Pile(NamedTuple):
    cards: Sequence[str]  # buried card first
    box: Box  # all that is in view
    step: int  # from the top of one card to the top of the next
    face: Face


def strip_height(index_size: int) -> int:
    """How much of a card must show for its index to be clear."""
    return round(index_size * CAP_HEIGHT) + min(8, index_size // 4)


def _covered_height(index_size: int) -> int:
    """The most that can show of a covered card, at the rounded corners of the next."""
    return strip_height(index_size) + ROOMY + RADIUS


@lru_cache(maxsize=96)
def _blank(width: int, height: int, moved: bool) -> Sprite:
    sketch = Sketch(width, height + SHADOW, origin=(0, SHADOW))
    sketch.shape(rounded(0, -SHADOW, width, height, RADIUS + 2), (*NIGHT, 34))
    sketch.shape(rounded(0, 0, width, height, RADIUS), GOLD if moved else SLATE)
    edge = 3 if moved else 1
    inner = rounded(edge, edge, width - edge, height - edge, RADIUS - edge)
    sketch.shape(inner, CREAM if moved else PAPER)
    return sketch.sprite()


def _paper(height: int, moved: bool) -> Canvas:
    return Canvas.filled(height, CREAM if moved else PAPER)


@lru_cache(maxsize=900)
def _strip(card: str, face: Face, deck: Deck, moved: bool) -> Pixels:
    """The top of a card, from its shadow down, with a card like it showing at the corners."""
    blank, rows = _blank(face.width, face.height, moved), SHADOW + _covered_height(face.index_size)
    canvas = _paper(blank.height, moved)
    canvas.pixels[:, : face.width] = blank.pixels[blank.height // 2]
    canvas.paste(blank, 0, 0)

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
    return canvas.cut(Box(0, 0, face.width, rows))


@lru_cache(maxsize=256)
def _picture(court: str | None, suit: str, face: Face, deck: Deck, moved: bool) -> Pixels:
    """What is below the index: a courtier of the given rank, or else one large pip."""
    width, height = face.width - 16, face.height - strip_height(face.index_size) - 13
    canvas = _paper(height, moved)
    if court:
        canvas.paste(courtier(court, width, height + 2, ink(suit, deck)), 0, 0)
    else:
        size = round(min(height * 0.76, face.width * 0.6))
        canvas.centre(pip(suit, size, deck), width / 2, height / 2 - 4)
    return canvas.cut(Box(0, 0, width, height))


@lru_cache(maxsize=512)
def _stacked(card: str, face: Face, deck: Deck, moved: bool) -> Pixels:
    """The inside of a small card, with its rank above its suit."""
    canvas = Canvas.holding(_blank(face.width, face.height, moved))
    middle = face.width // 2
    write(canvas, rank_label(card), middle, SHADOW + 27, Style(48, ink(card[1], deck)), CENTRE)
    canvas.centre(pip(card[1], 38, deck), middle, SHADOW + face.height - 26)
    return canvas.cut(Box(0, SHADOW, face.width, face.height).grown(-_INSET))


def draw_card(
    canvas: Canvas, card: str, x: int, y: int, face: Face, deck: Deck, moved: bool, visible: int = 0
) -> None:
    """Where only so many rows are `visible`, it is cut short below them."""
    visible = visible or face.height
    height = min(face.height, visible + 2 * RADIUS)
    canvas.paste(_blank(face.width, height, moved), x, y - SHADOW)
    if not face.index_size:
        canvas.put(_stacked(card, face, deck, moved), x + _INSET, y + _INSET)
        return
    index = _strip(card, face, deck, moved)[2 * SHADOW : -RADIUS, _INSET:-_INSET]
    canvas.put(index, x + _INSET, y + SHADOW)
    if visible >= _PICTURE_NEEDS:
        picture = _picture(card[0] if card[0] in "JQK" else None, card[1], face, deck, moved)
        canvas.put(picture, x + 8, y + strip_height(face.index_size) + 10)


def draw_pile(canvas: Canvas, pile: Pile, deck: Deck, moved: Container[str]) -> None:
    cards, (x, y, _, depth), step, face = pile
    under_moved, last = None, len(cards) - 1
    for row, card in enumerate(cards):
        lit, top = card in moved, y + row * step
        if row < last and lit == under_moved:
            canvas.put(_strip(card, face, deck, lit), x, top - SHADOW)
        else:
            draw_card(
                canvas, card, x, top, face, deck, lit, step if row < last else y + depth - top
            )
        under_moved = lit
