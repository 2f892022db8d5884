"""A whole game by tapping, at 390 by 844."""

import pytest
from playwright.sync_api import expect

from bot.engine.deals import deal
from bot.engine.variants import VARIANTS
from bot.solver import search
from tests.cli.browser import BROWSER, Visitor, phone, running_demo

pytestmark = pytest.mark.skipif(not BROWSER, reason="there is no Chromium on the PATH")

GAME, DEAL = VARIANTS["seahaven"], 2  # the most columns, and a win in ten taps
PADDING_MISSES_BY = 2  # pixels, which can shift only the second button of a row, sideways


def test_a_whole_game_in_which_no_control_moves():
    with running_demo() as address, phone(address) as page:
        visitor = Visitor(page)
        visitor.become("Gentoo")
        visitor.slash("play", deal=DEAL, game=GAME.name)
        first = visitor.buttons()[: GAME.columns + 1]
        assert first[-1].label == "Undo"
        for number, step in enumerate(search.shortest(deal(GAME, DEAL)).line):
            if number == 3:
                visitor.tap("Hint")
            controls = visitor.buttons()[: len(first)]
            assert all(one.in_view for one in (visitor.picture(), *controls))
            for now, then in zip(controls, first, strict=True):
                slack = 0 if then.box.x == first[0].box.x else PADDING_MISSES_BY
                assert (now.box.y, now.box.height) == (then.box.y, then.box.height)
                assert abs(now.box.x - then.box.x) <= slack, now
            visitor.tap(step.before.find(step.move.card)[0].slot)
        expect(visitor.last).to_contain_text("par, a perfect game")
