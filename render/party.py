"""Dancing penguins and confetti, at any moment of a loop."""

import math
import random

from render.canvas import Canvas
from render.cards import Face, card_sprite
from render.palette import BLUE, CORAL, GOLD, GREEN, ICE, MINT, ORANGE, PAPER, PINK, RED, Colour
from render.penguins import penguin
from render.scene import Scene
from render.sketch import Sketch, rounded
from render.sprite import WIDTH, Sprite, cached
from render.suits import SUITS, symbol

HEADLINE = "Solved!"

_PIECES = 54
_FALL = 170
_TROPHY = Face(110, 139, 48)
_COLOURS = (GOLD, PINK, MINT, ICE, CORAL, PAPER)
# Offset from the middle, height, and scarf; those without one are chicks.
_DANCERS = (
    (-400, 84, None),
    (400, 84, None),
    (-292, 128, GREEN),
    (292, 128, PINK),
    (-160, 150, BLUE),
    (160, 150, ORANGE),
    (0, 200, RED),
)


@cached
def _streamer(colour: Colour, tilt: int) -> Sprite:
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
            sprite = symbol(SUITS[piece % 4], 28, colour, tilt=20 * round(sway))
        else:
            sprite = _streamer(colour, round(age * 12 + piece) % 6 * 30)
        canvas.centre(sprite, x + 12 * sway, y + _FALL * age)


def draw_trophies(canvas: Canvas, scene: Scene, y: int) -> None:
    """The last card of each foundation, in a row across the middle."""
    tops = [foundation.top for foundation in scene.foundations if foundation.top]
    pitch = _TROPHY.width + 12
    for slot, card in enumerate(tops):
        x = WIDTH // 2 + round((slot - len(tops) / 2) * pitch) + 6
        canvas.paste(card_sprite(card, _TROPHY, scene.deck, False), x, y)


def draw_dancers(canvas: Canvas, moment: float = 0) -> None:
    """They hop in a wave, with their flippers up at the top of each hop."""
    for offset, height, scarf in _DANCERS:
        beat = (2 * moment + 0.25 - abs(offset) / 900) % 1
        lift = math.sin(math.tau * beat) if beat < 0.5 else 0
        flap = 110 if lift > 0.6 else 70 if lift else 30
        dancer = penguin(
            height, scarf=scarf, flippers=(flap, flap), crowned=not offset, chick=not scarf
        )
        canvas.stand(dancer, WIDTH / 2 + offset, canvas.height - 16 - 26 * lift)
