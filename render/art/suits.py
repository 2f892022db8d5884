"""The four suits: their shapes, and their colours in each deck."""

from render.drawing.canvas import Point
from render.drawing.palette import BLACK, NAVY, ORANGE, RED, SCARLET, Colour
from render.drawing.sketch import Pen, Sketch, curve, oval, symmetric
from render.drawing.sprite import Sprite, cached_sprite
from render.scene import Deck

# Red suits are warm and bright, black suits cool and dark: a difference that red-green colour
# blindness keeps, and that outweighs the one within each pair, for games that alternate colours.
_FOUR_INKS = {"C": NAVY, "D": ORANGE, "H": RED, "S": BLACK}
# To an eye without red cones, a deeper red is nearly black.
_TWO_INKS = {"C": BLACK, "D": SCARLET, "H": SCARLET, "S": BLACK}


def ink(suit: str, deck: Deck) -> Colour:
    return (_TWO_INKS if deck is Deck.TWO_COLOUR else _FOUR_INKS)[suit]


def is_hollow(suit: str, deck: Deck) -> bool:
    """The colour-blind deck has hollow red suits, so that it does not depend on hue at all."""
    return deck is Deck.COLOUR_BLIND and suit in "DH"


def _shapes(suit: str) -> list[list[Point]]:
    """Outlines in a square from -50 to 50."""
    stem = symmetric([(0, 0), *curve(4, 0, 4, 28, 8, 41, 20, 50)])
    if suit == "C":
        leaves = [oval(0, -27, 22.5), oval(-27, 12, 22.5), oval(27, 12, 22.5)]
        return [*leaves, [(0, -20), (16, 12), (-16, 12)], stem]
    if suit == "D":
        return [symmetric(curve(0, -50, 12, -32, 26, -15, 42, 0, 26, 15, 12, 32, 0, 50))]
    if suit == "H":
        lobe = curve(0, -25, 4, -39, 13, -46, 25, -46, 39, -46, 49, -35, 49, -20)
        return [symmetric(lobe + curve(49, -20, 49, 6, 18, 22, 0, 49))]
    blade = curve(0, -50, 14, -28, 45, -14, 45, 10, 45, 23, 36, 31, 25, 31, 14, 31, 5, 25, 0, 14)
    return [symmetric(blade), stem]


def sketch_suit(sketch: Pen, suit: str, colour: Colour, hollow: bool) -> None:
    for shape in _shapes(suit):
        if hollow:
            sketch.outline([(x * 0.87, y * 0.87) for x, y in shape], 15, colour)
        else:
            sketch.shape(shape, colour)


@cached_sprite
def symbol(suit: str, size: int, colour: Colour, hollow: bool = False, tilt: int = 0) -> Sprite:
    side = round(size * 1.3) if tilt else size
    sketch = Sketch(side, side, scale=size / 100, origin=(side / 2, side / 2), tilt=tilt)
    sketch_suit(sketch, suit, colour, hollow)
    return sketch.sprite()


def pip(suit: str, size: int, deck: Deck) -> Sprite:
    return symbol(suit, size, ink(suit, deck), is_hollow(suit, deck))
