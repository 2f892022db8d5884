"""The suits as Discord emojis."""

from render.art.suits import ink, is_hollow, sketch_suit
from render.drawing.palette import PAPER, SLATE
from render.drawing.sketch import CLEAR, Sketch, encoded, rounded
from render.scene import Deck

_SIDE = 128
_REACH = 63  # of the chip from its middle, where a suit's is 50


def draw_suit_emoji(suit: str, deck: Deck) -> bytes:
    """On a chip of card, since no ink shows on every theme and every colour of button."""
    sketch = Sketch(_SIDE, _SIDE, scale=_SIDE / 2 / _REACH, origin=(_SIDE / 2, _SIDE / 2))
    for reach, radius, colour in ((_REACH, 24, SLATE), (_REACH - 3, 21, PAPER)):
        sketch.shape(rounded(-reach, -reach, reach, reach, radius), colour)
    sketch_suit(sketch, suit, ink(suit, deck), is_hollow(suit, deck))
    return encoded(sketch.image(), "PNG")


def draw_vacancy_emoji() -> bytes:
    """A chip's outline, for an empty column."""
    sketch = Sketch(_SIDE, _SIDE)
    sketch.shape(rounded(0, 0, _SIDE, _SIDE, 24), SLATE)
    sketch.shape(rounded(10, 10, _SIDE - 10, _SIDE - 10, 16), CLEAR)
    return encoded(sketch.image(), "PNG")
