"""Vector shapes, drawn large and reduced to an antialiased sprite."""

import io
import math
from abc import ABC, abstractmethod
from collections.abc import Sequence

import numpy as np
from PIL import Image, ImageDraw

from render.drawing.canvas import Point
from render.drawing.palette import Colour, nearest
from render.drawing.sprite import Sprite, cached_sprite

Paint = Colour | tuple[int, int, int, int]
CLEAR: Paint = (0, 0, 0, 0)

_CURVE_STEPS = 14
_MOST_SAMPLES = 400_000  # larger sketches are oversampled less, to bound their memory


def curve(*numbers: float) -> list[Point]:
    """Points along cubic Béziers: a start, then two controls and an end for each."""
    knots = list(zip(numbers[::2], numbers[1::2], strict=True))
    points = knots[:1]
    for first in range(0, len(knots) - 1, 3):
        (x0, y0), (x1, y1), (x2, y2), (x3, y3) = knots[first : first + 4]
        for step in range(1, _CURVE_STEPS + 1):
            t = step / _CURVE_STEPS
            a, b, c, d = (1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t * t * (1 - t), t**3
            points.append((a * x0 + b * x1 + c * x2 + d * x3, a * y0 + b * y1 + c * y2 + d * y3))
    return points


def oval(x: float, y: float, x_radius: float, y_radius: float | None = None) -> list[Point]:
    angles = (step * math.tau / 48 for step in range(48))
    height = x_radius if y_radius is None else y_radius
    return [(x + x_radius * math.cos(a), y + height * math.sin(a)) for a in angles]


def rounded(left: float, top: float, right: float, bottom: float, radius: float) -> list[Point]:
    xs, ys = (right - radius, left + radius), (bottom - radius, top + radius)
    corners = ((xs[0], ys[0]), (xs[1], ys[0]), (xs[1], ys[1]), (xs[0], ys[1]))
    return [
        (x + radius * math.cos(angle), y + radius * math.sin(angle))
        for quarter, (x, y) in enumerate(corners)
        for angle in ((quarter + step / 10) * math.pi / 2 for step in range(11))
    ]


def mirrored(points: Sequence[Point]) -> list[Point]:
    return [(-x, y) for x, y in points]


def symmetric(half: Sequence[Point]) -> list[Point]:
    return [*half, *mirrored(half)[::-1]]


def turned(points: Sequence[Point], degrees: float, about: Point = (0, 0)) -> list[Point]:
    """Turned clockwise."""
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    offsets = ((x - about[0], y - about[1]) for x, y in points)
    return [(about[0] + x * cos - y * sin, about[1] + x * sin + y * cos) for x, y in offsets]


class Pen(ABC):
    """What the art is drawn with, for a picture or for a browser."""

    @abstractmethod
    def shape(self, points: Sequence[Point], paint: Paint) -> None: ...

    @abstractmethod
    def line(self, points: Sequence[Point], width: float, paint: Paint) -> None: ...

    def pair(self, points: Sequence[Point], paint: Paint) -> None:
        """A shape and its mirror image."""
        self.shape(points, paint)
        self.shape(mirrored(points), paint)

    def outline(self, points: Sequence[Point], width: float, paint: Paint) -> None:
        self.line([*points, points[0]], width, paint)


class Sketch(Pen):
    """Shapes replace what is under them, so painting with CLEAR cuts a hole."""

    def __init__(
        self, width: int, height: int, *, scale: float = 1, origin: Point = (0, 0), tilt: float = 0
    ) -> None:
        self._oversampling = max(2, min(4, math.isqrt(_MOST_SAMPLES // (width * height))))
        self._image = Image.new("RGBA", (width * self._oversampling, height * self._oversampling))
        self._draw = ImageDraw.Draw(self._image)
        self._scale, self._origin, self._tilt = scale, origin, tilt

    def _placed(self, points: Sequence[Point]) -> list[Point]:
        (left, top), scale, fine = self._origin, self._scale, self._oversampling
        return [
            ((left + x * scale) * fine - 0.01, (top + y * scale) * fine - 0.01)
            for x, y in (turned(points, self._tilt) if self._tilt else points)
        ]

    def shape(self, points: Sequence[Point], paint: Paint) -> None:
        self._draw.polygon(self._placed(points), fill=paint)

    def line(self, points: Sequence[Point], width: float, paint: Paint) -> None:
        placed, thickness = self._placed(points), width * self._scale * self._oversampling
        self._draw.line(placed, fill=paint, width=round(thickness))
        for point in placed:
            self._draw.circle(point, max(thickness / 2 - 0.5, 0), fill=paint)

    def image(self) -> Image.Image:
        return self._image.reduce(self._oversampling)

    def sprite(self, wider: int = 0, taller: int = 0) -> Sprite:
        """The drawing, stretched if need be by repeating its middle column and row."""
        rgba = np.asarray(self.image())
        rows, columns = (np.ones(side, dtype=int) for side in rgba.shape[:2])
        rows[len(rows) // 2] += taller
        columns[len(columns) // 2] += wider
        planes = nearest(rgba[..., :3]), rgba[..., 3]
        return Sprite.from_coverage(*(p.repeat(columns, 1).repeat(rows, 0) for p in planes))


@cached_sprite
def rounded_box(
    width: int, height: int, radius: int, fill: Paint, edge: Paint | None = None, border: float = 2
) -> Sprite:
    """A rounded rectangle, with a border if `edge` is given."""
    # Only the corners are drawn; the straight parts between them are one pixel, repeated.
    across, down = (min(side, 2 * max(radius, math.ceil(border)) + 3) for side in (width, height))
    sketch, inset = Sketch(across, down), border if edge else 0
    if edge:
        sketch.shape(rounded(0, 0, across, down, radius), edge)
    sketch.shape(rounded(inset, inset, across - inset, down - inset, max(radius - inset, 0)), fill)
    return sketch.sprite(width - across, height - down)


def encoded(image: Image.Image, kind: str, **options: object) -> bytes:
    image.save(file := io.BytesIO(), kind, **options)
    return file.getvalue()
