"""A picture in the making, as palette indices."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw

from render.drawing.palette import OPAQUE, Colour, Pixels, blend_table, index_of
from render.drawing.png import encode_png
from render.drawing.sprite import WIDTH, Sprite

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


class Canvas:
    def __init__(self, pixels: Pixels) -> None:
        """Start from a copy of `pixels`, which are WIDTH wide."""
        self.pixels = pixels.copy()
        self.height = len(pixels)
        self._flat = self.pixels.reshape(-1)

    @classmethod
    def filled(cls, height: int, colour: Colour) -> "Canvas":
        return cls(np.full((height, WIDTH), index_of(colour), dtype=np.uint8))

    @classmethod
    def holding(cls, sprite: Sprite) -> "Canvas":
        """A canvas for drawing on a sprite, which lies in its top left corner."""
        canvas = cls(np.zeros((sprite.height, WIDTH), dtype=np.uint8))
        canvas.pixels[:, : sprite.width] = sprite.pixels
        return canvas

    def paste(self, sprite: Sprite, x: int, y: int) -> None:
        height, width = sprite.pixels.shape
        if x < 0 or y < 0 or x + width > WIDTH or y + height > self.height:
            self._paste_clipped(sprite, x, y)
            return
        np.copyto(self.pixels[y : y + height, x : x + width], sprite.pixels, where=sprite.solid)
        offsets = np.add(sprite.fringe_offsets, y * WIDTH + x, dtype=np.intp)
        self._flat[offsets] = blend_table().take(sprite.fringe_paints + self._flat.take(offsets))

    def _paste_clipped(self, sprite: Sprite, x: int, y: int) -> None:
        left, right = max(-x, 0), min(sprite.width, WIDTH - x)
        top, bottom = max(-y, 0), min(sprite.height, self.height - y)
        if left >= right or top >= bottom:
            return
        rows, columns = np.divmod(sprite.fringe_offsets, WIDTH)
        inside = (rows >= top) & (rows < bottom) & (columns >= left) & (columns < right)
        visible = Sprite(
            sprite.pixels[top:bottom, left:right],
            sprite.solid[top:bottom, left:right],
            sprite.fringe_offsets[inside] - (top * WIDTH + left),
            sprite.fringe_paints[inside],
        )
        self.paste(visible, x + left, y + top)

    def paste_rows(self, sprite: Sprite, x: int, y: int, rows: int) -> None:
        """Copy the top of a solid rectangle, which is much quicker than `paste`."""
        self.pixels[y : y + rows, x : x + sprite.width] = sprite.pixels[:rows]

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
        return encode_png(self.pixels)
