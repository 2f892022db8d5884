"""The animation for a win."""

from functools import cache

from render.canvas import Box, Canvas
from render.gif import Frame, encode_frames, looping_gif
from render.lettering import MEDIUM, Style, fitted, write
from render.palette import GOLD, ICE, NIGHT, PAPER, Pixels
from render.party import HEADLINE, draw_confetti, draw_dancers
from render.scene import Scene
from render.scenery import SNOW_DEPTH, draw_snow, landscape
from render.sketch import plate
from render.sprite import WIDTH
from render.suits import SUITS, symbol

_HEIGHT = 640
_FRAMES = 20
_FRAME_MILLISECONDS = 80
_PLAQUE = Box(190, 40, 620, 276)


def draw_celebration(scene: Scene) -> bytes:
    opening, dance = _wordless()
    still = Canvas(opening)
    x, room = _PLAQUE.centre[0], _PLAQUE.width - 56
    for text, y, largest in (
        (scene.title, _PLAQUE.y + 46, Style(38, ICE, MEDIUM)),
        (scene.status, _PLAQUE.bottom - 52, Style(54, PAPER)),
    ):
        line, style = fitted(text, largest, room)
        write(still, line, x, y, style, "centre")
    first = encode_frames([Frame(still.pixels, _FRAME_MILLISECONDS)])
    return looping_gif(WIDTH, _HEIGHT, (*first, dance))


@cache
def _wordless() -> tuple[Pixels, bytes]:
    """The first frame without its words, and the other frames encoded.

    Nothing moves on the plaque, so those frames leave it alone and suit every win.
    """
    first = _paint(0).pixels
    later = (
        Frame(_paint(step / _FRAMES).pixels, _FRAME_MILLISECONDS) for step in range(1, _FRAMES)
    )
    return first, b"".join(encode_frames(later, after=first))


def _paint(moment: float) -> Canvas:
    canvas = landscape(_HEIGHT)
    draw_snow(canvas, _HEIGHT - SNOW_DEPTH)
    draw_confetti(canvas, -20, moment)
    draw_dancers(canvas, moment)
    canvas.paste(plate(_PLAQUE.width, _PLAQUE.height, 30, NIGHT, GOLD, 4), _PLAQUE.x, _PLAQUE.y)
    x, y = _PLAQUE.centre[0], _PLAQUE.centre[1] - 8
    write(canvas, HEADLINE, x, y, Style(120, GOLD), "centre")
    for suit, offset in zip(SUITS, (-262, -214, 214, 262), strict=True):
        canvas.centre(symbol(suit, 38, ICE), x + offset, y)
    return canvas
