"""Palette indices to a PNG file, faster than with Pillow's general encoder."""

import struct
import zlib

import numpy as np

from render.palette import Pixels, colours

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_EIGHT_BIT_PALETTE = bytes((8, 3, 0, 0, 0))
_UNFILTERED, _LESS_ROW_ABOVE = 0, 2
_TALL = 800  # filtering saves an eighth and takes a tenth longer, which only tall pictures need


def _chunk(kind: bytes, data: bytes) -> bytes:
    checksum = zlib.crc32(data, zlib.crc32(kind))
    return b"".join((struct.pack(">I", len(data)), kind, data, struct.pack(">I", checksum)))


def encode_png(pixels: Pixels) -> bytes:
    height, width = pixels.shape
    rows = np.empty((height, width + 1), dtype=np.uint8)
    rows[:, 0] = _UNFILTERED
    rows[:, 1:] = pixels
    if height > _TALL:
        rows[1:, 0] = _LESS_ROW_ABOVE
        rows[1:, 1:] -= pixels[:-1]
    # Flat colours come in runs, and searching for longer matches costs more than it saves.
    deflater = zlib.compressobj(level=1, memLevel=7, strategy=zlib.Z_RLE)
    return b"".join(
        (
            _SIGNATURE,
            _chunk(b"IHDR", struct.pack(">II", width, height) + _EIGHT_BIT_PALETTE),
            _chunk(b"PLTE", colours().tobytes()),
            _chunk(b"IDAT", deflater.compress(rows.data) + deflater.flush()),
            _chunk(b"IEND", b""),
        )
    )
