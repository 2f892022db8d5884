import numpy as np
import pytest

from render.art.penguins import penguin
from render.drawing import palette
from render.drawing.canvas import Canvas
from render.drawing.lettering import Style, measure, wrapped
from render.drawing.palette import NIGHT, PAPER, TRANSPARENT, blend_table, colours, index_of
from render.drawing.sprite import WIDTH, Sprite, sprite_cache
from tests.render.pixels import amount, decoded


def test_named_colours_are_drawn_exactly():
    named = {
        name: colour
        for name, colour in vars(palette).items()
        if name.isupper() and not name.startswith("_") and isinstance(colour, tuple)
    }
    assert {name: tuple(colours()[index_of(colour)]) for name, colour in named.items()} == named


def test_no_blend_is_the_transparent_index():
    assert TRANSPARENT not in blend_table().reshape(256, -1, 256)[..., :TRANSPARENT]


@pytest.mark.parametrize("height", [20, 950])
def test_a_png_decodes_to_the_same_pixels(height):
    pixels = np.random.default_rng(1).integers(0, 255, (height, WIDTH), dtype=np.uint8)
    assert np.array_equal(decoded(Canvas(pixels).png()), colours()[pixels])


def test_a_fringe_blends_with_what_is_under_it():
    canvas = Canvas.filled(1, NIGHT)
    canvas.paste(Sprite.from_mask(np.array([[0, 128, 255]], dtype=np.uint8), PAPER), 0, 0)
    under, half, solid = decoded(canvas.png())[0, :3].astype(int)
    assert (tuple(under), tuple(solid)) == (NIGHT, PAPER)
    assert np.abs(half - (under + solid) / 2).max() < 16


@pytest.mark.parametrize("row", [[0, 0, 0, 0, 128, 255], [0, 128, 255, 255, 255, 255]])
def test_sparse_and_solid_sprites_both_leave_their_clear_pixels_alone(row):
    canvas = Canvas.filled(3, NIGHT)
    canvas.paste(Sprite.from_mask(np.array([row], dtype=np.uint8), PAPER), 5, 1)
    rgb = decoded(canvas.png())
    assert amount(rgb[1, 5:11], PAPER) == row.count(255)
    assert amount(rgb, NIGHT) == 3 * WIDTH - np.count_nonzero(row)


@pytest.mark.parametrize(("x", "y"), [(-30, -20), (WIDTH - 30, 40), (-500, 0), (0, 70)])
def test_a_sprite_is_clipped_at_the_edges(x, y):
    sprite, clipped, whole = (
        penguin(40, None, (0, 0)),
        Canvas.filled(60, NIGHT),
        Canvas.filled(60, NIGHT),
    )
    clipped.paste(sprite, x, y)
    whole.paste(sprite, 0, 0)
    expected = np.full((260, WIDTH + 1200), index_of(NIGHT), dtype=np.uint8)
    expected[y + 100 : y + 160, x + 600 : x + 700] = whole.pixels[:, :100]
    assert np.array_equal(clipped.pixels, expected[100:160, 600 : 600 + WIDTH])


def test_a_patch_may_run_off_the_far_corner():
    canvas = Canvas.filled(20, NIGHT)
    canvas.put(np.full((10, 10), index_of(PAPER), dtype=np.uint8), WIDTH - 4, 17)
    assert amount(decoded(canvas.png()), PAPER) == 4 * 3


def test_the_cache_forgets_the_least_recently_used_beyond_its_limit():
    cache, drawn = sprite_cache(50_000), []

    @cache
    def square(shade):
        drawn.append(shade)
        return Sprite.from_coverage(*(np.full((100, 100), v, np.uint8) for v in (shade, 255)))

    for shade in (1, 2, 1, 3, 1, 2):
        assert square(shade).pixels[0, 0] == shade
    assert drawn == [1, 2, 3, 2]


def test_wrapping_keeps_every_word_within_the_width():
    text, style = "Build each column down in suit, from King to Ace", Style(34, PAPER)
    lines = wrapped(text, style, 250)
    assert " ".join(lines) == text
    assert max(measure(line, style) for line in lines) <= 250
