"""The help picture: a board with numbered pins, and the notes that they stand for."""

import math
from collections.abc import Sequence

from render.art.scenery import MARGIN
from render.board.layout import HEIGHT, LABEL_RISE, Layout
from render.board.marks import draw_beak, draw_ring
from render.board.picture import paint_board
from render.drawing.canvas import Box, Canvas
from render.drawing.lettering import CENTRE, MEDIUM, Style, wrapped, write
from render.drawing.palette import NIGHT, PAPER, PINK, SNOW, STEEL
from render.drawing.sketch import rounded_box
from render.drawing.sprite import WIDTH
from render.scene import Note, Scene, Spot

_TEXT = Style(34, NIGHT, MEDIUM)
_TEXT_X = MARGIN + 56
_TEXT_WIDTH = WIDTH - MARGIN - _TEXT_X
_LINE_HEIGHT = 38
_NOTE_GAP = 14
_PIN = 46


def draw_guide(scene: Scene, notes: Sequence[Note]) -> bytes:
    layout = Layout(scene)
    texts = [wrapped(note.text, _TEXT, _TEXT_WIDTH) or [""] for note in notes]
    depth = sum(len(lines) * _LINE_HEIGHT + _NOTE_GAP for lines in texts) + 2 * _NOTE_GAP
    canvas = Canvas.filled(HEIGHT + depth, SNOW)
    canvas.put(paint_board(scene).pixels, 0, 0)
    canvas.fill(Box(MARGIN, HEIGHT + 2, WIDTH - 2 * MARGIN, 2), STEEL, 6)

    targets = {n: box for n, note in enumerate(notes, 1) if (box := _target(layout, note.at))}
    for box in targets.values():
        draw_ring(canvas, box)
    draw_beak(canvas, layout, scene.beak)
    pins: list[tuple[int, int]] = []
    for number, box in targets.items():
        pins.append(_pin_position(box, pins))
        _draw_pin(canvas, number, *pins[-1])

    y = HEIGHT + _NOTE_GAP + _LINE_HEIGHT // 2 + 8
    for number, lines in enumerate(texts, 1):
        _draw_pin(canvas, number, MARGIN + _PIN // 2, y)
        for line in lines:
            write(canvas, line, _TEXT_X, y, _TEXT, room=_TEXT_WIDTH)
            y += _LINE_HEIGHT
        y += _NOTE_GAP
    return canvas.png()


def _target(layout: Layout, at: Spot | str) -> Box | None:
    """None for a card that is not in sight."""
    if isinstance(at, str):
        return layout.card_box(at) if layout.find(at) else None
    box = layout.places.get(at)
    if box and at.zone == "column" and at in layout.piles:
        # Its label, since a ring round the whole column would tangle with those on its cards.
        return Box(box.centre[0] - 40, box.y - LABEL_RISE - 16, 80, 32)
    return box


def _pin_position(box: Box, taken: Sequence[tuple[int, int]]) -> tuple[int, int]:
    """On the ring, at the first place where it hides no rank, suit or other pin."""
    whole_card = box.height > 2 * _PIN
    y = box.bottom - 20 if whole_card else box.centre[1]
    left, right = max(box.x - 4, _PIN // 2), min(box.right + 4, WIDTH - _PIN // 2)
    choices = [(left, y), (right, y), (box.centre[0], box.bottom + 12)]
    free = (spot for spot in choices if all(math.dist(spot, pin) >= _PIN for pin in taken))
    return next(free, choices[-1])


def _draw_pin(canvas: Canvas, number: int, x: int, y: int) -> None:
    canvas.centre(rounded_box(_PIN, _PIN, _PIN // 2, PINK, PAPER, 3), x, y)
    write(canvas, str(number), x, y, Style(34, NIGHT), CENTRE)
