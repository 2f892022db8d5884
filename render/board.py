"""The picture of a position."""

from functools import lru_cache

from render.canvas import Box, Canvas
from render.cards import RADIUS, SHADOW, card_sprite, covered_height, strip_sprite
from render.layout import COLUMNS_Y, LABEL_RISE, TOP_ROW_Y, Layout, places_of
from render.lettering import MEDIUM, Style, measure, write
from render.marks import draw_beak, draw_hint, draw_trail
from render.notation import rank_label, spot_label
from render.palette import DUSK, GOLD, ICE, NIGHT, PAPER, SNOW, STEEL, Pixels
from render.party import HEADLINE, draw_confetti, draw_dancers, draw_trophies
from render.penguins import badge
from render.scene import Deck, Foundation, Scene, Spot
from render.scenery import (
    DRIFT,
    MARGIN,
    SNOW_DEPTH,
    draw_heading,
    draw_onlookers,
    draw_snow,
    landscape,
)
from render.sketch import plate
from render.sprite import WIDTH, Sprite, composed
from render.suits import ink, pip, symbol

_LABEL = Style(32, ICE)
_CAPTION = Style(23, ICE, MEDIUM)
_FOOTNOTE = Style(30, DUSK, MEDIUM)


def draw_board(scene: Scene) -> bytes:
    return paint_board(scene, Layout(scene)).png()


def paint_board(scene: Scene, layout: Layout) -> Canvas:
    """The board before it is encoded."""
    shape = len(scene.columns), len(scene.cells), len(scene.foundations)
    canvas = landscape(layout.height) if scene.won else Canvas(_bare_table(layout.height, *shape))
    draw_heading(canvas, scene.title, scene.status)
    if scene.won:
        _draw_win(canvas, scene, layout)
        return canvas
    _draw_places(canvas, scene, layout)
    _draw_cards(canvas, scene, layout)
    draw_snow(canvas, layout.floor)
    footer = _footer(scene.empty_column_takes, scene.beak, scene.deck)
    canvas.paste_rows(footer, 0, canvas.height - footer.height, footer.height)
    draw_onlookers(canvas)
    if scene.hint:
        draw_hint(canvas, layout, scene.hint)
    if scene.beak in layout.cards:
        draw_beak(canvas, layout.cards[scene.beak])
    return canvas


@lru_cache(maxsize=4)
def _bare_table(height: int, columns: int, cells: int, foundations: int) -> Pixels:
    canvas = landscape(height)
    for spot, box in places_of(columns, cells, foundations).items():
        if spot.zone != "column":
            _draw_well(canvas, box)
        if spot.zone != "foundation":
            write(canvas, spot_label(spot), box.centre[0], box.y - LABEL_RISE, _LABEL, "centre")
    return canvas.pixels


def _draw_well(canvas: Canvas, box: Box) -> None:
    canvas.paste(plate(box.width, box.height, RADIUS, DUSK, STEEL), box.x, box.y)


def _draw_places(canvas: Canvas, scene: Scene, layout: Layout) -> None:
    for slot, foundation in enumerate(scene.foundations):
        _draw_foundation(canvas, layout.places[Spot("foundation", slot)], foundation, scene.beak)
    for slot, cards in enumerate(scene.columns):
        if not cards:
            _draw_vacancy(canvas, layout.places[Spot("column", slot)], scene.empty_column_takes)
    if scene.moved_from:
        box = layout.places[scene.moved_from]
        x, y = box.centre[0], box.y - LABEL_RISE
        canvas.centre(plate(54, 32, 16, GOLD), x, y)
        write(canvas, spot_label(scene.moved_from), x, y, _LABEL._replace(colour=NIGHT), "centre")
        draw_trail(canvas, layout, scene.moved_from)


def _draw_cards(canvas: Canvas, scene: Scene, layout: Layout) -> None:
    deck, moved = scene.deck, scene.moved
    for (card, _, x, y, face), under, over in layout.neighbours():
        if under and over:
            strip = strip_sprite(card, face, deck, card in moved, under.card in moved)
            # Far enough down to show at the rounded corners of the next card.
            canvas.paste_rows(strip, x, y - SHADOW, over.y - y + SHADOW + RADIUS)
        else:
            # A buried card is cut short, since the rest of it would only be painted over.
            shown = face._replace(height=covered_height(face.index_size) + RADIUS) if over else face
            canvas.paste(card_sprite(card, shown, deck, card in moved), x, y - SHADOW)


def _draw_foundation(canvas: Canvas, box: Box, foundation: Foundation, beak: str | None) -> None:
    x, y = box.centre[0], box.y - LABEL_RISE
    if foundation.needs is None:
        write(canvas, "done", x, y + 2, _CAPTION._replace(colour=GOLD), "centre")
        return
    rank, rank_style = rank_label(foundation.needs), _LABEL._replace(colour=PAPER)
    left = x - (measure("next", _CAPTION) + 3 + measure(rank, rank_style)) // 2
    write(canvas, rank, write(canvas, "next", left, y + 3, _CAPTION) + 3, y, rank_style)
    if foundation.top is None:
        awaits_beak = foundation.needs == beak
        canvas.centre(symbol(foundation.suit, 42, ICE), x, box.centre[1] + 19 * awaits_beak)
        if awaits_beak:
            canvas.centre(badge(34), x, box.y + 25)


def _draw_vacancy(canvas: Canvas, box: Box, takes: str | None) -> None:
    _draw_well(canvas, box)
    x, y = box.centre
    large, small = (rank_label(takes), "only") if takes else ("any", "card")
    write(canvas, large, x, y - 16, Style(48 if takes else 36, ICE), "centre")
    write(canvas, small, x, y + 24, _FOOTNOTE._replace(colour=ICE), "centre")


@composed
def _footer(takes: str | None, beak: str | None, deck: Deck) -> Sprite:
    """The notes in the snow, below its crest, as one solid rectangle."""
    canvas = Canvas.filled(SNOW_DEPTH - DRIFT, SNOW)
    y, bold = canvas.height - SNOW_DEPTH // 2 + 2, Style(36, NIGHT)
    x = write(canvas, "Empty column takes", MARGIN, y + 2, _FOOTNOTE) + 9
    if takes:
        x = write(canvas, rank_label(takes), x, y, bold)
    else:
        x = write(canvas, "any card", x, y + 2, Style(30, NIGHT))
    if beak:
        suit = beak[1]
        canvas.centre(badge(34), x + 62, y)
        x = write(canvas, "Beak", x + 88, y + 2, _FOOTNOTE) + 9
        x = write(canvas, rank_label(beak), x, y, bold._replace(colour=ink(suit, deck)))
        canvas.centre(pip(suit, 27, deck), x + 17, y)
    return Sprite.rectangle(canvas.pixels[:, : x + 40].copy())


def _draw_win(canvas: Canvas, scene: Scene, layout: Layout) -> None:
    draw_snow(canvas, layout.floor)
    draw_confetti(canvas, TOP_ROW_Y - 20)
    draw_trophies(canvas, scene, TOP_ROW_Y + 4)
    for drop, colour in ((5, NIGHT), (0, GOLD)):
        write(canvas, HEADLINE, WIDTH // 2, COLUMNS_Y + 96 + drop, Style(140, colour), "centre")
    draw_dancers(canvas)
