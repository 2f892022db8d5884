"""The engine's reasons and moves in words."""

import pytest

from bot.engine.cards import CARDS
from bot.engine.deals import deal
from bot.engine.errors import RuleError
from bot.engine.moves import HOME, cell, column
from bot.engine.reasons import Reason, Why
from bot.engine.variants import VARIANTS
from bot.wording.moves import move_label, place_name, rank_phrase
from bot.wording.refusals import sentence
from tests.engine.boards import cards, move, saying

QUESTIONS = {Why.WHICH_LENGTH, Why.WHICH_READING, Why.NAMES_ANOTHER_CARD, Why.TOO_MANY_READINGS}


@pytest.mark.parametrize("cause", [cause for cause in Why if cause not in QUESTIONS])
def test_every_reason_is_a_whole_sentence(cause):
    facts = (CARDS["8C"], column(2), cards("9C"), cell(0), 12, 3, 4, "8c", "c", "Penguin")
    said = sentence(Reason(cause, *facts, moves=(move("8C5"),)))
    assert said.endswith((".", "?"))
    assert "None" not in said


def test_short_forms():
    labels = [move_label(move(code)) for code in ("8C5", "TCB", "JH^")]
    assert labels == ["8♣ → 5", "10♣ → cell", "J♥ → home"]
    assert list(map(place_name, (column(2), cell(0), HOME))) == ["column 3", "cell A", "home"]
    assert list(map(rank_phrase, (1, 8, 10, 13))) == ["an Ace", "an 8", "a 10", "a King"]


def test_a_bad_set_up_names_its_limits():
    with saying(RuleError, r"^Deal numbers run from 1 to 2,147,483,647\.$"):
        deal(VARIANTS["penguin"], 0)
    with saying(RuleError, r"^Eight Off is played with 4 to 8 cells\.$"):
        deal(VARIANTS["eight-off"], 1, cells=3)
