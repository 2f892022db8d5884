"""The small signs on charts. Each has its own shape, so that none depends on its colour."""

import math
from collections.abc import Sequence
from typing import Literal

from render.drawing.canvas import Canvas
from render.drawing.lettering import MEDIUM, Style, measure, write
from render.drawing.palette import NIGHT, PAPER, Colour
from render.drawing.sketch import Sketch, oval
from render.drawing.sprite import WIDTH, Sprite, cached_sprite

Shape = Literal["dot", "ring", "triangle", "cross", "star", "tick", "dash"]

_KEY = Style(32, PAPER, MEDIUM)


@cached_sprite
def icon(shape: Shape, size: int, colour: Colour) -> Sprite:
    sketch = Sketch(size, size, scale=size / 100, origin=(size / 2, size / 2))
    match shape:
        case "dot":
            sketch.shape(oval(0, 0, 38), colour)
        case "ring":
            sketch.shape(oval(0, 0, 40), colour)
            sketch.shape(oval(0, 0, 25), NIGHT)
        case "triangle":
            sketch.shape([(0, -48), (50, 38), (-50, 38)], colour)
        case "cross":
            for width, paint in ((34, NIGHT), (22, colour)):
                sketch.line([(-33, -33), (33, 33)], width, paint)
                sketch.line([(-33, 33), (33, -33)], width, paint)
        case "star":
            tips = ((step * math.pi / 5, 23 if step % 2 else 52) for step in range(10))
            sketch.shape([(r * math.sin(a), 4 - r * math.cos(a)) for a, r in tips], colour)
        case "tick":
            sketch.line([(-34, 4), (-10, 28), (35, -28)], 19, colour)
        case "dash":
            sketch.line([(-26, 0), (26, 0)], 16, colour)
    return sketch.sprite()


def draw_key(canvas: Canvas, y: int, entries: Sequence[tuple[Sprite, str]]) -> None:
    """A centred row of signs, each with its meaning."""
    signs, gap = sum(sign.width + 9 for sign, _ in entries), 16
    words = sum(measure(text, _KEY) for _, text in entries)
    style = _KEY.scaled(min(1, (WIDTH - signs - gap * (len(entries) + 2)) / words))
    spare = WIDTH - signs - sum(measure(text, style) for _, text in entries)
    gap = min(44, spare // (len(entries) + 1))
    x = (spare - gap * (len(entries) - 1)) // 2
    for sign, text in entries:
        canvas.paste(sign, x, y - sign.height // 2)
        x += sign.width + 9 + write(canvas, text, x + sign.width + 9, y, style) + gap
