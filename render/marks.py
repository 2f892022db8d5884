"""What is drawn over the cards: rings, the hint's arrow and the last move's trail."""

import math

from render.canvas import Box, Canvas, Point
from render.cards import RADIUS
from render.layout import Layout
from render.palette import GOLD, PAPER, PINK, Colour
from render.penguins import footprints
from render.scene import Hint, Spot
from render.sketch import CLEAR, Sketch, plate, rounded, turned
from render.sprite import Sprite, cached

_RING = 7
_ARROWHEAD = 34
_DOT_SPACING = 21


def draw_ring(canvas: Canvas, box: Box, colour: Colour) -> None:
    outer = box.grown(_RING - 2)
    ring = plate(outer.width, outer.height, RADIUS + _RING - 2, CLEAR, colour, _RING)
    canvas.paste(ring, outer.x, outer.y)


@cached
def _dashed_ring(width: int, height: int) -> Sprite:
    sketch = Sketch(width, height)
    sketch.shape(rounded(0, 0, width, height, RADIUS + _RING - 2), PINK)
    sketch.shape(rounded(_RING, _RING, width - _RING, height - _RING, RADIUS - 2), CLEAR)
    across, down = round(width / 32), round(height / 32)
    for x in (width * step / across for step in range(1, across)):
        sketch.shape(rounded(x - 5, -1, x + 5, height + 1, 0), CLEAR)
    for y in (height * step / down for step in range(1, down)):
        sketch.shape(rounded(-1, y - 5, width + 1, y + 5, 0), CLEAR)
    return sketch.sprite()


@cached
def _arrowhead(degrees: int) -> Sprite:
    side = 2 * _ARROWHEAD
    sketch = Sketch(side, side, origin=(side / 2, side / 2))
    head = turned([(20, 0), (-14, -18), (-7, 0), (-14, 18)], degrees)
    sketch.outline(head, 6, PAPER)
    sketch.shape(head, PINK)
    return sketch.sprite()


def _anchor(box: Box, towards: Box) -> Point:
    """A point on the edge that faces the other box, clear of the rank and suit."""
    x, y = box.centre
    if abs(towards.centre[0] - x) > abs(towards.centre[1] - y) / 2 and box.height > 100:
        side = 1 if towards.centre[0] > x else -1
        return x + side * box.width * 0.18, box.bottom - min(box.height / 2, 46)
    return x, box.bottom if towards.y > box.y or box.height <= 100 else box.y


def _draw_arrow(canvas: Canvas, source: Box, target: Box) -> None:
    (x0, y0), (x1, y1) = _anchor(source, target), _anchor(target, source)
    sag = min(abs(x1 - x0) / 4 + 14, 70)
    bend_x, bend_y = (x0 + x1) / 2, min((y0 + y1) / 2 + sag, canvas.height - 20)
    path = [
        (
            (1 - t) ** 2 * x0 + 2 * t * (1 - t) * bend_x + t * t * x1,
            (1 - t) ** 2 * y0 + 2 * t * (1 - t) * bend_y + t * t * y1,
        )
        for t in (step / 400 for step in range(400, -1, -1))
    ]
    dots = path[:1]
    for point in path:
        if math.dist(point, dots[-1]) >= _DOT_SPACING:
            dots.append(point)
    for dot in dots[1:]:
        canvas.centre(plate(16, 16, 8, PINK, PAPER), *dot)
    heading = math.degrees(math.atan2(y1 - bend_y, x1 - bend_x))
    canvas.centre(_arrowhead(round(heading / 5) * 5), x1, y1)


def draw_hint(canvas: Canvas, layout: Layout, hint: Hint) -> None:
    if hint.card not in layout.cards:
        return
    source = layout.run_box(hint.card)
    draw_ring(canvas, source, PINK)
    if hint.to:
        target = layout.landing_box(hint.to)
        outer = target.grown(_RING - 2)
        canvas.paste(_dashed_ring(outer.width, outer.height), outer.x, outer.y)
        _draw_arrow(canvas, source, target)


def draw_trail(canvas: Canvas, layout: Layout, source: Spot) -> None:
    """Footprints where the last move's card was, if there is room for them."""
    box = layout.landing_box(source)
    vacant_cell = source.zone == "cell" and not layout.pile(source)
    if vacant_cell:
        canvas.centre(footprints(44, GOLD), *box.centre)
    elif source.zone == "column" and box.bottom + 52 < layout.floor:
        canvas.centre(footprints(40, GOLD), box.centre[0], box.bottom + 28)
