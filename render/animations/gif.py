"""Animated GIFs, encoded a frame at a time so that only two frames are ever in memory."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
from PIL import GifImagePlugin, Image

from render.drawing.palette import TRANSPARENT, Pixels, colours

_LEAVE_IN_PLACE = 1  # GIF's disposal method, by which a frame shows through the next


class Frame(NamedTuple):
    pixels: Pixels
    milliseconds: int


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
        style = {"duration": milliseconds, "transparency": TRANSPARENT, "disposal": _LEAVE_IN_PLACE}
        yield b"".join(GifImagePlugin.getdata(Image.fromarray(patch), (x, y), **style))
        after = pixels


def looping_gif(width: int, height: int, encoded_frames: Iterable[bytes]) -> bytes:
    screen = Image.new("P", (width, height))
    screen.putpalette(colours().tobytes())
    header, _ = GifImagePlugin.getheader(screen, info={"loop": 0})
    return b"".join((*header, *encoded_frames, b";"))
