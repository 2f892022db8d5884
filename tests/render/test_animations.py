from io import BytesIO
from itertools import pairwise

import numpy as np
import pytest
from PIL import Image

from render.animations import replay
from render.animations.celebration import draw_celebration
from render.animations.hops import hops_between
from render.animations.replay import FINAL_PAUSE, draw_replay
from render.board.picture import draw_board
from tests.render.pixels import changed_box, decoded, frames, within
from tests.render.samples import dealt, played, winning_game, won


def frame_count(animation):
    return Image.open(BytesIO(animation)).n_frames


def test_a_replay_rests_on_each_board_and_glides_between_them():
    scenes = winning_game()[:4]
    shown = list(frames(draw_replay(scenes)))
    rests = [rgb for rgb, milliseconds in shown if milliseconds > 100]
    for rest, scene in zip(rests, scenes, strict=True):
        assert np.array_equal(rest, decoded(draw_board(scene)))
    assert len(shown) >= 4 * len(scenes)
    assert not any(np.array_equal(a, b) for (a, _), (b, _) in pairwise(shown))
    assert shown[-1][1] == FINAL_PAUSE


def test_a_replay_ends_on_the_win():
    scenes = winning_game()[-2:]
    for rgb, _ in frames(draw_replay(scenes)):
        last = rgb
    assert np.array_equal(last, decoded(draw_board(scenes[-1])))


@pytest.mark.parametrize("game", ["penguin", "freecell"])
def test_hops_lead_from_each_scene_to_the_next(game):
    for before, after in pairwise(winning_game(game)):
        reached = hops_between(before, after)[-1].after
        assert reached.columns == after.columns
        assert reached.cells == after.cells
        assert reached.foundations == after.foundations


def test_nothing_glides_across_an_undo_or_a_gap():
    scenes = winning_game()
    assert hops_between(scenes[3], scenes[2]) == []
    assert hops_between(scenes[0], scenes[9]) == []
    assert hops_between(scenes[-1], scenes[-2]) == []


def test_the_longest_game_is_thinned_to_fit():
    animation = draw_replay((winning_game() * 48)[:2001])
    assert len(animation) < 5_000_000
    assert 25 <= frame_count(animation) <= 201


def test_a_replay_over_the_size_limit_is_thinned_again(monkeypatch):
    monkeypatch.setattr(replay, "SIZE_LIMIT", 250_000)
    scenes = played("freecell", 1, 8) + played("freecell", 2, 8)
    animation = draw_replay(scenes)
    assert len(animation) < 251_000
    assert np.array_equal(list(frames(animation))[-1][0], decoded(draw_board(scenes[-1])))


def test_a_replay_needs_one_scene():
    assert [milliseconds for _, milliseconds in frames(draw_replay([dealt()]))] == [FINAL_PAUSE]
    with pytest.raises(ValueError, match="at least one"):
        draw_replay([])


def test_a_celebration_is_small_and_keeps_its_own_score_in_every_frame():
    animation = draw_celebration(won())
    other = draw_celebration(won("seahaven", 2147483647)._replace(status="Won in 112"))
    still = decoded(animation)
    words = changed_box(still, decoded(other))
    assert len(animation) < 600_000
    assert frame_count(animation) >= 12
    for (previous, _), (rgb, _) in pairwise(frames(animation)):
        assert np.array_equal(within(rgb, words), within(still, words))
        assert not np.array_equal(previous, rgb)
