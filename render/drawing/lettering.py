"""Words on a picture. Text is placed by the middle of its capitals."""

import re
from functools import lru_cache
from itertools import chain, cycle
from typing import NamedTuple

import fontpkg_roboto_condensed
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from render.drawing.canvas import Canvas
from render.drawing.palette import Colour
from render.drawing.sprite import WIDTH, Sprite, cached_sprite

MEDIUM, BOLD = 500, 700
LEFT, CENTRE, RIGHT = 0, 0.5, 1  # how much of a line lies before its x
CAP_HEIGHT = 0.711  # of the font's size

_BEARING = 3  # room for glyphs that overhang their advance
_SHRINKINGS = (0.94, 0.88, 0.8, 0.72, 0.64, 0.56, 0.48)
# Words and pairs of digits, which recur far more often than whole lines and deal numbers do.
_PIECES = re.compile(r"\d\d?|[^\d ]+| ")


class Style(NamedTuple):
    size: int
    colour: Colour
    weight: int = BOLD
    stress: "Style | None" = None  # for what stands between asterisks

    def scaled(self, factor: float) -> "Style":
        stress = self.stress and self.stress.scaled(factor)
        return self._replace(size=round(self.size * factor), stress=stress)


@lru_cache(maxsize=24)
def font_of(size: int, weight: int) -> ImageFont.FreeTypeFont:
    path = fontpkg_roboto_condensed.ROOT / "files" / "RobotoCondensed[wght].ttf"
    # The basic layout is on every installation, so pictures are the same everywhere.
    font = ImageFont.truetype(path, size, layout_engine=ImageFont.Layout.BASIC)
    font.set_variation_by_axes([weight])
    return font


@lru_cache(maxsize=2048)
def _advance(word: str, size: int, weight: int) -> int:
    return round(font_of(size, weight).getlength(word))


@cached_sprite
def word_sprite(word: str, style: Style) -> Sprite:
    """A word with the middle of its capitals at the middle of the sprite."""
    width = min(_advance(word, style.size, style.weight) + 2 * _BEARING, WIDTH)
    font, drop = font_of(style.size, style.weight), round(style.size * CAP_HEIGHT / 2)
    _, top, _, bottom = font.getbbox(word, anchor="ls")
    middle = int(max(-top - drop, bottom + drop, 1))
    mask, baseline = Image.new("L", (width, 2 * middle)), middle + drop
    ImageDraw.Draw(mask).text((_BEARING, baseline), word, fill=255, font=font, anchor="ls")
    return Sprite.from_mask(np.asarray(mask), style.colour)


def _pieces(text: str, style: Style) -> list[tuple[str, Style]]:
    runs = zip(text.split("*"), cycle((style, style.stress))) if style.stress else [(text, style)]
    return [(piece, look) for run, look in runs for piece in _PIECES.findall(run)]


def measure(text: str, style: Style) -> int:
    return sum(_advance(piece, look.size, look.weight) for piece, look in _pieces(text, style))


def _fitted(text: str, style: Style, room: int) -> tuple[str, Style]:
    """The text made smaller, until it fits or, if no size is small enough, cut short."""
    for smaller in chain([style], map(style.scaled, _SHRINKINGS)):
        if measure(text, smaller) <= room:
            return text, smaller
    text = text[: room // 4]
    while text and measure(f"{text}…", style) > room:
        text = text[:-1]
    return f"{text.rstrip()}…", style


@lru_cache(maxsize=512)
def _typeset(text: str, style: Style, room: int) -> tuple[int, list[tuple[Sprite, int, int]]]:
    """A line's width, and its words with their offsets."""
    pieces = _pieces(*_fitted(text, style, room))
    largest = max((look.size for _, look in pieces), default=0)
    x, words = 0, []
    for piece, look in pieces:
        if piece != " ":
            sprite, drop = word_sprite(piece, look), round((largest - look.size) * CAP_HEIGHT / 2)
            words.append((sprite, x - _BEARING, drop - sprite.height // 2))
        x += _advance(piece, look.size, look.weight)
    return x, words


def write(
    canvas: Canvas, text: str, x: int, y: int, style: Style, align: float = LEFT, room: int = WIDTH
) -> int:
    """Write a line, fitted to its room and on one baseline, and return its width."""
    width, words = _typeset(text, style, room)
    left = x - int(width * align)
    for sprite, across, down in words:
        canvas.paste(sprite, left + across, y + down)
    return width


def wrapped(text: str, style: Style, width: int) -> list[str]:
    lines: list[str] = []
    for word in text.split():
        if lines and measure(f"{lines[-1]} {word}", style) <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines
