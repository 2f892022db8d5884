"""The picture of a position."""

from functools import lru_cache

from render.art import scenery
from render.art.cards import RADIUS, draw_pile
from render.art.party import draw_confetti, draw_dancers, draw_trophies
from render.art.penguins import face_badge
from render.art.scenery import DRIFT, MARGIN, SNOW_DEPTH
from render.art.suits import ink, pip, symbol
from render.board.layout import COLUMNS_Y, HEIGHT, LABEL_RISE, TOP_ROW_Y, Layout, places_of
from render.board.marks import draw_beak, draw_hint, draw_trail
from render.drawing.canvas import Box, Canvas
from render.drawing.lettering import CENTRE, MEDIUM, Style, write
from render.drawing.palette import DUSK, GOLD, ICE, NIGHT, PAPER, SNOW, STEEL, Pixels
from render.drawing.sketch import rounded_box
from render.drawing.sprite import WIDTH
from render.scene import BoardWords, Deck, Foundation, Scene, Spot, rank_label

_LABEL = Style(32, ICE)
_CAPTION = Style(23, ICE, MEDIUM, stress=Style(32, PAPER))
_FOOTNOTE = Style(30, DUSK, MEDIUM, stress=Style(36, NIGHT))
_VACANCY = Style(30, ICE, MEDIUM, stress=Style(44, ICE))


def draw_board(scene: Scene) -> bytes:
    return paint_board(scene).png()


def paint_board(scene: Scene) -> Canvas:
    """The board before it is encoded."""
    shape = len(scene.columns), len(scene.cells), len(scene.foundations)
    canvas = Canvas(scenery.landscape(HEIGHT) if scene.won else _bare_table(*shape))
    scenery.draw_heading(canvas, scene.title, scene.status)
    if scene.won:
        _draw_win(canvas, scene)
        return canvas
    layout = Layout(scene)
    _draw_places(canvas, scene, layout)
    for pile in layout.piles.values():
        draw_pile(canvas, pile, scene.deck, scene.moved)
    scenery.draw_snow(canvas)
    footer, family = _footer(scene.words, scene.beak, scene.deck), scenery.onlookers()
    canvas.put(footer, 0, HEIGHT - len(footer))
    canvas.put(family, WIDTH - family.shape[1], HEIGHT - len(family))
    if scene.hint:
        draw_hint(canvas, layout, scene.hint)
    draw_beak(canvas, layout, scene.beak)
    return canvas


@lru_cache(maxsize=5)
def _bare_table(columns: int, cells: int, foundations: int) -> Pixels:
    canvas = Canvas(scenery.landscape(HEIGHT))
    for spot, box in places_of(columns, cells, foundations).items():
        if spot.zone != "column":
            _draw_well(canvas, box)
        else:  # ringed, as on the column's button
            canvas.centre(rounded_box(40, 34, 17, NIGHT, ICE), box.centre[0], box.y - LABEL_RISE)
        if spot.zone != "foundation":
            write(canvas, spot.label, box.centre[0], box.y - LABEL_RISE, _LABEL, CENTRE)
    return canvas.pixels


def _draw_well(canvas: Canvas, box: Box) -> None:
    canvas.paste(rounded_box(box.width, box.height, RADIUS, DUSK, STEEL), box.x, box.y)


def _draw_places(canvas: Canvas, scene: Scene, layout: Layout) -> None:
    for slot, foundation in enumerate(scene.foundations):
        _draw_foundation(canvas, layout.places[Spot("foundation", slot)], foundation, scene)
    for slot, cards in enumerate(scene.columns):
        if not cards:
            _draw_vacancy(canvas, layout.places[Spot("column", slot)], scene.words.vacancy)
    if scene.moved_from:
        box = layout.places[scene.moved_from]
        x, y = box.centre[0], box.y - LABEL_RISE
        canvas.centre(rounded_box(54, 34, 17, GOLD), x, y)
        write(canvas, scene.moved_from.label, x, y, _LABEL._replace(colour=NIGHT), CENTRE)
        draw_trail(canvas, layout, scene.moved_from)


def _draw_foundation(canvas: Canvas, box: Box, foundation: Foundation, scene: Scene) -> None:
    x, y, room = box.centre[0], box.y - LABEL_RISE, box.width - 2
    if foundation.needs is None:
        write(canvas, scene.words.complete, x, y + 2, _CAPTION._replace(colour=GOLD), CENTRE, room)
        return
    caption = scene.words.needs.format(rank=rank_label(foundation.needs))
    write(canvas, caption, x, y, _CAPTION, CENTRE, room)
    if foundation.top is None:
        awaits_beak = foundation.needs == scene.beak
        canvas.centre(symbol(foundation.suit, 42, ICE), x, box.centre[1] + 19 * awaits_beak)
        if awaits_beak:
            canvas.centre(face_badge(34), x, box.y + 25)


def _draw_vacancy(canvas: Canvas, box: Box, words: str) -> None:
    _draw_well(canvas, box)
    (x, y), lines = box.centre, words.splitlines()
    for row, line in enumerate(lines):
        write(canvas, line, x, y + 24 + 40 * row - 20 * len(lines), _VACANCY, CENTRE, box.width - 8)


@lru_cache(maxsize=96)
def _footer(words: BoardWords, beak: str | None, deck: Deck) -> Pixels:
    """The notes in the snow, below its crest."""
    canvas = Canvas.filled(SNOW_DEPTH - DRIFT, SNOW)
    y, end = canvas.height - SNOW_DEPTH // 2 + 2, WIDTH - 190  # short of the onlookers
    x = MARGIN + write(canvas, words.rule, MARGIN, y, _FOOTNOTE, room=520 if beak else 780)
    if beak:
        canvas.centre(face_badge(34), x + 62, y)
        style = _FOOTNOTE._replace(stress=Style(36, ink(beak[1], deck)))
        x += 88 + write(canvas, words.beak, x + 88, y, style, room=end - x - 88)
        canvas.centre(pip(beak[1], 27, deck), x + 17, y)
    return canvas.cut(Box(0, 0, x + 40, canvas.height))


def _draw_win(canvas: Canvas, scene: Scene) -> None:
    scenery.draw_snow(canvas)
    draw_confetti(canvas, TOP_ROW_Y - 20)
    draw_trophies(canvas, scene, TOP_ROW_Y + 4)
    for y, colour in ((COLUMNS_Y + 101, NIGHT), (COLUMNS_Y + 96, GOLD)):
        write(canvas, scene.words.solved, WIDTH // 2, y, Style(140, colour), CENTRE)
    draw_dancers(canvas)
