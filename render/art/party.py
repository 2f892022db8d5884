"""Dancing penguins and confetti, at any moment of a loop."""

import math
import random

from render.art.cards import Face, draw_card
from render.art.penguins import penguin
from render.art.suits import symbol
from render.drawing.canvas import Canvas
from render.drawing.palette import BLUE, CORAL, GOLD, GREEN, ICE, MINT, ORANGE, PAPER, PINK, RED
from render.drawing.sketch import Paint, Sketch, rounded
from render.drawing.sprite import WIDTH, Sprite, cached_sprite
from render.scene import SUIT_SIGNS, Scene

_PIECES = 54
_FALL = 170
_TROPHY = Face(110, 139, 48)
_COLOURS = (GOLD, PINK, MINT, ICE, CORAL, PAPER)
_SCARVES = (None, GREEN, BLUE, RED, ORANGE, PINK, None)  # from the left; chicks have none
_PLACES = ((0, 200), (160, 150), (292, 128), (400, 84))  # distance from the middle, and height


@cached_sprite
def _streamer(colour: Paint, tilt: int) -> Sprite:
    sketch = Sketch(22, 22, origin=(11, 11), tilt=tilt)
    sketch.shape(rounded(-9, -4, 9, 4, 2), colour)
    return sketch.sprite()


def draw_confetti(canvas: Canvas, top: int, moment: float = 0) -> None:
    """Each piece twinkles in, falls a short way and twinkles out, so a short loop joins up."""
    scatter = random.Random(7)
    for piece in range(_PIECES):
        x = (piece + scatter.random()) * WIDTH / _PIECES
        y = top + (piece * 0.618 % 1) * (canvas.height - 300 - top)
        age = (moment + scatter.random()) % 1
        colour, sway = _COLOURS[piece % len(_COLOURS)], math.sin(math.tau * age + piece)
        if age < 0.07 or age > 0.93:
            sprite = symbol("D", 10, colour)
        elif piece % 5 < 2:
            sprite = symbol([*SUIT_SIGNS][piece % 4], 28, colour, tilt=20 * round(sway))
        else:
            sprite = _streamer(colour, round(age * 12 + piece) % 6 * 30)
        canvas.centre(sprite, x + 12 * sway, y + _FALL * age)


def draw_trophies(canvas: Canvas, scene: Scene, y: int) -> None:
    """The last card of each foundation, in a row across the middle."""
    tops = [foundation.top for foundation in scene.foundations if foundation.top]
    pitch = _TROPHY.width + 12
    for slot, card in enumerate(tops):
        x = WIDTH // 2 + round((slot - len(tops) / 2) * pitch) + 6
        draw_card(canvas, card, x, y, _TROPHY, scene.deck, moved=False)


def draw_dancers(canvas: Canvas, moment: float = 0) -> None:
    """They hop in a wave, with their flippers up at the top of each hop."""
    for place in sorted(range(-3, 4), key=abs, reverse=True):
        (offset, height), scarf = _PLACES[abs(place)], _SCARVES[place + 3]
        beat = (2 * moment + 0.25 - offset / 900) % 1
        lift = math.sin(math.tau * beat) if beat < 0.5 else 0
        flap = 110 if lift > 0.6 else 70 if lift else 30
        dancer = penguin(height, scarf, (flap, flap), crowned=not place)
        x = WIDTH / 2 + math.copysign(offset, place)
        canvas.stand(dancer, x, canvas.height - 16 - 26 * lift)
