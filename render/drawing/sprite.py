"""Small pictures that are drawn once, and the bounded cache that keeps them."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from threading import Lock
from typing import NamedTuple, ParamSpec

import numpy as np
from cachetools import LRUCache, cached
from numpy.typing import NDArray

from render.drawing.palette import OPAQUE, Colour, Pixels, index_of

WIDTH = 1000  # of every picture, so that a sprite can hold offsets into any of them
STRIDE = WIDTH + 1  # a canvas keeps its rows as PNG wants them, each after a filter byte
_ENTRY_BYTES = 1000  # the key and the objects around the arrays

_Arguments = ParamSpec("_Arguments")


class Rim(NamedTuple):
    """The pixels of a shape that must be blended with what is under them."""

    offsets: NDArray[np.intp]  # row * STRIDE + column
    paints: NDArray[np.int32]  # rows of the blend table


@dataclass(frozen=True, slots=True, eq=False)
class Sprite:
    """Pasted by blending a list of its pixels, which is kept as short as it can be.

    A mostly solid sprite is copied as a block, and lists the pixels that must then be mended.
    Any other lists all that show.
    """

    pixels: Pixels
    alpha: Pixels
    block: bool
    rim: Rim

    @classmethod
    def from_coverage(cls, pixels: Pixels, alpha: Pixels) -> "Sprite":
        coverage = (np.minimum(alpha, 247) + 8) // 17
        showing, unsolid = coverage > 0, coverage < OPAQUE
        block = bool(np.count_nonzero(unsolid) < np.count_nonzero(showing))
        listed = np.flatnonzero(unsolid if block else showing)
        paints = pixels.take(listed).astype(np.int32) << 4 | coverage.take(listed)
        rows, columns = np.divmod(listed, alpha.shape[1])
        return cls(pixels, alpha, block, Rim(rows * STRIDE + columns, paints << 8))

    @classmethod
    def from_mask(cls, alpha: Pixels, colour: Colour) -> "Sprite":
        return cls.from_coverage(np.full(alpha.shape, index_of(colour), dtype=np.uint8), alpha)

    def repainted(self, pixels: Pixels) -> "Sprite":
        """A block's outline around the top left corner of other pixels."""
        return replace(self, pixels=pixels[: self.height, : self.width].copy())

    @property
    def width(self) -> int:
        return int(self.pixels.shape[1])

    @property
    def height(self) -> int:
        return int(self.pixels.shape[0])

    @property
    def nbytes(self) -> int:
        return 2 * self.pixels.nbytes + sum(part.nbytes for part in self.rim) + _ENTRY_BYTES


def sprite_cache(
    most_bytes: int,
) -> Callable[[Callable[_Arguments, Sprite]], Callable[_Arguments, Sprite]]:
    """A decorator whose functions all share one allowance of memory."""
    sprites = LRUCache[object, Sprite](most_bytes, getsizeof=lambda sprite: sprite.nbytes)
    lock = Lock()
    return lambda draw: cached(sprites, lambda *args, **kw: (draw, args, *kw.items()), lock)(draw)


cached_sprite = sprite_cache(5_000_000)
