from datetime import date
from typing import get_args

import numpy as np
import pytest

from bot.wording.pictures import progress_chart, review_chart, stats_chart
from render.charts.progress import draw_progress
from render.charts.review import draw_review
from render.charts.stats import draw_stats
from render.drawing.palette import CORAL, GOLD, MINT, NAVY, RED, WINE
from render.scene import ChartPoint, Day, Deck, Grade
from tests.render.pixels import amount, changed_box, content_of, decoded, matches

START = ChartPoint(10, True, None)


def record(distribution=(), days=()):
    return stats_chart("Penguin", distribution, date(2026, 10, 5), days)


def plot(*points):
    """The review without its key."""
    return decoded(draw_review(review_chart((START, *points), "Penguin #1")))[:560]


def height_of(rgb, colour):
    return -np.nonzero(matches(rgb, colour))[0].mean()


def test_each_grade_has_its_own_shape():
    shapes = {
        (plot(ChartPoint(9, True, grade)).max(axis=-1) > 200).tobytes() for grade in get_args(Grade)
    }
    assert len(shapes) == 4


def test_a_point_is_higher_when_more_moves_are_needed():
    rgb = plot(
        ChartPoint(4, True, "best"), ChartPoint(8, True, "costly"), ChartPoint(None, True, "losing")
    )
    assert height_of(rgb, MINT) < height_of(rgb, GOLD) < height_of(rgb, CORAL)


def test_only_a_proved_loss_is_shaded_as_lost():
    assert amount(plot(ChartPoint(None, True, "losing")), WINE) > 50_000
    assert amount(plot(ChartPoint(None, False, "unknown")), WINE) < 100


def test_moves_in_a_lost_game_are_not_counted_as_unproved():
    def key(*points):
        return decoded(draw_review(review_chart((START, *points), "Penguin #1")))[580:]

    losing = ChartPoint(None, True, "losing")
    assert np.array_equal(key(losing, ChartPoint(None, True, "unknown")), key(losing))
    assert not np.array_equal(key(losing, ChartPoint(None, False, "unknown")), key(losing))


@pytest.mark.parametrize("needed", [0, 150, None])
@pytest.mark.parametrize("moves", [0, 200])
def test_the_shortest_and_longest_reviews_draw_every_mistake(moves, needed):
    points = (ChartPoint(needed, True, None), *[ChartPoint(needed, True, "costly")] * moves)
    rgb = decoded(draw_review(review_chart(points, "FreeCell #1", first_move=1801)))[:560]
    assert matches(rgb, GOLD).any(axis=0).sum() >= 4 * moves
    assert rgb.shape[1] == 1000


def test_progress_shows_a_card_for_each_one_home():
    def pips(home, colour):
        return amount(
            decoded(draw_progress(progress_chart(home, "Daily", "", Deck.FOUR_COLOUR)))[170:500],
            colour,
        )

    assert pips((0, 0, 5, 0), NAVY) == 0
    assert pips((13, 0, 0, 0), NAVY) == pytest.approx(13 * pips((1, 0, 0, 0), NAVY), rel=0.02)
    assert pips((0, 0, 6, 0), RED) == pytest.approx(3 * pips((0, 0, 2, 0), RED), rel=0.02)


def test_bars_are_in_proportion():
    rgb = decoded(draw_stats(record(distribution=(("par", 40), ("+1–2", 20)))))[:550]
    assert amount(rgb, GOLD) == pytest.approx(2 * amount(rgb, MINT), rel=0.06)


def test_each_kind_of_day_looks_different():
    assert len({content_of(draw_stats(record(days=(day,)))) for day in get_args(Day)}) == 6


def test_the_calendar_has_a_column_for_each_week():
    def tile(number):
        days = ("none",) * number + ("par",)
        chart, empty = (decoded(draw_stats(c))[:490] for c in (record(days=days), record()))
        return changed_box(empty, chart)

    monday, tuesday, next_monday = tile(0), tile(1), tile(7)
    assert (tuesday.x, next_monday.y) == (monday.x, monday.y)
    assert tuesday.y >= monday.bottom
    assert next_monday.x >= monday.right
    assert tile(83).right < 980


def test_bands_without_wins_look_like_no_record():
    no_wins = record(distribution=(("par", 0),))
    assert content_of(draw_stats(no_wins)) == content_of(draw_stats(record()))
