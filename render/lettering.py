"""Words on a picture. Text is placed by the middle of its capitals."""

import re
from functools import lru_cache
from typing import Literal, NamedTuple

import fontpkg_roboto_condensed
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from render.canvas import Canvas
from render.palette import Colour
from render.sprite import WIDTH, Sprite, cached

MEDIUM, BOLD = 500, 700
CAP_HEIGHT = 0.711  # of the font's size

_BEARING = 3  # room for glyphs that overhang their advance
_ELLIPSIS = "…"
# Words and pairs of digits, which recur far more often than whole lines and deal numbers do.
_PIECES = re.compile(r"\d\d?|[^\d ]+| ")


class Style(NamedTuple):
    size: int
    colour: Colour
    weight: int = BOLD


@lru_cache(maxsize=12)
def _font(size: int, weight: int) -> ImageFont.FreeTypeFont:
    path = fontpkg_roboto_condensed.ROOT / "files" / "RobotoCondensed[wght].ttf"
    # The basic layout is on every installation, so pictures are the same everywhere.
    font = ImageFont.truetype(path, size, layout_engine=ImageFont.Layout.BASIC)
    font.set_variation_by_axes([weight])
    return font


@lru_cache(maxsize=2048)
def _advance(word: str, size: int, weight: int) -> int:
    return round(_font(size, weight).getlength(word))


@cached
def word_sprite(word: str, style: Style) -> Sprite:
    """A word with the middle of its capitals at the middle of the sprite."""
    width = min(_advance(word, style.size, style.weight) + 2 * _BEARING, WIDTH)
    font, drop = _font(style.size, style.weight), round(style.size * CAP_HEIGHT / 2)
    _, top, _, bottom = font.getbbox(word, anchor="ls")
    middle = int(max(-top - drop, bottom + drop, 1))
    mask, baseline = Image.new("L", (width, 2 * middle)), middle + drop
    ImageDraw.Draw(mask).text((_BEARING, baseline), word, fill=255, font=font, anchor="ls")
    return Sprite.from_mask(np.asarray(mask), style.colour)


def measure(text: str, style: Style) -> int:
    return sum(_advance(piece, style.size, style.weight) for piece in _PIECES.findall(text))


def write(
    canvas: Canvas,
    text: str,
    x: int,
    y: int,
    style: Style,
    align: Literal["left", "centre", "right"] = "left",
) -> int:
    """Write a line and return the x at which it ends."""
    if align != "left":
        x -= measure(text, style) // (2 if align == "centre" else 1)
    for piece in _PIECES.findall(text):
        if piece != " ":
            sprite = word_sprite(piece, style)
            canvas.paste(sprite, x - _BEARING, y - sprite.height // 2)
        x += _advance(piece, style.size, style.weight)
    return x


def shortened(text: str, style: Style, width: int) -> str:
    if measure(text, style) <= width:
        return text
    text = text[: width // 4]
    while text and measure(text + _ELLIPSIS, style) > width:
        text = text[:-1]
    return text.rstrip() + _ELLIPSIS


def fitted(text: str, style: Style, width: int, smallest: int = 28) -> tuple[str, Style]:
    """The text made smaller, and as a last resort shorter, until it fits."""
    while style.size > smallest and measure(text, style) > width:
        style = style._replace(size=style.size - 2)
    return shortened(text, style, width), style


def wrapped(text: str, style: Style, width: int) -> list[str]:
    lines: list[str] = []
    for word in text.split():
        if lines and measure(f"{lines[-1]} {word}", style) <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(shortened(word, style, width))
    return lines
