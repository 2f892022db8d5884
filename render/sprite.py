"""Small pictures that are drawn once, and the bounded cache that keeps them."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import wraps
from threading import Lock
from typing import ParamSpec

import numpy as np
from numpy.typing import NDArray

from render.palette import OPAQUE, Colour, Pixels, index_of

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


class SpriteCache:
    """Forgets the least recently used sprites beyond a number of bytes. Thread-safe."""

    def __init__(self, limit: int) -> None:
        self.limit = limit
        self.nbytes = 0
        self._sprites: OrderedDict[Hashable, Sprite] = OrderedDict()
        self._lock = Lock()

    def __call__(self, draw: Callable[_Arguments, Sprite]) -> Callable[_Arguments, Sprite]:
        @wraps(draw)
        def recall(*args: _Arguments.args, **kwargs: _Arguments.kwargs) -> Sprite:
            key = (draw, args, *kwargs.items())
            with self._lock:
                if (sprite := self._sprites.get(key)) is not None:
                    self._sprites.move_to_end(key)
                    return sprite
            return self._keep(key, draw(*args, **kwargs))

        return recall

    def _keep(self, key: Hashable, sprite: Sprite) -> Sprite:
        with self._lock:
            if key not in self._sprites:
                self._sprites[key] = sprite
                self.nbytes += sprite.nbytes
            while self.nbytes > self.limit:
                self.nbytes -= self._sprites.popitem(last=False)[1].nbytes
        return sprite


# Two caches, so that the many cards, which are quick to compose, never push out their parts.
cached = SpriteCache(3_500_000)
composed = SpriteCache(10_000_000)
