import pytest

from bot.engine.errors import IllegalMove, RuleError
from bot.engine.game import MAX_MOVES, Game, Setup
from bot.engine.variants import PENGUIN, VARIANTS
from tests.engine.boards import cards, move, saying, start

SETUP = Setup(PENGUIN, 1)


def played(codes, setup=SETUP):
    return Game.new(setup).play_all(map(move, codes.split()))


def test_a_run_scores_one_and_a_move_home_nothing():
    assert played("8C5 9C3").score == 2
    game = played("AS^", Setup(VARIANTS["freecell"], 2))
    assert (game.score, game.moves_made) == (0, 1)


def test_one_undo_takes_back_a_move_with_its_automatic_moves():
    game = played("2HA")
    assert game.last_step.automatic == cards("QS")
    assert game.undo().position == start()


def test_undone_and_redone_moves_both_score():
    game = played("8C5 9C3").undo(2)
    assert (game.score, game.depth) == (2, 0)
    game = game.redo().redo()
    assert (game.score, game.position, game.can_redo) == (4, played("8C5 9C3").position, False)


def test_only_a_different_move_forgets_what_could_be_redone():
    game = played("8C5 9C3").undo(2)
    assert game.play(move("8C5")).can_redo
    assert not game.play(move("TCA")).can_redo


def test_undo_stops_at_the_start():
    assert played("8C5 9C3").undo(99).log == "8C5 9C3 <2"


def test_restart_keeps_the_score():
    game = played("8C5 9C3").restart()
    assert (game.position, game.score) == (start(), 2)


@pytest.mark.parametrize("action", [Game.undo, Game.redo, Game.restart])
def test_a_new_game_has_nothing_to_undo_redo_or_restart(action):
    with pytest.raises(RuleError):
        action(Game.new(SETUP))


def test_an_illegal_move_is_refused():
    with pytest.raises(IllegalMove):
        played("8C5 TC5")


def test_the_line_leaves_out_undone_moves_and_the_history_keeps_them():
    game = played("8C5 9C3").undo().play(move("TCA"))
    assert [step.move.code for step in game.line] == ["8C5", "TCA"]
    assert [then.last_step.move.code for then in game.history()] == ["8C5", "9C3", "TCA"]


def test_an_opening_is_neither_scored_nor_undone():
    game = Game.new(Setup(PENGUIN, 1, opening=(move("8C5"),)))
    assert (game.position, game.score, game.depth) == (played("8C5").position, 0, 0)


def test_a_game_has_a_limit_of_moves():
    game = played("8CA 8C5 " * (MAX_MOVES // 2))
    with saying(RuleError, "limit of 2,000 moves"):
        game.play(move("8CA"))
    assert game.undo().depth == MAX_MOVES - 1
