from pathlib import Path

import pytest

from bot.engine.cards import CARDS, DECK
from bot.engine.deals import LAST_DEAL, deal
from bot.engine.errors import RuleError
from bot.engine.variants import PENGUIN, VARIANTS
from tests.engine.boards import cards, every_card, saying, start

# Game, deal, columns (buried card first), then any dealt cells; checked against PySolFC.
LAYOUTS = [
    line.split(" ", 2) for line in (Path(__file__).parent / "layouts.txt").read_text().splitlines()
]


@pytest.mark.parametrize(("game", "number", "layout"), LAYOUTS, ids=lambda value: value[:9])
def test_layout_is_the_reference_one(game, number, layout):
    columns, _, cells = layout.partition("||")
    position = start(game, int(number))
    assert position.columns == tuple(map(cards, columns.split("|")))
    assert tuple(filter(None, position.cells)) == cards(cells)
    assert len(position.cells) == VARIANTS[game].cells


def test_the_beak_is_buried_and_its_rank_starts_the_other_foundations():
    position = start()
    assert position.beak == position.columns[0][0] == CARDS["JH"]
    assert position.home == (1, 1, 0, 1)


def test_a_deal_is_shown_as_dealt_even_with_an_ace_exposed():
    position = start("freecell", 2)
    assert position.columns[0][-1] == CARDS["AS"]
    assert position.home == (0, 0, 0, 0)


@pytest.mark.parametrize("game", VARIANTS)
def test_the_last_deal_has_every_card(game):
    assert every_card(start(game, LAST_DEAL)) == sorted(DECK)


@pytest.mark.parametrize("number", [0, -1, LAST_DEAL + 1])
def test_a_number_out_of_range_is_refused(number):
    with saying(RuleError, "from 1 to 2,147,483,647"):
        deal(PENGUIN, number)


def test_fewer_cells_leave_the_columns_alone():
    position = deal(PENGUIN, 1, cells=3)
    assert position.cells == (None, None, None)
    assert position.columns == start().columns


@pytest.mark.parametrize(("game", "cells"), [("penguin", 8), ("penguin", -1), ("eight-off", 3)])
def test_an_impossible_number_of_cells_is_refused(game, cells):
    with saying(RuleError, "cells"):
        deal(VARIANTS[game], 1, cells)
