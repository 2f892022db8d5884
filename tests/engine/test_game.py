import pytest

from bot.engine.digging import Dig
from bot.engine.errors import IllegalMove, RuleError
from bot.engine.game import MAX_MOVES, Game, Setup
from bot.engine.variants import PENGUIN, VARIANTS
from tests.engine.boards import cards, move, saying, start

SETUP = Setup(PENGUIN, 1)
FORGIVING = Setup(PENGUIN, 1, free_slips=3)
DIG = Dig.from_code("3S-")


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
    assert [made.step.move.code for made in game.history()] == ["8C5", "9C3", "TCA"]


def test_an_opening_is_neither_scored_nor_undone():
    game = Game.new(Setup(PENGUIN, 1, opening=(move("8C5"),)))
    assert (game.position, game.score, game.depth) == (played("8C5").position, 0, 0)


def test_a_game_has_a_limit_of_moves():
    game = played("8CA 8C5 " * (MAX_MOVES // 2))
    with saying(RuleError, "limit of 2,000 moves"):
        game.play(move("8CA"))
    assert game.undo().depth == MAX_MOVES - 1


def test_the_limit_covers_the_opening_and_a_whole_dig():
    opening = tuple(map(move, ["8CA", "8C5"] * (MAX_MOVES // 2)))
    game = Game.new(Setup(PENGUIN, 1, opening=opening[:-2])).play(move("8CA"))
    assert game.play(move("8C5")).moves_made == 2
    with saying(RuleError, "limit of 2,000 moves"):
        game.dig(DIG)
    with saying(RuleError, "limit of 2,000 moves"):
        Game.new(Setup(PENGUIN, 1, opening=opening))


def test_a_game_stored_past_the_limit_still_loads():
    opening = tuple(map(move, ["8CA", "8C5"] * MAX_MOVES))
    game = Game.from_log(Setup(PENGUIN, 1, opening=opening), "TCA 6DB <1")
    assert (game.score, game.depth, len(game.history())) == (2, 1, 2)
    with saying(RuleError, "limit of 2,000 moves"):
        game.redo()


def test_a_dig_scores_each_step_and_is_undone_and_redone_whole():
    game = played("8C5").dig(DIG)
    assert (game.log, game.score, game.depth) == ("8C5 TCA+6DB", 3, 3)
    assert [step.move.code for step in game.last_action] == ["TCA", "6DB"]
    back = Game.from_log(SETUP, game.log).undo()
    assert (back.position, back.score, back.depth) == (played("8C5").position, 3, 1)
    assert back.redo().log == "8C5 TCA+6DB <1 TCA+6DB"


def test_how_many_undos_reach_a_depth():
    game = played("8C5").dig(DIG).play(move("2HC"))
    assert [game.undos_to(depth) for depth in range(5)] == [3, 2, 2, 1, 0]


@pytest.mark.parametrize(
    ("code", "log"), [("8C5", "8C5"), ("3S-", "TCA+6DB"), ("8C5 TCA+6DB", "8C5 TCA+6DB")]
)
def test_any_button_code_can_be_played(code, log):
    assert Game.new(SETUP).play_code(code).log == log


def test_three_slips_are_free_and_the_fourth_is_not():
    game, seen = Game.new(FORGIVING), []
    for _ in range(4):
        game = game.play(move("8C5"))
        is_free, game = game.undo_is_a_slip, game.undo()
        seen.append((is_free, game.score, game.slips_left))
    assert seen == [(True, 0, 2), (True, 0, 1), (True, 0, 0), (False, 1, 0)]
    again = Game.from_log(FORGIVING, game.log)
    assert (again.log, again.score, again.slips_left) == ("8C5 ~ 8C5 ~ 8C5 ~ 8C5 <1", 1, 0)


def test_a_whole_dig_is_one_slip():
    game = Game.new(FORGIVING).dig(DIG).undo()
    assert (game.position, game.score, game.slips_left) == (start(), 0, 2)
    assert game.redo().score == 2


def test_only_the_action_just_made_can_be_a_slip():
    game = played("8C5 9C3", FORGIVING).undo()
    assert not game.undo_is_a_slip
    assert (game.undo().score, game.undo().slips_left) == (1, 2)


@pytest.mark.parametrize("codes", ["8C5", "8C5 9C3"])
@pytest.mark.parametrize("action", [Game.restart, lambda game: game.undo(2)])
def test_restarting_and_undoing_several_are_never_free(codes, action):
    game = played(codes, FORGIVING)
    after = Game.from_log(FORGIVING, action(game).log)
    assert (after.score, after.slips_left, after.depth) == (game.score, 3, 0)


def test_no_slip_is_spent_on_a_move_home():
    game = played("AS^", Setup(VARIANTS["freecell"], 2, free_slips=3))
    assert game.undo().slips_left == 3


def test_a_game_of_the_last_release_keeps_its_scoring():
    game = Game.from_log(SETUP, "8C5 <1 8C5 9C3 <2 TCA")
    assert (game.score, game.depth, game.undo_is_a_slip, game.undo().score) == (4, 1, False, 4)


def test_the_history_numbers_moves_as_the_score_does():
    setup = Setup(VARIANTS["freecell"], 2, free_slips=1)
    game = Game.from_log(setup, "AS^ 3HA ~ 3HA <1 3HB")
    history = game.history()
    assert [(made.number, made.free_slip, made.undone) for made in history] == [
        (None, False, False),
        (None, True, True),
        (1, False, True),
        (2, False, False),
    ]
    assert history[-1].score == game.score == 2
    assert [made.before.position for made in history] == [made.step.before for made in history]
