"""The four suits: their shapes, and their colours in each deck."""

from render.drawing.canvas import Point
from render.drawing.palette import BLACK, BLUE, GREEN, ORANGE, RED, Colour
from render.drawing.sketch import CLEAR, Sketch, curve, oval, symmetric
from render.drawing.sprite import Sprite, cached_part
from render.scene import Deck

# Red suits stay warm and black suits cool in every deck, for games that alternate colours.
_INKS = {
    Deck.FOUR_COLOUR: {"C": GREEN, "D": ORANGE, "H": RED, "S": BLACK},
    Deck.CLASSIC: {"C": BLACK, "D": RED, "H": RED, "S": BLACK},
    Deck.COLOUR_BLIND: {"C": BLUE, "D": ORANGE, "H": RED, "S": BLACK},
}


def ink(suit: str, deck: Deck) -> Colour:
    return _INKS[deck][suit]


def shapes(suit: str) -> list[list[Point]]:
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


@cached_part
def symbol(suit: str, size: int, colour: Colour, hollow: bool = False, tilt: int = 0) -> Sprite:
    side = round(size * 1.3) if tilt else size
    scale = size / (114 if hollow else 100)
    sketch = Sketch(side, side, scale=scale, origin=(side / 2, side / 2), tilt=tilt)
    for shape in shapes(suit):
        sketch.shape(shape, CLEAR if hollow else colour)
        if hollow:
            sketch.outline(shape, 16, colour)
    return sketch.sprite()


def pip(suit: str, size: int, deck: Deck) -> Sprite:
    """The colour-blind deck has hollow red suits, so that it does not depend on hue."""
    return symbol(suit, size, ink(suit, deck), deck is Deck.COLOUR_BLIND and suit in "DH")
