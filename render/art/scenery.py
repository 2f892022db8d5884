"""The Antarctic night behind every picture, and the heading above it."""

import random
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from render.art.penguins import face_badge, penguin
from render.drawing import palette
from render.drawing.canvas import Box, Canvas
from render.drawing.lettering import MEDIUM, RIGHT, Style, write
from render.drawing.palette import BLUE, ICE, PAPER, RED, SEA, SNOW, STEEL, TEAL, Pixels
from render.drawing.sketch import Pen, Sketch, rounded_box
from render.drawing.sprite import WIDTH, Sprite

MARGIN = 18
SNOW_DEPTH = 50
HEADING_Y = 32

DRIFT = 6  # how far the snow's crest rises above its depth
_SEA_DEPTH = 104
_SKY_GRAIN = 3  # rows that are alike, which no eye notices and which deflate much faster
ICEBERGS = ((110, 230, 96, 0.42), (270, 110, 40, 0.36), (610, 90, 30, 0.44), (850, 260, 112, 0.38))


def sky(y: NDArray[np.float32]) -> Pixels:
    """The rows at these fractions of the picture's height."""
    x = np.arange(WIDTH, dtype=np.float32) / WIDTH
    light = np.repeat(0.04 + 0.42 * y**1.6, WIDTH, axis=1)
    for level, slope, wave, phase, strength in ((0.66, -0.2, 8, 0.4, 0.62), (0.3, 0.16, 6, 2, 0.2)):
        hem = level + slope * x + 0.05 * np.sin(wave * x + phase) + 0.014 * np.sin(23 * x)
        rays = 0.82 + 0.1 * np.sin(47 * x + 3 * np.sin(13 * x)) + 0.08 * np.sin(9 * x + phase)
        # A curtain has a sharp lower hem and fades slowly upwards.
        above = hem - y
        light += strength * rays * np.exp(np.minimum(above * 45, above * -8))
    return (np.clip(light, 0, 1) * (palette.SKY_SHADES - 1)).astype(np.uint8)


def sketch_iceberg(sketch: Pen, width: int, height: int, summit: float) -> None:
    peak, foot = (summit * width, 0), ((summit + 0.1) * width, height)
    shoulder, ledge = (0.78 * width, 0.42 * height), (0.17 * width, 0.5 * height)
    notch, ridge = ((summit + 0.22) * width, 0.52 * height), (0.26 * width, 0.44 * height)
    spine = ((summit - 0.04) * width, 0.48 * height)
    sketch.shape([(0, height), ledge, ridge, peak, notch, shoulder, (width, height)], STEEL)
    sketch.shape([(0, height), ledge, ridge, peak, spine, foot], ICE)
    sketch.shape([ridge, peak, spine, (0.3 * width, 0.62 * height)], SNOW)
    sketch.shape([shoulder, notch, (0.74 * width, 0.8 * height)], ICE)


def _iceberg(width: int, height: int, summit: float) -> Sprite:
    sketch_iceberg(sketch := Sketch(width, height), width, height, summit)
    return sketch.sprite()


@lru_cache(maxsize=2)
def landscape(height: int) -> Pixels:
    """Sky, sea and icebergs. The snow goes on last, in front of whatever stands in it."""
    rows = np.linspace(0, 1, height // _SKY_GRAIN + 1, dtype=np.float32)[:, None]
    shades = np.vstack([sky(band) for band in np.array_split(rows, 8)])
    canvas = Canvas(shades.repeat(_SKY_GRAIN, axis=0)[:height])
    horizon = height - _SEA_DEPTH
    scatter, stars = random.Random(1), [rounded_box(d, d, d // 2, (*ICE, 190)) for d in (2, 3, 4)]
    for _ in range(60):
        star = scatter.choice(stars)
        canvas.paste(star, scatter.randrange(WIDTH), scatter.randrange(240, horizon))
    canvas.fill(Box(0, horizon, WIDTH, _SEA_DEPTH), SEA)
    for _ in range(26):
        x, y = scatter.randrange(WIDTH), scatter.randrange(horizon + 4, height - SNOW_DEPTH)
        canvas.fill(Box(x, y, scatter.randrange(20, 80), 2), TEAL)
    for x, width, tall, summit in ICEBERGS:
        canvas.stand(_iceberg(width, tall, summit), x, horizon + 8)
        for row in range(3):
            reach = width * (4 - row) // 9
            canvas.fill(Box(x - reach, horizon + 11 + 7 * row, 2 * reach, 3), STEEL, 9 - 2 * row)
    return canvas.pixels


def night_sky(height: int) -> Canvas:
    """A plain sky, for charts."""
    shades = np.linspace(1, palette.SKY_SHADES // 3, height).astype(np.uint8)
    return Canvas(np.repeat(shades[:, None], WIDTH, axis=1))


@cache
def _crest() -> Sprite:
    """A drift of snow, in front of one of ice."""
    x, y = np.arange(WIDTH), np.arange(2 * DRIFT)[:, None]
    ice, snow = (
        (np.clip(y - level - 2 * np.sin(x / 53 + phase) - np.sin(x / 21 + phase), 0, 1) * 255)
        for level, phase in ((3, 2), (8, 0))
    )
    canvas = Canvas.filled(2 * DRIFT, ICE)
    canvas.paste(Sprite.from_mask(snow.astype(np.uint8), SNOW), 0, 0)
    return Sprite.from_coverage(canvas.pixels, np.maximum(ice, snow).astype(np.uint8))


def draw_snow(canvas: Canvas) -> None:
    top = canvas.height - SNOW_DEPTH
    canvas.paste(_crest(), 0, top - DRIFT)
    canvas.pixels[top + DRIFT :] = palette.index_of(SNOW)


@cache
def onlookers() -> Pixels:
    """A family on a patch of snow, which fits below the crest."""
    canvas = Canvas.filled(SNOW_DEPTH - DRIFT, SNOW)
    canvas.stand(penguin(42, BLUE, (0, 0), tilt=4), 30, canvas.height + 1)
    canvas.stand(penguin(28, None, (50, 50)), 66, canvas.height + 1)
    canvas.stand(penguin(43, RED, (0, 110), tilt=-4), 102, canvas.height + 1)
    return canvas.cut(Box(0, 0, 144, canvas.height))


def draw_heading(canvas: Canvas, title: str, status: str = "") -> None:
    draw_emblem(canvas)
    write_heading(canvas, title, status)


def draw_emblem(canvas: Canvas) -> None:
    canvas.centre(face_badge(42, ICE), MARGIN + 21, HEADING_Y)


def write_heading(canvas: Canvas, title: str, status: str) -> None:
    left, right = MARGIN + 52, WIDTH - MARGIN
    room = right - left
    taken = write(canvas, status, right, HEADING_Y, Style(32, ICE, MEDIUM), RIGHT, room // 2)
    write(canvas, title, left, HEADING_Y, Style(36, PAPER), room=room - taken - 24)
