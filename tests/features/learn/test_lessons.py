"""Each lesson shows what it says that it does."""

import pytest

from bot.engine.moves import HOME, Move
from bot.engine.reasons import Why
from bot.engine.rules import objection, play
from bot.features.learn.lessons import LESSONS
from bot.solver import search


def moved(step):
    return step.before.find(step.move.card)[1]


def onto(step):
    return step.before.columns[step.move.to.slot][-1]


def fills_what_was_emptied(a, b):
    return not a.before.empty_columns and a.after.empty_columns == [b.move.to]


CLAIMS = {
    "cells": lambda a, b: len(a.automatic) == 1 and a.move.card == b.move.card,
    "runs": lambda a, b: moved(b) == (onto(a), a.move.card),
    "wrap": lambda a, b: (a.move.card.rank, onto(a).rank, onto(b)) == (13, 1, a.move.card),
    "beak": lambda a, b, c: c.move == (a.before.beak, HOME),
    "empty": lambda a, b: fills_what_was_emptied(a, b) and b.move.card.rank == a.before.last_rank,
    "par": lambda a, b: b.after.won and search.shortest(a.before).score == 2,
    "freecell": lambda a, b: a.move.card.suit.is_red and not b.move.card.suit.is_red,
    "bakers": lambda a, b: fills_what_was_emptied(a, b) and b.move.card.rank != 13,
    "eight-off": lambda a, b: objection(a.before, b.move).why is Why.RUN_TOO_LONG,
    "seahaven": lambda a, b: fills_what_was_emptied(a, b) and b.move.card.rank == 13,
}


@pytest.mark.parametrize("name", LESSONS)
def test_a_lesson_teaches_what_it_claims(name):
    lesson = LESSONS[name]
    assert CLAIMS[name](*lesson.line)
    for done, step in enumerate(lesson.line):
        assert lesson.progress(step.before) == done
        assert str(step.move.card) in lesson.instruction(done)
        assert "None" not in lesson.instruction(done)


def test_a_step_into_a_cell_takes_whichever_cell_is_free():
    lesson = LESSONS["beak"]
    position = play(lesson.line[0].before, Move.from_code("QCG")).after
    assert lesson.progress(position) == 1
    assert lesson.move_in(position, 1) == Move.from_code("6DF")
