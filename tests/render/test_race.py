"""The race's picture."""

import pytest

from render.charts.race import Lane, RaceChart, draw_race, lane_boxes
from render.drawing.canvas import Box
from render.drawing.palette import ICE
from tests.render.pixels import amount, changed_box, decoded, encloses, within


def picture(*homes):
    lanes = tuple(Lane(home, home < 52) for home in homes)
    return decoded(draw_race(RaceChart("Penguin race 1", "Cards home", lanes)))


@pytest.mark.parametrize("count", [2, 8, 9, 25])
def test_every_lane_fits_a_picture_that_suits_a_phone(count):
    height, width, _ = picture(*[0] * count).shape
    assert 1 <= width / height <= 11 / 7
    assert all(encloses(Box(0, 0, width, height), box) for box in lane_boxes(count))


@pytest.mark.parametrize("count", [2, 25])
def test_each_card_takes_a_penguin_further(count):
    lane = lane_boxes(count)[0]
    pictures = [picture(home, *[0] * (count - 1)) for home in (0, 1, 2, 26, 50, 51)]
    trails = [amount(within(one, lane), ICE) for one in pictures]
    assert trails == sorted(set(trails))


@pytest.mark.parametrize("count", [2, 25])
def test_a_player_changes_only_their_own_lane(count):
    others = [7] * (count - 1)
    changed = changed_box(picture(*others, 0), picture(*others, 52))
    assert encloses(lane_boxes(count)[-1].grown(2), changed)
