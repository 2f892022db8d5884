"""Playing cards, put together from patches that many cards share.

A patch is a solid rectangle, which is copied several times faster than a sprite is pasted. Those
of one kind are much of a size, so the quicker `lru_cache` bounds them: to about 14 MB in all.
"""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from render.art.penguins import courtier
from render.art.suits import ink, pip
from render.drawing.canvas import Box, Canvas, Dots, Stack
from render.drawing.lettering import CAP_HEIGHT, CENTRE, Style, measure, write
from render.drawing.palette import CREAM, GOLD, NIGHT, PAPER, SLATE, Pixels
from render.drawing.sketch import Sketch, rounded
from render.drawing.sprite import Sprite
from render.scene import Deck, rank_label

RADIUS = 11
SHADOW = 3  # rows above a card's box, where it shades the card under it
ROOMY = 7  # added to a strip's least height in a column that has the room

_PICTURE_NEEDS = 96  # rows in view


class Face(NamedTuple):
    """How a card is drawn. Without an `index_size`, its rank is above its suit."""

    width: int
    height: int
    index_size: int = 0  # of the rank and suit that are side by side along the top


class Pile(NamedTuple):
    cards: tuple[str, ...]  # buried card first
    box: Box  # all that is in view
    step: int  # from the top of one card to the top of the next
    face: Face


def strip_height(index_size: int) -> int:
    """How much of a card must show for its index to be clear."""
    return round(index_size * CAP_HEIGHT) + min(8, index_size // 4)


def _strip_rows(face: Face) -> int:
    """From a card's shadow to its picture, which is more than ever shows of a covered one."""
    return SHADOW + strip_height(face.index_size) + ROOMY + 3


@lru_cache(maxsize=96)
def _blank(width: int, height: int, moved: bool) -> Sprite:
    sketch = Sketch(width, height + SHADOW, origin=(0, SHADOW))
    sketch.shape(rounded(0, -SHADOW, width, height, RADIUS + 2), (*NIGHT, 34))
    sketch.shape(rounded(0, 0, width, height, RADIUS), GOLD if moved else SLATE)
    edge = 3 if moved else 1
    inner = rounded(edge, edge, width - edge, height - edge, RADIUS - edge)
    sketch.shape(inner, CREAM if moved else PAPER)
    return sketch.sprite()


@lru_cache(maxsize=512)
def _edges(table: Canvas, box: Box, face: Face, first_moved: bool, last_moved: bool) -> Dots:
    """Where the table shows through a pile: its first card's shadow, and its four corners."""
    top, foot = (_blank(face.width, face.height, moved) for moved in (first_moved, last_moved))
    ends = SHADOW + RADIUS + 2
    middle = np.full(box.height - 2 * ends, top.height // 2)
    rows = np.r_[:ends, middle, 2 * top.height - ends : 2 * top.height]
    pixels, alpha = np.vstack((top.pixels, foot.pixels)), np.vstack((top.alpha, foot.alpha))
    return table.blended(Sprite.from_coverage(pixels[rows], alpha[rows]).rim, box.x, box.y)


@lru_cache(maxsize=900)
def _strip(card: str, face: Face, deck: Deck, moved: bool, on_moved: bool) -> Pixels:
    """The top of a card, from its shadow down, with the card under it showing at the corners."""
    under = _blank(face.width, face.height, on_moved)
    canvas = Canvas.filled(under.height, PAPER)
    canvas.pixels[:, : face.width] = under.pixels[under.height // 2]
    canvas.paste(_blank(face.width, face.height, moved), 0, 0)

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
    return canvas.cut(Box(0, 0, face.width, _strip_rows(face)))


@lru_cache(maxsize=256)
def _body(court: str | None, suit: str | None, face: Face, deck: Deck, moved: bool) -> Pixels:
    """What is below the strip: a courtier, one large pip or, with no suit, plain paper."""
    canvas = Canvas.holding(_blank(face.width, face.height, moved))
    top = _strip_rows(face)
    width, height = face.width - 16, canvas.height - top - 3
    picture = Canvas.filled(height, CREAM if moved else PAPER)
    if suit and court:
        picture.paste(courtier(court, width, height + 2, ink(suit, deck)), 0, 0)
    elif suit:
        size = round(min(height * 0.76, face.width * 0.6))
        picture.centre(pip(suit, size, deck), width / 2, height / 2 - 4)
    canvas.put(picture.pixels[:, :width], 8, top)
    return canvas.cut(Box(0, top, face.width, canvas.height - top))


@lru_cache(maxsize=512)
def _stacked(card: str, face: Face, deck: Deck, moved: bool) -> Pixels:
    """A small card, with its rank above its suit."""
    canvas = Canvas.holding(_blank(face.width, face.height, moved))
    middle = face.width // 2
    write(canvas, rank_label(card), middle, SHADOW + 27, Style(48, ink(card[1], deck)), CENTRE)
    canvas.centre(pip(card[1], 38, deck), middle, SHADOW + face.height - 26)
    return canvas.cut(Box(0, 0, face.width, canvas.height))


def _uncovered(
    card: str, face: Face, deck: Deck, moved: bool, on_moved: bool, visible: int
) -> list[Pixels]:
    """A card's patches from top to bottom. One that is sunk in the snow is cut short there."""
    if not face.index_size:
        return [_stacked(card, face, deck, moved)]
    strip, court = _strip(card, face, deck, moved, on_moved), card[0] if card[0] in "JQK" else None
    body = _body(court, card[1] if visible >= _PICTURE_NEEDS else None, face, deck, moved)
    return [strip, body[: max(SHADOW + visible + 2 * RADIUS - len(strip), 0)]]


def draw_card(
    canvas: Canvas, card: str, x: int, y: int, face: Face, deck: Deck, moved: bool
) -> None:
    pixels = np.vstack(_uncovered(card, face, deck, moved, moved, face.height))
    canvas.paste(_blank(face.width, face.height, moved).repainted(pixels), x, y - SHADOW)


@lru_cache(maxsize=1536)
def _cut_out(table: Canvas, pile: Pile, deck: Deck, moved: frozenset[str]) -> Stack:
    """Kept, since a move leaves most piles as they were. It only refers to its patches."""
    (*covered, last), (x, y, _, depth), step, face = pile
    under = first = pile.cards[0] in moved
    patches = []
    for card in covered:
        patches.append(_strip(card, face, deck, lit := card in moved, under)[:step])
        under = lit
    patches += _uncovered(last, face, deck, last in moved, under, depth - step * len(covered))
    box = Box(x, y - SHADOW, face.width, sum(map(len, patches)))
    return Stack(box, patches, _edges(table, box, face, first, last in moved))


def draw_piles(
    canvas: Canvas, table: Canvas, piles: Iterable[Pile], deck: Deck, moved: Iterable[str]
) -> None:
    """`table` shows what lies under the piles, and must never change."""
    lit = frozenset(moved)
    canvas.lay([_cut_out(table, pile, deck, lit.intersection(pile.cards)) for pile in piles])
