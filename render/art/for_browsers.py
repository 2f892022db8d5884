"""The pictures' art as files for a web page: the same shapes, colours and lettering."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from itertools import pairwise

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

from render.art import scenery
from render.art.penguins import sketch_badge, sketch_courtier, sketch_penguin
from render.art.suits import ink, is_hollow, sketch_suit
from render.drawing import palette
from render.drawing.canvas import Point
from render.drawing.lettering import BOLD, CAP_HEIGHT, font_of
from render.drawing.sketch import Paint, Pen, encoded
from render.drawing.sprite import WIDTH
from render.scene import SUIT_SIGNS, Deck, rank_label

_RANKS = "A23456789TJQK"
_RANK_SIDE = 112  # of each rank's square in the strip, in pixels
_INHERITED = (1, 2, 3)  # in no palette: it stands for the colour that the page's styles give
_SHORE_HEIGHT = 120
_BADGE = (-32, -107, 64, 64)


def _hex(paint: Paint) -> str:
    return "currentColor" if paint == _INHERITED else f"#{bytes(paint).hex()}"


class _SvgPen(Pen):
    """It writes whole tenths of a unit, and steps between points, which compress best."""

    def __init__(self) -> None:
        self.paths: list[str] = []

    def _path(self, points: Sequence[Point], style: str) -> None:
        tenths = [(0, 0), *((round(x * 10), round(y * 10)) for x, y in points)]
        steps = " ".join(f"{x - x0} {y - y0}" for (x0, y0), (x, y) in pairwise(tenths))
        self.paths.append(f'<path d="m{steps.replace(" -", "-")}" {style}/>')

    def shape(self, points: Sequence[Point], paint: Paint) -> None:
        self._path(points, f'fill="{_hex(paint)}"')

    def line(self, points: Sequence[Point], width: float, paint: Paint) -> None:
        self._path(points, f'fill="none" stroke="{_hex(paint)}" stroke-width="{width * 10:g}"')


def _symbol(name: str, box: tuple[int, int, int, int], draw: Callable[[Pen], None]) -> str:
    draw(pen := _SvgPen())
    view = " ".join(str(side * 10) for side in box)
    ends = 'stroke-linecap="round" stroke-linejoin="round"'
    return f'<symbol id="{name}" viewBox="{view}" {ends}>{"".join(pen.paths)}</symbol>'


def _shapes() -> str:
    square, bust, standing = (-50, -50, 100, 100), (-44, -122, 88, 86), (-70, -124, 140, 128)
    symbols = [
        _symbol(
            suit + "-hollow" * hollow,
            square,
            partial(sketch_suit, suit=suit, colour=_INHERITED, hollow=hollow),
        )
        for suit in SUIT_SIGNS
        for hollow in dict.fromkeys(is_hollow(suit, deck) for deck in Deck)
    ]
    symbols += [
        _symbol(f"court-{rank}", bust, partial(sketch_courtier, rank=rank, colour=_INHERITED))
        for rank in "JQK"
    ]
    symbols.append(_symbol("badge", _BADGE, partial(sketch_badge, ring=_INHERITED)))
    for name, scarf in (("chick", None), ("penguin", _INHERITED), ("emperor", _INHERITED)):
        dancer = partial(sketch_penguin, scarf=scarf, flippers=(90, 90), crowned=name == "emperor")
        symbols.append(_symbol(name, standing, dancer))
    return f'<svg xmlns="http://www.w3.org/2000/svg">{"".join(symbols)}</svg>'


def _emblem() -> str:
    badge = _symbol("badge", _BADGE, partial(sketch_badge, ring=palette.ICE))
    use = '<use href="#badge"/>'
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1">{badge}{use}</svg>'


def _icebergs() -> str:
    groups = []
    for x, width, height, summit in scenery.ICEBERGS:
        scenery.sketch_iceberg(pen := _SvgPen(), width, height, summit)
        corner = f"{(x - width // 2) * 10} {(_SHORE_HEIGHT - height) * 10}"
        groups.append(f'<g transform="translate({corner})">{"".join(pen.paths)}</g>')
    view = f"0 0 {WIDTH * 10} {_SHORE_HEIGHT * 10}"
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{view}">{"".join(groups)}</svg>'


def _styles() -> str:
    """The palette as variables. A card's `data-suit` and `data-rank` pick its ink and lettering."""
    named = {name: value for name, value in vars(palette).items() if name[0].isupper()}
    colours = (f"--{n.lower()}:{_hex(c)}" for n, c in named.items() if isinstance(c, tuple))
    rules = [f":root{{{';'.join(colours)}}}"]
    for deck in Deck:
        for suit in SUIT_SIGNS:
            solid, hollow = ("none", "inline") if is_hollow(suit, deck) else ("inline", "none")
            look = f"--ink:{_hex(ink(suit, deck))};--solid:{solid};--hollow:{hollow}"
            rules.append(f'[data-deck="{deck}"] [data-suit="{suit}"]{{{look}}}')
    rules += [f'[data-rank="{rank}"]{{--rank:{place}}}' for place, rank in enumerate(_RANKS)]
    return "\n".join(rules)


def _ranks() -> bytes:
    """A strip to use as a mask, at a fiftieth of the weight of the font."""
    strip = Image.new("L", (_RANK_SIDE * len(_RANKS), _RANK_SIDE))
    for place, rank in enumerate(_RANKS):
        # A Queen is smaller and higher, or the next card would hide the tail that makes it a Q.
        size, lift = (100, 4) if rank == "Q" else (108, 0)
        foot = (place + 0.5) * _RANK_SIDE, (_RANK_SIDE + size * CAP_HEIGHT) / 2 - lift
        ImageDraw.Draw(strip).text(foot, rank_label(rank), 255, font_of(size, BOLD), "ms")
    return encoded(Image.merge("LA", (Image.new("L", strip.size), strip)), "PNG", optimize=True)


def _sky() -> bytes:
    rows = np.linspace(0, 1, WIDTH // 2, dtype=np.float32)[:, None]
    sky = Image.fromarray(palette.colours()[scenery.sky(rows)]).reduce((2, 1))
    return encoded(sky.filter(ImageFilter.GaussianBlur(3)), "JPEG", quality=92)


@cache
def art_files() -> dict[str, bytes]:
    """By name."""
    texts = {"shapes.svg": _shapes(), "badge.svg": _emblem(), "icebergs.svg": _icebergs()}
    texts["colours.css"] = _styles()
    images = {"ranks.png": _ranks(), "sky.jpg": _sky()}
    return images | {name: text.encode() for name, text in texts.items()}
