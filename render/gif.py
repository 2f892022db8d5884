"""Animated GIFs, encoded a frame at a time so that only two frames are ever in memory."""

import struct
from collections.abc import Iterable, Iterator
from io import BytesIO
from typing import NamedTuple

import numpy as np
from PIL import Image

from render.palette import TRANSPARENT, Pixels, colours

_GLOBAL_PALETTE = 0xF7
_LOOP_FOREVER = b"\x21\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00"
_KEEP_FRAME_WITH_TRANSPARENCY = 0b101
_SCREEN_BYTES = 13 + 768  # the header and the palette
_DESCRIPTOR_BYTES = 10


class Frame(NamedTuple):
    pixels: Pixels
    milliseconds: int


def _compressed(pixels: Pixels) -> bytes:
    """Pillow's LZW data for the pixels, cut out of a GIF of their own."""
    image, file = Image.fromarray(pixels), BytesIO()
    image.putpalette(colours().tobytes())
    image.save(file, "GIF", optimize=False, interlace=False)
    return file.getvalue()[_SCREEN_BYTES + _DESCRIPTOR_BYTES : -1]


def _changes(before: Pixels, after: Pixels) -> tuple[int, int, Pixels]:
    """The corner and pixels of the smallest patch that turns one frame into the next."""
    changed = before != after
    rows, columns = np.flatnonzero(changed.any(axis=1)), np.flatnonzero(changed.any(axis=0))
    if not rows.size:
        return 0, 0, after[:1, :1]
    area = np.s_[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
    patch = np.full_like(after[area], TRANSPARENT)
    np.copyto(patch, after[area], where=changed[area])
    return int(columns[0]), int(rows[0]), patch


def encode_frames(frames: Iterable[Frame], after: Pixels | None = None) -> Iterator[bytes]:
    """Each frame as its changes from the one before; the first, as changes from `after`."""
    for pixels, milliseconds in frames:
        x, y, patch = (0, 0, pixels) if after is None else _changes(after, pixels)
        timing = struct.pack("<BHB", _KEEP_FRAME_WITH_TRANSPARENCY, milliseconds // 10, TRANSPARENT)
        place = struct.pack("<4HB", x, y, patch.shape[1], patch.shape[0], 0)
        yield b"\x21\xf9\x04" + timing + b"\x00\x2c" + place + _compressed(patch)
        after = pixels


def looping_gif(width: int, height: int, encoded_frames: Iterable[bytes]) -> bytes:
    screen = b"GIF89a" + struct.pack("<HHBBB", width, height, _GLOBAL_PALETTE, 0, 0)
    return b"".join((screen, colours().tobytes(), _LOOP_FOREVER, *encoded_frames, b";"))
