"""The animation for a win."""

from functools import cache

from render.animations.gif import Frame, encode_frames, looping_gif
from render.art.party import draw_confetti, draw_dancers
from render.art.scenery import draw_snow, landscape
from render.art.suits import symbol
from render.board.layout import HEIGHT
from render.drawing.canvas import Box, Canvas
from render.drawing.lettering import CENTRE, MEDIUM, Style, write
from render.drawing.palette import GOLD, ICE, NIGHT, PAPER, Pixels
from render.drawing.sketch import rounded_box
from render.drawing.sprite import WIDTH
from render.scene import SUIT_SIGNS, Scene

_FRAMES = 20
_FRAME_MILLISECONDS = 80
_PLAQUE = Box(190, 90, 620, 276)
_HEADLINE_Y = 220


def draw_celebration(scene: Scene) -> bytes:
    opening, dance = _wordless()
    still = Canvas(opening)
    x, room = _PLAQUE.centre[0], _PLAQUE.width - 56
    write(still, scene.title, x, _PLAQUE.y + 46, Style(38, ICE, MEDIUM), CENTRE, room)
    write(still, scene.words.solved, x, _HEADLINE_Y, Style(120, GOLD), CENTRE, room=380)
    write(still, scene.status, x, _PLAQUE.bottom - 52, Style(54, PAPER), CENTRE, room)
    first = encode_frames([Frame(still.pixels, _FRAME_MILLISECONDS)])
    return looping_gif(WIDTH, HEIGHT, (*first, dance))


@cache
def _wordless() -> tuple[Pixels, bytes]:
    """The first frame without its words, and the other frames encoded.

    Nothing moves on the plaque, so those frames leave it alone and suit every win.
    """
    frames = (Frame(_paint(step / _FRAMES).pixels, _FRAME_MILLISECONDS) for step in range(_FRAMES))
    first = next(frames).pixels
    return first, b"".join(encode_frames(frames, after=first))


def _paint(moment: float) -> Canvas:
    canvas = Canvas(landscape(HEIGHT))
    draw_snow(canvas)
    draw_confetti(canvas, -20, moment)
    draw_dancers(canvas, moment)
    x, y, width, height = _PLAQUE
    canvas.paste(rounded_box(width, height, 30, NIGHT, GOLD, 4), x, y)
    for suit, offset in zip(SUIT_SIGNS, (-262, -214, 214, 262), strict=True):
        canvas.centre(symbol(suit, 38, ICE), WIDTH // 2 + offset, _HEADLINE_Y)
    return canvas
