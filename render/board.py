"""The picture of a position."""

from collections.abc import Collection

from render.canvas import Box, Canvas
from render.cards import RADIUS, SHADOW, card_sprite
from render.layout import COLUMNS_Y, LABEL_RISE, Layout
from render.lettering import MEDIUM, Style, measure, write
from render.marks import draw_hint, draw_trail
from render.notation import rank_label, spot_label
from render.palette import DUSK, GOLD, ICE, NIGHT, PAPER, STEEL
from render.party import HEADLINE, draw_confetti, draw_dancers
from render.penguins import badge
from render.scene import Foundation, Scene, Spot
from render.scenery import (
    MARGIN,
    SNOW_DEPTH,
    draw_heading,
    draw_onlookers,
    draw_snow,
    landscape,
)
from render.sketch import plate
from render.sprite import WIDTH
from render.suits import ink, pip, symbol

_LABEL = Style(32, ICE)
_CAPTION = Style(24, ICE, MEDIUM)
_FOOTNOTE = Style(30, DUSK, MEDIUM)


def draw_board(scene: Scene) -> bytes:
    return paint_board(scene, Layout(scene)).png()


def paint_board(scene: Scene, layout: Layout, *, without: Collection[str] = ()) -> Canvas:
    """The board before it is encoded, less any cards that the caller draws itself."""
    canvas = landscape(layout.height)
    draw_heading(canvas, scene.title, scene.status)
    _draw_places(canvas, scene, layout)
    if scene.moved_from and not scene.won:
        draw_trail(canvas, layout, scene.moved_from)
    for card, _, x, y, face in layout.cards.values():
        if card not in without:
            sprite = card_sprite(card, face, scene.deck, card in scene.moved, card == scene.beak)
            canvas.paste(sprite, x, y - SHADOW)
    draw_snow(canvas, layout.floor)
    if scene.won:
        _draw_win(canvas)
    else:
        _draw_footnotes(canvas, scene)
        draw_onlookers(canvas)
    if scene.hint:
        draw_hint(canvas, layout, scene.hint)
    return canvas


def _draw_places(canvas: Canvas, scene: Scene, layout: Layout) -> None:
    occupied = {placed.spot for placed in layout.cards.values()}
    for spot, box in layout.places.items():
        if scene.won and spot.zone == "column":
            continue
        empty = spot not in occupied
        if empty:
            canvas.paste(plate(box.width, box.height, RADIUS, DUSK, STEEL), box.x, box.y)
        if spot.zone == "foundation":
            _draw_foundation(canvas, box, scene.foundations[spot.slot], scene.beak)
            continue
        _draw_label(canvas, box, spot, vacated=spot == scene.moved_from and not scene.won)
        if empty and spot.zone == "column":
            _draw_vacancy(canvas, box, scene.empty_column_takes)


def _draw_label(canvas: Canvas, box: Box, spot: Spot, *, vacated: bool) -> None:
    x, y = box.centre[0], box.y - LABEL_RISE
    if vacated:
        canvas.centre(plate(54, 32, 16, GOLD), x, y)
    style = _LABEL._replace(colour=NIGHT) if vacated else _LABEL
    write(canvas, spot_label(spot), x, y, style, "centre")


def _draw_foundation(canvas: Canvas, box: Box, foundation: Foundation, beak: str | None) -> None:
    x, y = box.centre[0], box.y - LABEL_RISE
    if foundation.needs is None:
        write(canvas, "done", x, y + 2, _CAPTION._replace(colour=GOLD), "centre")
        return
    rank, rank_style = rank_label(foundation.needs), _LABEL._replace(colour=PAPER)
    left = x - (measure("next", _CAPTION) + 4 + measure(rank, rank_style)) // 2
    write(canvas, rank, write(canvas, "next", left, y + 3, _CAPTION) + 4, y, rank_style)
    if foundation.top is None:
        awaits_beak = foundation.needs == beak
        canvas.centre(symbol(foundation.suit, 42, ICE), x, box.centre[1] + 19 * awaits_beak)
        if awaits_beak:
            canvas.centre(badge(34), x, box.y + 25)


def _draw_vacancy(canvas: Canvas, box: Box, takes: str | None) -> None:
    x, y = box.centre
    large, small = (rank_label(takes), "only") if takes else ("any", "card")
    write(canvas, large, x, y - 16, Style(48 if takes else 36, ICE), "centre")
    write(canvas, small, x, y + 24, _FOOTNOTE._replace(colour=ICE), "centre")


def _draw_footnotes(canvas: Canvas, scene: Scene) -> None:
    y, bold = canvas.height - SNOW_DEPTH // 2 + 2, Style(36, NIGHT)
    x = write(canvas, "Empty column takes", MARGIN, y + 2, _FOOTNOTE) + 9
    if scene.empty_column_takes:
        x = write(canvas, rank_label(scene.empty_column_takes), x, y, bold)
    else:
        x = write(canvas, "any card", x, y + 2, Style(30, NIGHT))
    if scene.beak:
        suit = scene.beak[1]
        canvas.centre(badge(34), x + 62, y)
        x = write(canvas, "Beak", x + 88, y + 2, _FOOTNOTE) + 9
        x = write(canvas, rank_label(scene.beak), x, y, bold._replace(colour=ink(suit, scene.deck)))
        canvas.centre(pip(suit, 27, scene.deck), x + 17, y)


def _draw_win(canvas: Canvas) -> None:
    draw_confetti(canvas, COLUMNS_Y - 20)
    for drop, colour in ((5, NIGHT), (0, GOLD)):
        write(canvas, HEADLINE, WIDTH // 2, COLUMNS_Y + 96 + drop, Style(140, colour), "centre")
    draw_dancers(canvas)
