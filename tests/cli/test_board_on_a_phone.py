"""A whole game by tapping, at 390 by 844."""

import re

import pytest
from playwright.sync_api import expect

from bot.engine.deals import deal
from bot.engine.options import best_of, legal_moves
from bot.engine.variants import PENGUIN
from bot.solver import search
from bot.wording.moves import move_label
from tests.cli.browser import BROWSER, Visitor, phone, running_demo

pytestmark = pytest.mark.skipif(not BROWSER, reason="there is no Chromium on the PATH")

DEAL = 2
PADDING_MISSES_BY = 2  # pixels, which can shift only the second button of a row, sideways


def column_that_plays(step):
    position, moves = step.before, legal_moves(step.before)
    for slot, cards in enumerate(position.columns):
        if best_of(position, [move for move in moves if move.card in cards])[:1] == [step.move]:
            return slot
    return None


def test_a_whole_game_in_which_no_control_moves():
    with running_demo() as address, phone(address) as page:
        visitor = Visitor(page)
        visitor.become("Gentoo")
        visitor.slash("play", deal=DEAL)
        first = visitor.buttons()[: PENGUIN.columns + 1]
        assert first[-1].label == "Undo"
        for number, step in enumerate(search.shortest(deal(PENGUIN, DEAL)).line):
            if number == 3:
                visitor.tap("Hint")
            controls = visitor.buttons()[: len(first)]
            assert all(one.in_view for one in (visitor.picture(), *controls))
            for now, then in zip(controls, first, strict=True):
                slack = 0 if then.box.x == first[0].box.x else PADDING_MISSES_BY
                assert (now.box.y, now.box.height) == (then.box.y, then.box.height)
                assert abs(now.box.x - then.box.x) <= slack, now
            if (slot := column_that_plays(step)) is not None:
                visitor.tap(slot)
            else:
                visitor.pick(re.compile("\ufe0e?".join(move_label(step.move))))
        expect(visitor.last).to_contain_text("par, a perfect game")
