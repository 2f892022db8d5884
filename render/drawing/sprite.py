"""Small pictures that are drawn once, and the bounded caches that keep them."""

from collections.abc import Callable
from dataclasses import dataclass
from threading import Lock
from typing import ParamSpec

import numpy as np
from cachetools import LRUCache, cached
from numpy.typing import NDArray

from render.drawing.palette import OPAQUE, Colour, Pixels, index_of

WIDTH = 1000  # of every picture, so that a sprite can hold offsets into any of them
_ENTRY_BYTES = 1000  # the key and the objects around the arrays

_Arguments = ParamSpec("_Arguments")


@dataclass(frozen=True, slots=True, eq=False)
class Sprite:
    """Solid pixels, which are copied, and a fringe of translucent ones, which are blended."""

    pixels: Pixels
    solid: NDArray[np.bool_]
    fringe_offsets: NDArray[np.int32]  # row * WIDTH + column, ascending
    fringe_paints: NDArray[np.int32]  # rows of the blend table

    @classmethod
    def from_coverage(cls, pixels: Pixels, alpha: Pixels) -> "Sprite":
        coverage = (np.minimum(alpha, 247) + 8) // 17
        fringe = np.flatnonzero((coverage > 0) & (coverage < OPAQUE))
        rows, columns = np.divmod(fringe, alpha.shape[1])
        paints = pixels[rows, columns].astype(np.int32) << 4 | coverage[rows, columns]
        offsets = (rows * WIDTH + columns).astype(np.int32)
        return cls(pixels, coverage == OPAQUE, offsets, paints << 8)

    @classmethod
    def from_mask(cls, alpha: Pixels, colour: Colour) -> "Sprite":
        return cls.from_coverage(np.full(alpha.shape, index_of(colour), dtype=np.uint8), alpha)

    @classmethod
    def rectangle(cls, pixels: Pixels) -> "Sprite":
        no_fringe = np.empty(0, dtype=np.int32)
        return cls(pixels, np.broadcast_to(True, pixels.shape), no_fringe, no_fringe)

    def repainted(self, pixels: Pixels) -> "Sprite":
        """The same outline around the top left corner of other pixels."""
        inside = pixels[: self.height, : self.width].copy()
        return Sprite(inside, self.solid.view(), self.fringe_offsets, self.fringe_paints)

    @property
    def width(self) -> int:
        return int(self.pixels.shape[1])

    @property
    def height(self) -> int:
        return int(self.pixels.shape[0])

    @property
    def nbytes(self) -> int:
        """The memory that the sprite holds, leaving out a mask that it shares."""
        mask_bytes = self.solid.size if self.solid.flags.owndata else 0
        return self.pixels.size + mask_bytes + 2 * self.fringe_offsets.nbytes + _ENTRY_BYTES


def sprite_cache(
    most_bytes: int,
) -> Callable[[Callable[_Arguments, Sprite]], Callable[_Arguments, Sprite]]:
    """A decorator whose functions all share one allowance of memory."""
    sprites = LRUCache[object, Sprite](most_bytes, getsizeof=lambda sprite: sprite.nbytes)
    lock = Lock()
    return lambda draw: cached(sprites, lambda *args, **kw: (draw, args, *kw.items()), lock)(draw)


# Two caches, so that the many cards, which are quick to compose, never push out their parts.
cached_part = sprite_cache(3_500_000)
cached_whole = sprite_cache(10_000_000)
