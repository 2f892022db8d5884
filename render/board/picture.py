"""The picture of a position."""

from collections.abc import Callable, Hashable
from functools import lru_cache

from render.art import scenery
from render.art.cards import RADIUS, draw_piles
from render.art.party import draw_confetti, draw_dancers, draw_trophies
from render.art.penguins import face_badge
from render.art.scenery import DRIFT, MARGIN, SNOW_DEPTH
from render.art.suits import ink, pip, symbol
from render.board.layout import COLUMNS_Y, HEIGHT, LABEL_RISE, TOP_ROW_Y, Layout, places_of
from render.board.marks import draw_beak, draw_hint, draw_trail
from render.drawing.canvas import Box, Canvas
from render.drawing.lettering import CENTRE, MEDIUM, Style, write
from render.drawing.palette import DUSK, GOLD, ICE, NIGHT, PAPER, SNOW, STEEL, Colour, Pixels
from render.drawing.sketch import rounded_box
from render.drawing.sprite import WIDTH
from render.scene import BoardWords, Deck, Scene, Spot, rank_label

_LABEL = Style(32, ICE)
_CAPTION = Style(23, ICE, MEDIUM, stress=Style(32, PAPER))
_FOOTNOTE = Style(30, DUSK, MEDIUM, stress=Style(36, NIGHT))
_VACANCY = Style(30, ICE, MEDIUM, stress=Style(44, ICE))


def draw_board(scene: Scene) -> bytes:
    return paint_board(scene).png()


def paint_board(scene: Scene) -> Canvas:
    """The board before it is encoded."""
    if scene.won:
        return _paint_win(scene)
    table = _bare_table(len(scene.columns), len(scene.cells), len(scene.foundations))
    canvas, layout = Canvas(table), Layout(scene)
    scenery.write_heading(canvas, scene.title, scene.status)
    _draw_places(canvas, table, scene, layout)
    draw_piles(canvas, table, layout.piles.values(), scene.deck, scene.moved)
    scenery.draw_snow(canvas)
    footer, family = _footer(scene.words, scene.beak, scene.deck), scenery.onlookers()
    canvas.put(footer, 0, HEIGHT - len(footer))
    canvas.put(family, WIDTH - family.shape[1], HEIGHT - len(family))
    if scene.hint:
        draw_hint(canvas, layout, scene.hint)
    draw_beak(canvas, layout, scene.beak)
    return canvas


@lru_cache(maxsize=5)
def _bare_table(columns: int, cells: int, foundations: int) -> Canvas:
    canvas = Canvas(scenery.landscape(HEIGHT))
    scenery.draw_emblem(canvas)
    for spot, box in places_of(columns, cells, foundations).items():
        if spot.zone != "column":
            _draw_well(canvas, box)
        else:  # ringed, as on the column's button
            canvas.centre(rounded_box(40, 34, 17, NIGHT, ICE), box.centre[0], box.y - LABEL_RISE)
        if spot.zone != "foundation":
            write(canvas, spot.label, box.centre[0], box.y - LABEL_RISE, _LABEL, CENTRE)
    return canvas


def _draw_well(canvas: Canvas, box: Box) -> None:
    canvas.paste(rounded_box(box.width, box.height, RADIUS, DUSK, STEEL), box.x, box.y)


def _draw_places(canvas: Canvas, table: Canvas, scene: Scene, layout: Layout) -> None:
    words = scene.words
    for slot, (suit, top, needs) in enumerate(scene.foundations):
        box = layout.places[Spot("foundation", slot)]
        caption = words.needs.format(rank=rank_label(needs)) if needs else words.complete
        _put(canvas, table, _label_box(box), _draw_caption, caption, ICE if needs else GOLD)
        if needs and not top:
            _put(canvas, table, box, _draw_sign, suit, needs == scene.beak)
    for slot, cards in enumerate(scene.columns):
        if not cards:
            _put(canvas, table, layout.places[Spot("column", slot)], _draw_vacancy, words.vacancy)
    if source := scene.moved_from:
        _put(canvas, table, _label_box(layout.places[source]), _draw_lit_label, source.label)
        draw_trail(canvas, layout, source)


def _put(
    canvas: Canvas, table: Canvas, box: Box, draw: Callable[..., None], *facts: Hashable
) -> None:
    """Draw within a box of the bare table. Many boards have the same there, so it is kept."""
    canvas.put(_patch(table, box, draw, *facts), box.x, box.y)


@lru_cache(maxsize=384)  # about 2 MB
def _patch(table: Canvas, box: Box, draw: Callable[..., None], *facts: Hashable) -> Pixels:
    draw(canvas := Canvas(table, box.bottom), box, *facts)
    return canvas.cut(box)


def _label_box(place: Box) -> Box:
    return Box(place.x, place.y - 2 * LABEL_RISE + 2, place.width, 2 * LABEL_RISE - 4)


def _draw_lit_label(canvas: Canvas, box: Box, label: str) -> None:
    canvas.centre(rounded_box(54, 34, 17, GOLD), *box.centre)
    write(canvas, label, *box.centre, _LABEL._replace(colour=NIGHT), CENTRE)


def _draw_caption(canvas: Canvas, box: Box, caption: str, colour: Colour) -> None:
    (x, y), drop = box.centre, 0 if "*" in caption else 2  # to the others' baseline
    write(canvas, caption, x, y + drop, _CAPTION._replace(colour=colour), CENTRE, box.width - 2)


def _draw_sign(canvas: Canvas, box: Box, suit: str, awaits_beak: bool) -> None:
    x, y = box.centre
    canvas.centre(symbol(suit, 42, ICE), x, y + 19 * awaits_beak)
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


def _paint_win(scene: Scene) -> Canvas:
    canvas = Canvas(scenery.landscape(HEIGHT))
    scenery.draw_heading(canvas, scene.title, scene.status)
    scenery.draw_snow(canvas)
    draw_confetti(canvas, TOP_ROW_Y - 20)
    draw_trophies(canvas, scene, TOP_ROW_Y + 4)
    for y, colour in ((COLUMNS_Y + 101, NIGHT), (COLUMNS_Y + 96, GOLD)):
        write(canvas, scene.words.solved, WIDTH // 2, y, Style(140, colour), CENTRE)
    draw_dancers(canvas)
    return canvas
