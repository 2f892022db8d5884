"""The small signs on charts. Each has its own shape, so that none depends on its colour."""

import math
from collections.abc import Sequence
from typing import Literal

from render.canvas import Canvas
from render.lettering import MEDIUM, Style, measure, write
from render.palette import NIGHT, PAPER, Colour
from render.sketch import Sketch, oval
from render.sprite import WIDTH, Sprite, cached

Shape = Literal["dot", "ring", "triangle", "cross", "star", "tick", "dash"]

_KEY = Style(32, PAPER, MEDIUM)


@cached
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
    widths = [sign.width + 9 + measure(text, _KEY) for sign, text in entries]
    gap = min(44, (WIDTH - sum(widths)) // (len(entries) + 1))
    x = (WIDTH - sum(widths) - gap * (len(entries) - 1)) // 2
    for (sign, text), width in zip(entries, widths, strict=True):
        canvas.paste(sign, x, y - sign.height // 2)
        write(canvas, text, x + sign.width + 9, y, _KEY)
        x += width + gap
