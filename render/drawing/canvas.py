"""A picture that is being drawn, as palette indices."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from render.drawing.palette import OPAQUE, Colour, Pixels, blend_table, index_of
from render.drawing.png import encode_png
from render.drawing.sprite import STRIDE, WIDTH, Rim, Sprite

Point = tuple[float, float]
_OVERSAMPLING = 3


class Box(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    @property
    def right(self) -> int:
        return self.x + self.width

    @property
    def bottom(self) -> int:
        return self.y + self.height

    @property
    def centre(self) -> tuple[int, int]:
        return self.x + self.width // 2, self.y + self.height // 2

    def grown(self, margin: int) -> "Box":
        x, y, width, height = self
        return Box(x - margin, y - margin, width + 2 * margin, height + 2 * margin)


class Dots(NamedTuple):
    offsets: NDArray[np.intp]  # from the picture's first pixel
    colours: Pixels


class Stack(NamedTuple):
    """Patches that fill a box, one below another, and the dots that go over them."""

    box: Box
    patches: Sequence[Pixels]
    dots: Dots


class Canvas:
    def __init__(self, start: "Pixels | Canvas", height: int | None = None) -> None:
        """Start from a copy of pixels that are WIDTH wide or, in half the time, of a canvas."""
        if isinstance(start, Canvas):
            self._rows: Pixels = start._rows[:height].copy()
        else:
            self._rows = np.insert(start[:height], 0, 0, axis=1)
        self.height = len(self._rows)
        self._flat, self.pixels = self._rows.reshape(-1)[1:], self._rows[:, 1:]

    @classmethod
    def filled(cls, height: int, colour: Colour) -> "Canvas":
        return cls(np.full((height, WIDTH), index_of(colour), dtype=np.uint8))

    @classmethod
    def holding(cls, sprite: Sprite) -> "Canvas":
        """A canvas for drawing on a sprite, which lies in its top left corner."""
        canvas = cls(np.zeros((sprite.height, WIDTH), dtype=np.uint8))
        canvas.put(sprite.pixels, 0, 0)
        return canvas

    def paste(self, sprite: Sprite, x: int, y: int) -> None:
        height, width = sprite.pixels.shape
        if x < 0 or y < 0 or x + width > WIDTH or y + height > self.height:
            self._paste_clipped(sprite, x, y)
            return
        under, (offsets, paints) = self._flat[y * STRIDE + x :], sprite.rim
        blended = blend_table().take(paints + under.take(offsets))
        if sprite.block:
            self.pixels[y : y + height, x : x + width] = sprite.pixels
        under[offsets] = blended

    def blended(self, rim: Rim, x: int, y: int) -> Dots:
        """What a rim would make of the canvas as it is now."""
        offsets = rim.offsets + y * STRIDE + x
        return Dots(offsets, blend_table().take(rim.paints + self._flat.take(offsets)))

    def lay(self, stacks: Iterable[Stack]) -> None:
        """All must lie wholly on the canvas."""
        for (x, y, width, height), patches, (offsets, colours) in stacks:
            np.concatenate(patches, out=self.pixels[y : y + height, x : x + width])
            self._flat[offsets] = colours

    def _paste_clipped(self, sprite: Sprite, x: int, y: int) -> None:
        inside = np.s_[max(-y, 0) : max(self.height - y, 0), max(-x, 0) : max(WIDTH - x, 0)]
        if sprite.pixels[inside].size:
            visible = Sprite.from_coverage(sprite.pixels[inside], sprite.alpha[inside])
            self.paste(visible, max(x, 0), max(y, 0))

    def put(self, patch: Pixels, x: int, y: int) -> None:
        """Copy a solid rectangle, which may run off the bottom or the right."""
        height, width = patch.shape
        self.pixels[y : y + height, x : x + width] = patch[: self.height - y, : WIDTH - x]

    def cut(self, box: Box) -> Pixels:
        return self.pixels[box.y : box.bottom, box.x : box.right].copy()

    def centre(self, sprite: Sprite, x: float, y: float) -> None:
        self.paste(sprite, round(x - sprite.width / 2), round(y - sprite.height / 2))

    def stand(self, sprite: Sprite, x: float, ground: float) -> None:
        self.paste(sprite, round(x - sprite.width / 2), round(ground - sprite.height))

    def fill(self, box: Box, colour: Colour, coverage: int = OPAQUE) -> None:
        region = self.pixels[max(box.y, 0) : box.bottom, max(box.x, 0) : box.right]
        row = index_of(colour) << 12 | coverage << 8
        region[:] = blend_table()[row : row + 256][region]

    def stroke(self, points: Sequence[Point], width: int, colour: Colour, alpha: int = 255) -> None:
        """An antialiased line, drawn large and reduced."""
        corner = np.min(points, axis=0).astype(int) - width
        path = (np.array(points) - corner) * _OVERSAMPLING
        mask = Image.new("L", tuple(path.max(axis=0).astype(int) + width * _OVERSAMPLING))
        ImageDraw.Draw(mask).line(path.ravel().tolist(), alpha, width * _OVERSAMPLING, "curve")
        self.paste(Sprite.from_mask(np.asarray(mask.reduce(_OVERSAMPLING)), colour), *corner)

    def png(self) -> bytes:
        return encode_png(self._rows)
