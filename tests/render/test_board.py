from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from itertools import combinations

import numpy as np
import pytest
from PIL import Image

from bot.engine.variants import VARIANTS
from bot.wording.pictures import board_words
from render.animations.celebration import draw_celebration
from render.art.cards import draw_card, draw_piles
from render.art.suits import ink
from render.board.layout import HEIGHT, Layout
from render.board.picture import draw_board
from render.drawing.canvas import Box, Canvas
from render.drawing.palette import CREAM, GOLD, ICE, NIGHT, ORANGE, PAPER, PINK
from render.drawing.sprite import WIDTH
from render.scene import Deck, Hint, Spot
from tests.render.pixels import amount, changed_box, content_of, decoded, encloses, matches, within
from tests.render.samples import dealt, played, with_long_column, won

PHONE_SCALE = 340 / WIDTH


def longest_column(game):
    """The longest dealt column, with a whole suit built on its last card."""
    return max(map(len, dealt(game).columns)) + 12


def in_columns(scene):
    return [card for column in scene.columns for card in column]


def picture(scene):
    return decoded(draw_board(scene))


@pytest.mark.parametrize("deck", Deck)
@pytest.mark.parametrize("game", VARIANTS)
def test_the_busiest_board_is_small_and_not_too_wide(game, deck):
    scene = with_long_column(dealt(game), longest_column(game))
    hint = Hint(scene.columns[1][-1], Spot("foundation", 3))
    png = draw_board(scene._replace(deck=deck, hint=hint, moved=scene.columns[2]))
    height, width, _ = decoded(png).shape
    assert len(png) <= 100_000
    assert width * 7 <= height * 11


@pytest.mark.parametrize("game", VARIANTS)
def test_every_rank_and_suit_can_be_read_on_a_phone_in_long_columns(game):
    for length, least_pixels in ((13, 7.5), (15, 6), (longest_column(game), 5)):
        scene = with_long_column(dealt(game), length)._replace(beak=None)
        rgb, layout = picture(scene), Layout(scene)
        for card in in_columns(scene):
            box = layout.card_box(card)
            strip = within(rgb, box._replace(height=min(box.height, 42)))
            inked = matches(strip, ink(card[1], scene.deck))
            for half in np.array_split(inked, [box.width * 11 // 20], axis=1):
                assert half.any(axis=1).sum() * PHONE_SCALE >= least_pixels, (length, card)


@pytest.mark.parametrize("game", VARIANTS)
def test_the_picture_keeps_its_size_from_the_deal_to_the_longest_column_and_the_win(game):
    lengths = range(1, longest_column(game) + 1)
    scenes = [with_long_column(dealt(game), length) for length in lengths]
    for scene in scenes:
        layout = Layout(scene)
        assert layout.card_box(scene.columns[1][-1]).height >= layout.piles[Spot("column", 1)].step
    pictures = [*map(draw_board, [dealt(game), *scenes, won(game)]), draw_celebration(won(game))]
    assert {Image.open(BytesIO(picture)).size for picture in pictures} == {(1000, 750)}


@pytest.mark.parametrize("moved", [0, 3, 7])
def test_a_pile_of_strips_looks_like_whole_cards_laid_on_one_another(moved):
    scene = dealt()
    pile = Layout(scene).piles[Spot("column", 2)]
    lit = pile.cards[len(pile.cards) - moved :]
    quick, plain = Canvas.filled(HEIGHT, NIGHT), Canvas.filled(HEIGHT, NIGHT)
    draw_piles(quick, Canvas.filled(HEIGHT, NIGHT), [pile], scene.deck, lit)
    for row, card in enumerate(pile.cards):
        y = pile.box.y + row * pile.step
        draw_card(plain, card, pile.box.x, y, pile.face, scene.deck, card in lit)
    difference = decoded(quick.png()).astype(int) - decoded(plain.png())
    assert np.count_nonzero(np.abs(difference).max(axis=-1) > 24) < 20


@pytest.mark.parametrize(("game", "cells"), [*((game, None) for game in VARIANTS), ("penguin", 0)])
def test_places_are_apart_and_inside_the_picture(game, cells):
    scene = dealt(game, cells=cells)
    boxes = list(Layout(scene).places.values())
    assert len(boxes) == len(scene.columns) + len(scene.cells) + 4
    assert all(encloses(Box(0, 0, WIDTH, HEIGHT).grown(-10), box) for box in boxes)
    for a, b in combinations(boxes, 2):
        assert a.right < b.x or b.right < a.x or a.bottom < b.y or b.bottom < a.y


@pytest.mark.parametrize("deck", Deck)
def test_no_two_cards_look_alike_even_without_colour(deck):
    scene = dealt("freecell")._replace(deck=deck)
    rgb, layout = picture(scene), Layout(scene)
    strips = [
        within(rgb, layout.card_box(card)._replace(height=44).grown(-4))
        for card in in_columns(scene)
    ]
    assert len({(strip.min(axis=-1) < 128).tobytes() for strip in strips}) == 52


def test_the_last_move_is_tinted_and_its_source_is_lit():
    scene = played("penguin", 5, 1)[-1]
    rgb, layout = picture(scene), Layout(scene)
    cards = [card for pile in layout.piles.values() for card in pile.cards]
    tinted = {c for c in cards if amount(within(rgb, layout.card_box(c)), CREAM) > 500}
    assert tinted == set(scene.moved)
    labels = {spot: Box(box.x, box.y - 36, box.width, 30) for spot, box in layout.places.items()}
    lit = [spot for spot, label in labels.items() if amount(within(rgb, label), GOLD) > 500]
    assert lit == [scene.moved_from]


def test_a_hint_shows_its_destination_only_when_it_has_one():
    scene = dealt()
    card, layout, cell = scene.columns[4][-1], Layout(scene), Spot("cell", 0)
    alone = picture(scene._replace(hint=Hint(card)))
    assert encloses(layout.run_box(card).grown(6), changed_box(picture(scene), alone))
    arrowed = picture(scene._replace(hint=Hint(card, cell)))
    assert amount(within(arrowed, layout.places[cell].grown(6)), PINK) > 1000


def test_the_beak_wears_a_badge():
    scene = dealt()
    box = Layout(scene).card_box(scene.beak).grown(16)._replace(height=60)
    assert amount(within(picture(scene), box), ORANGE) > 150
    assert amount(within(picture(scene._replace(beak=None)), box), ORANGE) == 0


def test_the_rank_for_an_empty_column_shows_while_none_is_empty():
    scene = dealt()
    versions = {
        content_of(draw_board(scene._replace(words=board_words(rank, None))))
        for rank in ("T", "K", None)
    }
    assert len(versions) == 3


def test_what_a_foundation_needs_is_written_above_it():
    scene = dealt()
    first, *others = scene.foundations
    other_need = scene._replace(foundations=(first._replace(needs="TC"), *others))
    box = Layout(scene).places[Spot("foundation", 0)]
    above = Box(box.x - 6, box.y - 42, box.width + 12, 42)
    assert encloses(above, changed_box(picture(scene), picture(other_need)))


@pytest.mark.parametrize(
    ("title", "status"),
    [
        ("Seahaven Towers #2147483647", "112 moves · best known 38"),
        ("Seahaven Towers #2147483647 · practice", "2000 moves · best known 138"),
        ("W" * 300, "W" * 300),
    ],
)
def test_title_and_status_never_meet_or_overflow(title, status):
    heading = picture(dealt()._replace(title=title, status=status))[10:54, 66:]
    title_columns = np.flatnonzero(matches(heading, PAPER).any(axis=0))
    status_columns = np.flatnonzero(matches(heading, ICE).sum(axis=0) > 8)
    assert title_columns[-1] + 16 < status_columns[status_columns > title_columns[-1]][0]
    assert status_columns[-1] < heading.shape[1] - 12


def test_a_won_board_celebrates():
    scene = won()
    assert amount(picture(scene), GOLD) > 10_000 > amount(picture(scene._replace(won=False)), GOLD)


def test_threads_draw_the_same_pictures():
    scenes = [scene for game in VARIANTS for scene in played(game, 11, 5, hints=True)]
    with ThreadPoolExecutor(4) as pool:
        drawn = list(pool.map(draw_board, scenes))
    assert [*map(content_of, drawn)] == [content_of(draw_board(scene)) for scene in scenes]
