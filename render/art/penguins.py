"""Penguins. Each is drawn 100 units tall, with its feet at the origin."""

from render.drawing.palette import BLACK, GOLD, ICE, ORANGE, PAPER, RED, SLATE, SNOW, Colour
from render.drawing.sketch import Pen, Sketch, curve, mirrored, oval, rounded, symmetric, turned
from render.drawing.sprite import Sprite, cached_sprite

_Lifts = tuple[int, int]  # in degrees, of the left flipper and the right


def _body(sketch: Pen, coat: Colour, flippers: _Lifts, rim: Colour | None) -> None:
    flipper = curve(24, -60, 38, -54, 44, -36, 41, -20, 32, -26, 24, -42, 24, -60)
    left, right = (turned(flipper, -lift, about=(26, -55)) for lift in flippers)
    head = curve(0, -100, 17, -100, 26, -88, 27, -72, 28, -58, 35, -46, 35, -29)
    trunk = symmetric(head + curve(35, -29, 35, -10, 20, -3, 0, -3))
    parts = (mirrored(left), right, trunk)
    if rim:
        for part in parts:
            sketch.outline(part, 3, rim)
    for part in parts:
        sketch.shape(part, coat)
    belly = symmetric(curve(0, -68, 20, -68, 27, -46, 27, -30, 27, -13, 15, -7, 0, -7))
    sketch.shape(belly, SNOW)
    sketch.shape(oval(-1, -38, 22, 27), PAPER)
    sketch.pair(oval(14, -3.5, 11, 4), ORANGE)
    _face(sketch)


def _face(sketch: Pen) -> None:
    sketch.pair(oval(9.5, -74, 11.5, 14), PAPER)
    sketch.pair(oval(9.5, -77, 3.5, 4.1), BLACK)
    for x in (-8.5, 10.5):
        sketch.shape(oval(x, -78.6, 1.2), PAPER)
    sketch.shape(symmetric(curve(0, -73, 4, -73, 7, -72, 8, -69, 6, -66, 3, -63, 0, -61)), ORANGE)
    sketch.shape(oval(0, -70.6, 5.4, 1.9), GOLD)


def _scarf(sketch: Pen, colour: Colour) -> None:
    sketch.line(curve(-26, -61, -12, -52, 12, -52, 26, -61), 8, colour)
    sketch.line([(15, -55), (18, -38)], 8, colour)


def _crown(sketch: Pen, jewel: Colour) -> None:
    sketch.shape(symmetric([(0, -118), (8, -105), (21, -114), (17, -93), (0, -95)]), GOLD)
    sketch.pair(oval(21, -114, 2.8), GOLD)
    sketch.shape(oval(0, -118, 2.8), GOLD)
    sketch.shape(oval(0, -101, 3.2), jewel)


def _tiara(sketch: Pen, jewel: Colour) -> None:
    sketch.shape(symmetric([(0, -110), (6, -101), (14, -105), (14, -93), (0, -95)]), GOLD)
    sketch.pair(oval(14, -106, 2.6), jewel)
    sketch.shape(oval(0, -112, 3.2), jewel)
    sketch.line([(12, -79), (16, -82)], 1.4, BLACK)
    sketch.line([(-12, -79), (-16, -82)], 1.4, BLACK)
    for x, y in ((0, -52), (7, -53), (13, -56), (18, -60)):
        sketch.pair(oval(x, y, 3), GOLD)


def _bobble_hat(sketch: Pen, colour: Colour) -> None:
    sketch.shape(symmetric(curve(0, -108, 14, -108, 23, -100, 24, -90)), colour)
    sketch.shape(rounded(-26, -95, 26, -87, 4), GOLD)
    sketch.shape(oval(0, -112, 6), GOLD)


def sketch_penguin(sketch: Pen, scarf: Colour | None, flippers: _Lifts, crowned: bool) -> None:
    _body(sketch, BLACK if scarf else SLATE, flippers, rim=ICE)
    if scarf:
        _scarf(sketch, scarf)
    if crowned:
        _crown(sketch, RED)


def sketch_courtier(sketch: Pen, rank: str, colour: Colour) -> None:
    _body(sketch, colour, (0, 0), rim=None)
    {"J": _bobble_hat, "Q": _tiara, "K": _crown}[rank](sketch, colour)
    if rank == "K":
        sketch.pair([(0, -52), (11, -58), (11, -46)], colour)


def sketch_badge(sketch: Pen, ring: Colour) -> None:
    sketch.shape(oval(0, -75, 32), ring)
    sketch.shape(oval(0, -75, 26), BLACK)
    sketch.shape(oval(0, -62, 16, 12), PAPER)
    _face(sketch)
    sketch.shape([(-10, -70), (10, -70), (0, -56)], ORANGE)


@cached_sprite
def penguin(
    height: int, scarf: Colour | None, flippers: _Lifts, tilt: int = 0, crowned: bool = False
) -> Sprite:
    """A standing penguin, or without a scarf a chick."""
    width, room = round(height * 1.6), round(height * 1.3)
    scale = height / 100
    sketch = Sketch(width, room, scale=scale, origin=(width / 2, room - 5 * scale), tilt=tilt)
    sketch_penguin(sketch, scarf, flippers, crowned)
    return sketch.sprite()


@cached_sprite
def courtier(rank: str, width: int, height: int, colour: Colour) -> Sprite:
    """The bust on a Jack, Queen or King."""
    scale = min(height / 86, width / 88)
    sketch = Sketch(width, height, scale=scale, origin=(width / 2, height + 36 * scale))
    sketch_courtier(sketch, rank, colour)
    return sketch.sprite()


@cached_sprite
def face_badge(size: int, ring: Colour = ORANGE) -> Sprite:
    """A penguin's face in a ring: the mark of the beak."""
    scale = size / 64
    sketch = Sketch(size, size, scale=scale, origin=(size / 2, size / 2 + 75 * scale))
    sketch_badge(sketch, ring)
    return sketch.sprite()


@cached_sprite
def footprints(size: int, colour: Colour) -> Sprite:
    sketch = Sketch(size, size, scale=size / 100, origin=(size / 2, size / 2))
    foot = [(0, 22), (-19, -13), (-8, -9), (0, -22), (8, -9), (19, -13)]
    for x, y, degrees in ((-23, 18, -14), (23, -18, 14)):
        placed = [(x + dx, y + dy) for dx, dy in turned(foot, degrees)]
        sketch.shape(placed, colour)
        sketch.outline(placed, 7, colour)
    return sketch.sprite()
