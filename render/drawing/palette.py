"""The one palette that every picture shares, and how to blend without leaving it.

Pictures are composed as palette indices, which encode many times faster than RGB. The palette
holds a ramp between each pair of colours that meet, so edges can still be antialiased.
"""

from functools import cache
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from PIL import Image

Colour = tuple[int, int, int]
Pixels = NDArray[np.uint8]

# Channels are multiples of 4, which the nearest-colour table tells apart exactly.
NIGHT: Colour = (8, 20, 48)
DUSK: Colour = (16, 48, 88)
TEAL: Colour = (20, 96, 120)
AURORA: Colour = (52, 184, 156)
SEA: Colour = (12, 40, 76)
STEEL: Colour = (64, 116, 164)
ICE: Colour = (168, 212, 240)
SNOW: Colour = (228, 240, 252)
PAPER: Colour = (252, 252, 252)
SLATE: Colour = (120, 136, 160)
BLACK: Colour = (20, 24, 36)
RED: Colour = (208, 8, 32)
SCARLET: Colour = (240, 56, 16)
ORANGE: Colour = (232, 112, 0)
GREEN: Colour = (0, 132, 76)
BLUE: Colour = (0, 96, 212)
NAVY: Colour = (16, 60, 152)
GOLD: Colour = (252, 200, 56)
CREAM: Colour = (252, 236, 160)
PINK: Colour = (252, 64, 176)
MINT: Colour = (96, 228, 168)
CORAL: Colour = (252, 104, 96)
WINE: Colour = (68, 28, 56)
PLUM: Colour = (104, 40, 68)

SKY_SHADES = 37  # the palette starts with the sky, darkest first
TRANSPARENT = 255  # kept free for animations
OPAQUE = 15  # coverage runs from 0 to this

_INKS = (BLACK, RED, SCARLET, ORANGE, NAVY)
_RAMPS = (
    *((start, end, 12) for start, end in pairwise((NIGHT, DUSK, TEAL, AURORA))),
    *((PAPER, ink, 8) for ink in _INKS),
    *((CREAM, ink, 5) for ink in _INKS),
    (NIGHT, PAPER, 12),
    (SEA, STEEL, 8),
    (STEEL, ICE, 8),
    (ICE, SNOW, 4),
    (DUSK, ICE, 7),
    (TEAL, SNOW, 7),
    (PAPER, SLATE, 4),
    *((DUSK, light, 6) for light in (GOLD, PINK, MINT, CORAL)),
    *((PAPER, light, 4) for light in (GOLD, PINK, CREAM)),
    *((BLACK, light, 4) for light in (GOLD, ORANGE, RED, GREEN, BLUE, PINK)),
    *((PAPER, scarf, 4) for scarf in (GREEN, BLUE)),
    (NAVY, GOLD, 4),
    (GOLD, ORANGE, 3),
    (TEAL, GOLD, 4),
    (TEAL, PINK, 4),
    *((ink, PINK, 3) for ink in (ORANGE, RED, NAVY, CREAM, ICE, STEEL)),
    (SNOW, DUSK, 7),
    (NIGHT, GOLD, 4),
    (CREAM, (188, 176, 120), 2),
    (WINE, PLUM, 2),
    (PLUM, CORAL, 3),
    (PLUM, PAPER, 4),
)


@cache
def colours() -> Pixels:
    """256 rows of red, green and blue."""
    shades = (
        tuple(round(a + (b - a) * step / steps) for a, b in zip(start, end, strict=True))
        for start, end, steps in _RAMPS
        for step in range(steps + 1)
    )
    distinct = list(dict.fromkeys(shades))
    return np.array(distinct + [NIGHT] * (256 - len(distinct)), dtype=np.uint8)


@cache
def _nearest_table() -> Pixels:
    levels = np.arange(0, 256, 4, dtype=np.uint8)
    cube = np.stack(np.meshgrid(levels, levels, levels, indexing="ij"), axis=-1)
    target = Image.new("P", (1, 1))
    target.putpalette(colours()[:TRANSPARENT].tobytes())
    matched = Image.fromarray(cube.reshape(512, 512, 3)).quantize(
        palette=target, dither=Image.Dither.NONE
    )
    return np.asarray(matched).reshape(64, 64, 64)


def nearest(rgb: Pixels) -> Pixels:
    """The palette index closest to each colour along the last axis."""
    cell = (np.minimum(rgb, 253) + 2) >> 2
    indices: Pixels = _nearest_table()[cell[..., 0], cell[..., 1], cell[..., 2]]
    return indices


def index_of(colour: Colour) -> int:
    return int(_nearest_table()[colour[0] >> 2, colour[1] >> 2, colour[2] >> 2])


@cache
def blend_table() -> Pixels:
    """At ``paint << 12 | coverage << 8 | under``, the index that the pixel becomes."""
    rgb = colours().astype(np.uint16)
    table = np.empty((256, OPAQUE + 1, 256), dtype=np.uint8)
    table[:, 0] = np.arange(256)
    table[:, OPAQUE] = np.arange(256)[:, None] % TRANSPARENT
    for coverage in range(1, OPAQUE):
        mixed = (rgb[:, None] * coverage + rgb[None, :] * (OPAQUE - coverage)) // OPAQUE
        table[:, coverage] = nearest(mixed.astype(np.uint8))
    return table.reshape(-1)
