import pytest

from bot.engine.variants import VARIANTS
from render.board.guide import draw_guide
from render.board.layout import HEIGHT, Layout
from render.drawing.palette import NIGHT, PINK
from render.scene import Note, Spot
from tests.render.pixels import amount, decoded, within
from tests.render.samples import dealt


@pytest.mark.parametrize("game", VARIANTS)
def test_notes_ring_what_they_point_at(game):
    scene = dealt(game)
    layout, card, cell = Layout(scene), scene.columns[2][1], Spot("cell", 3)
    rgb = decoded(draw_guide(scene, [Note(card, "A card."), Note(cell, "A cell.")]))
    for box in (layout.card_box(card), layout.places[cell]):
        assert amount(within(rgb, box.grown(6)), PINK) > 1200
    assert amount(within(rgb, layout.card_box(scene.columns[5][1])), PINK) == 0


def test_a_note_on_a_full_column_rings_its_label_and_not_its_cards():
    scene, column = dealt(), Spot("column", 3)
    rgb, top = (
        decoded(draw_guide(scene, [Note(column, "A column.")])),
        Layout(scene).places[column].y,
    )
    assert amount(rgb[top - 46 : top], PINK) > 1200
    assert amount(rgb[top + 4 : top + 460], PINK) == 0


def test_a_long_note_wraps_inside_the_margin():
    scene, spot = dealt(), Spot("column", 0)
    short, long = (decoded(draw_guide(scene, [Note(spot, "Word " * n)])) for n in (3, 30))
    assert len(long) > len(short)
    assert amount(long[HEIGHT:, -16:], NIGHT) == 0


def test_a_note_on_a_card_out_of_sight_is_listed_without_a_pin():
    scene = dealt()
    rgb = decoded(draw_guide(scene, [Note("??", "Gone.")]))
    assert amount(rgb[:HEIGHT], PINK) == 0 < amount(rgb[HEIGHT:], PINK)
