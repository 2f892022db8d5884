"""Where two lines on one deal part."""

from bot.engine.comparing import choice_in, steps_in_common
from bot.engine.rules import play
from tests.engine.boards import move, start


def test_the_choice_of_cell_makes_no_difference():
    one, other = (play(start(), move(code)) for code in ("2HA", "2HB"))
    assert choice_in(one) == choice_in(other)
    assert steps_in_common([one], [other]) == 1


def test_going_home_by_way_of_a_cell_is_not_the_free_move():
    position = start(number=873314305)
    free, paid = (play(position, move(code)) for code in ("TD^", "TDA"))
    assert free.after == paid.after
    assert choice_in(free) != choice_in(paid)
    assert steps_in_common([free], [paid]) == 0
