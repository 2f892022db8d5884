"""Reading pictures back, with Pillow's own decoders."""

from collections.abc import Iterator
from hashlib import sha256
from io import BytesIO

import numpy as np
from PIL import Image, ImageSequence

from render.drawing.canvas import Box
from render.drawing.palette import Colour, Pixels


def decoded(picture: bytes) -> Pixels:
    return np.asarray(Image.open(BytesIO(picture)).convert("RGB"))


def content_of(picture: bytes) -> str:
    """Equal for pictures that look the same. ISA-L does not always deflate them alike."""
    return sha256(decoded(picture).tobytes()).hexdigest()


def frames(animation: bytes) -> Iterator[tuple[Pixels, int]]:
    """Each frame as it is shown, with its milliseconds."""
    for frame in ImageSequence.Iterator(Image.open(BytesIO(animation))):
        yield np.asarray(frame.convert("RGB")), frame.info["duration"]


def within(rgb: Pixels, box: Box) -> Pixels:
    return rgb[box.y : box.bottom, box.x : box.right]


def matches(rgb: Pixels, colour: Colour) -> np.ndarray:
    return (rgb[..., 0] == colour[0]) & (rgb[..., 1] == colour[1]) & (rgb[..., 2] == colour[2])


def amount(rgb: Pixels, colour: Colour) -> int:
    return int(matches(rgb, colour).sum())


def changed_box(before: Pixels, after: Pixels) -> Box:
    rows, columns = np.nonzero((before != after).any(axis=-1))
    x, y = int(columns.min()), int(rows.min())
    return Box(x, y, int(columns.max()) + 1 - x, int(rows.max()) + 1 - y)


def encloses(outer: Box, inner: Box) -> bool:
    across = outer.x <= inner.x and inner.right <= outer.right
    return across and outer.y <= inner.y and inner.bottom <= outer.bottom
