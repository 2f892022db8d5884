"""A race: a numbered lane for each player, whose penguin advances as their cards go home."""

from math import ceil
from typing import NamedTuple

from render.art.penguins import penguin
from render.art.scenery import MARGIN, draw_heading, draw_snow, landscape
from render.drawing.canvas import Box, Canvas
from render.drawing.lettering import CENTRE, Style, write
from render.drawing.palette import (
    BLACK,
    BLUE,
    GOLD,
    GREEN,
    ICE,
    NIGHT,
    ORANGE,
    PAPER,
    PINK,
    RED,
    SLATE,
    SNOW,
)
from render.drawing.sketch import rounded_box
from render.drawing.sprite import WIDTH

_CARDS = 52
_LANES_IN_ONE_COLUMN = 8
_TOP, _FOOT, _GAP = 76, 60, 8
_LEAST_HEIGHT = 640
_LEAST_PITCH, _MOST_PITCH = 62, 190
_SCARVES = RED, BLUE, GREEN, ORANGE, PINK


class Lane(NamedTuple):
    home: int
    racing: bool


class RaceChart(NamedTuple):
    title: str
    status: str
    lanes: tuple[Lane, ...]


def lane_boxes(count: int) -> list[Box]:
    """A crowd takes two columns, since a tall picture is shown smaller."""
    columns = 1 if count <= _LANES_IN_ONE_COLUMN else 2
    rows, room = ceil(count / columns), _LEAST_HEIGHT - _TOP - _FOOT
    pitch = max(_LEAST_PITCH, min(_MOST_PITCH, room // rows))
    top = _TOP + max(0, room - rows * pitch) // 3
    stride = (WIDTH - MARGIN) // columns
    return [
        Box(MARGIN + n // rows * stride, top + n % rows * pitch, stride - MARGIN, pitch - _GAP)
        for n in range(count)
    ]


def draw_race(chart: RaceChart) -> bytes:
    boxes = lane_boxes(len(chart.lanes))
    canvas = Canvas(landscape(max(_LEAST_HEIGHT, *(box.bottom + _FOOT for box in boxes))))
    draw_heading(canvas, chart.title, chart.status)
    draw_snow(canvas)
    for number, (lane, box) in enumerate(zip(chart.lanes, boxes, strict=True), 1):
        _draw_lane(canvas, number, lane, box)
    return canvas.png()


def _draw_lane(canvas: Canvas, number: int, lane: Lane, box: Box) -> None:
    won, label = lane.home == _CARDS, max(68, box.height * 2 // 3)
    canvas.paste(rounded_box(box.width, box.height, 12, NIGHT), box.x, box.y)
    style = Style(max(44, box.height // 2), GOLD if won else PAPER)
    write(canvas, str(number), box.x + label // 2, box.centre[1], style, CENTRE)
    track = Box(box.x + label, box.y, box.width - label, box.height)
    canvas.fill(track, SNOW)
    square = track.height / 4
    _draw_finish(canvas, track, square)

    height = round(box.height * 0.86)
    start, goal = track.x + height // 2, track.right - 2 * square - height * 0.6
    x = round(start + (goal - start) * lane.home / _CARDS)
    canvas.fill(track._replace(width=x - track.x), GOLD if won else ICE)
    scarf = _SCARVES[(number - 1) % len(_SCARVES)] if won or lane.racing else SLATE
    flippers, tilt = ((130, 130), 0) if won else ((20, 60), 6) if lane.racing else ((0, 0), 0)
    canvas.stand(penguin(height, scarf, flippers, tilt), x, box.bottom)


def _draw_finish(canvas: Canvas, track: Box, square: float) -> None:
    side = round(square)
    for row in range(4):
        top, bottom = (track.y + round(edge * square) for edge in (row, row + 1))
        canvas.fill(Box(track.right - (1 + row % 2) * side, top, side, bottom - top), BLACK)
