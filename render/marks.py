"""What is drawn over the cards: rings, the hint's arrow and the last move's trail."""

import math

from render.canvas import Box, Canvas, Point
from render.cards import RADIUS, strip_height
from render.layout import Layout, Placed
from render.palette import GOLD, PAPER, PINK, Colour
from render.penguins import badge, footprints
from render.scene import Hint, Spot
from render.sketch import CLEAR, Sketch, curve, plate, rounded, turned
from render.sprite import Sprite, cached

_RING = 7
_ARROWHEAD = 34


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


def _anchor(layout: Layout, spot: Spot, box: Box, other: Box) -> Point:
    """Where the arrow meets a card: on the side that faces the other, below rank and suit."""
    x, towards = box.centre[0], other.centre[0]
    if spot.zone != "column":
        return x, box.bottom - 2
    lean = max(-1, min(1, (towards - x) / box.width))
    last_y = max((placed.y for placed in layout.pile(spot)), default=box.y + 60)
    return x + lean * box.width * 0.3, min(max(box.bottom - 46, last_y + 62), box.bottom + 4)


def _draw_arrow(canvas: Canvas, start: Point, end: Point) -> None:
    (x0, y0), (x1, y1) = start, end
    sag = min(abs(x1 - x0) / 4 + 14, 70)
    bend_x, bend_y = (x0 + x1) / 2, min((y0 + y1) / 2 + sag, canvas.height - 20)
    path = curve(x0, y0, bend_x, bend_y, bend_x, bend_y, x1, y1)
    # Translucent, so that the cards it crosses can still be read.
    canvas.stroke(path, 13, PINK, opacity=0.62)
    canvas.centre(plate(22, 22, 11, PINK, PAPER, 3), x0, y0)
    heading = math.degrees(math.atan2(y1 - bend_y, x1 - bend_x))
    canvas.centre(_arrowhead(round(heading / 10) * 10), x1, y1)


def draw_hint(canvas: Canvas, layout: Layout, hint: Hint) -> None:
    if hint.card not in layout.cards:
        return
    source = layout.run_box(hint.card)
    draw_ring(canvas, source, PINK)
    if hint.to:
        target = layout.landing_box(hint.to)
        outer = target.grown(_RING - 2)
        canvas.paste(_dashed_ring(outer.width, outer.height), outer.x, outer.y)
        start = _anchor(layout, layout.cards[hint.card].spot, source, target)
        _draw_arrow(canvas, start, _anchor(layout, hint.to, target, source))


def draw_beak(canvas: Canvas, beak: Placed) -> None:
    """A badge pinned to the card's edge."""
    right = beak.x + beak.face.width
    if beak.spot.zone == "column":
        canvas.centre(badge(36), right - 3, beak.y + strip_height(beak.face.index_size) / 2 + 1)
    else:
        canvas.centre(badge(30), right - 8, beak.y + beak.face.height - 12)


def draw_trail(canvas: Canvas, layout: Layout, source: Spot) -> None:
    """Footprints where the last move's card was, if there is room for them."""
    box = layout.landing_box(source)
    vacant_cell = source.zone == "cell" and not layout.pile(source)
    if vacant_cell:
        canvas.centre(footprints(44, GOLD), *box.centre)
    elif source.zone == "column" and box.bottom + 52 < layout.floor:
        canvas.centre(footprints(40, GOLD), box.centre[0], box.bottom + 28)
