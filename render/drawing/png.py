"""Palette indices to a PNG file, deflated by ISA-L in a quarter of the time that zlib takes."""

import struct

from isal import isal_zlib

from render.drawing.palette import Pixels, colours

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_EIGHT_BIT_PALETTE = bytes((8, 3, 0, 0, 0))


def _chunk(kind: bytes, data: bytes) -> bytes:
    checksum = isal_zlib.crc32(data, isal_zlib.crc32(kind))
    return b"".join((struct.pack(">I", len(data)), kind, data, struct.pack(">I", checksum)))


def encode_png(rows: Pixels) -> bytes:
    """Each row starts with its filter type, which is 0 for none."""
    height, width = rows[:, 1:].shape
    return b"".join(
        (
            _SIGNATURE,
            _chunk(b"IHDR", struct.pack(">II", width, height) + _EIGHT_BIT_PALETTE),
            _chunk(b"PLTE", colours().tobytes()),
            _chunk(b"IDAT", isal_zlib.compress(rows.data, level=1)),
            _chunk(b"IEND", b""),
        )
    )
