"""What is drawn over the cards: rings, the hint's arrow and the last move's trail."""

import math

from render.art.cards import RADIUS, strip_height
from render.art.penguins import face_badge, footprints
from render.board.layout import FLOOR, Layout
from render.drawing.canvas import Box, Canvas, Point
from render.drawing.palette import GOLD, PAPER, PINK
from render.drawing.sketch import CLEAR, Sketch, curve, rounded, rounded_box, turned
from render.drawing.sprite import Sprite, cached_sprite
from render.scene import Hint, Spot

_RING = 7
_ARROWHEAD = 34


def draw_ring(canvas: Canvas, box: Box, dashed: bool = False) -> None:
    x, y, width, height = box.grown(_RING - 2)
    canvas.paste(_ring(width, height, dashed), x, y)


@cached_sprite
def _ring(width: int, height: int, dashed: bool) -> Sprite:
    sketch = Sketch(width, height)
    sketch.shape(rounded(0, 0, width, height, RADIUS + _RING - 2), PINK)
    sketch.shape(rounded(_RING, _RING, width - _RING, height - _RING, RADIUS - 2), CLEAR)
    across, down = (round(width / 32), round(height / 32)) if dashed else (1, 1)
    for x in (width * step / across for step in range(1, across)):
        sketch.shape(rounded(x - 5, -1, x + 5, height + 1, 0), CLEAR)
    for y in (height * step / down for step in range(1, down)):
        sketch.shape(rounded(-1, y - 5, width + 1, y + 5, 0), CLEAR)
    return sketch.sprite()


@cached_sprite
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
    last_y = layout.landing_box(spot).y if spot in layout.piles else box.y + 60
    return x + lean * box.width * 0.3, min(max(box.bottom - 46, last_y + 62), box.bottom + 4)


def _draw_arrow(canvas: Canvas, start: Point, end: Point) -> None:
    (x0, y0), (x1, y1) = start, end
    sag = min(abs(x1 - x0) / 4 + 14, 70)
    bend_x, bend_y = (x0 + x1) / 2, min((y0 + y1) / 2 + sag, canvas.height - 20)
    path = curve(x0, y0, bend_x, bend_y, bend_x, bend_y, x1, y1)
    # Translucent, so that the cards it crosses can still be read.
    canvas.stroke(path, 13, PINK, alpha=158)
    canvas.centre(rounded_box(22, 22, 11, PINK, PAPER, 3), x0, y0)
    heading = math.degrees(math.atan2(y1 - bend_y, x1 - bend_x))
    canvas.centre(_arrowhead(round(heading / 10) * 10), x1, y1)


def draw_hint(canvas: Canvas, layout: Layout, hint: Hint) -> None:
    if not (spot := layout.find(hint.card)):
        return
    source = layout.run_box(hint.card)
    draw_ring(canvas, source)
    if hint.to:
        target = layout.landing_box(hint.to)
        draw_ring(canvas, target, dashed=True)
        start = _anchor(layout, spot, source, target)
        _draw_arrow(canvas, start, _anchor(layout, hint.to, target, source))


def draw_beak(canvas: Canvas, layout: Layout, beak: str | None) -> None:
    """A badge pinned to the card's edge, if it is in sight."""
    if not (beak and (spot := layout.find(beak))):
        return
    box = layout.run_box(beak)
    if spot.zone == "column":
        middle = strip_height(layout.piles[spot].face.index_size) / 2 + 1
        canvas.centre(face_badge(36), box.right - 3, box.y + middle)
    else:
        canvas.centre(face_badge(30), box.right - 8, box.bottom - 12)


def draw_trail(canvas: Canvas, layout: Layout, source: Spot) -> None:
    """Footprints where the last move's card was, if there is room for them."""
    box = layout.landing_box(source)
    if source.zone == "cell" and source not in layout.piles:
        canvas.centre(footprints(44, GOLD), *box.centre)
    elif source.zone == "column" and box.bottom + 52 < FLOOR:
        canvas.centre(footprints(40, GOLD), box.centre[0], box.bottom + 28)
