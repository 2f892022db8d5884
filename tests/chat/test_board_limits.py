"""The fullest boards stay within what Discord allows."""

from dataclasses import replace

import pytest

from bot.engine.options import legal_moves
from bot.features.play.board_panel import board_panel
from bot.features.watch.panels import watchers_addition
from bot.games.values import Par, Preferences, Status
from bot.games.views import GameView, GivenHint, Summary
from tests.engine.boards import board

EVERY_PLACE_CAN_MOVE = board(
    "eight-off",
    "9C | 9D | 9H | 9S | 5C | 5D | 5H | 5S",
    cells="8C 8D 8H 8S 4C 4D 4H 4S",
    home="3C 3D 3H 3S",
)
MOST_MOVES = board(
    "freecell",
    "KS QH JS TH 9S 8H 7S 6H 5S 4H | KC QD JC TD 9C 8D 7C 6D 5C 4D | - | - | - | - |"
    " KH QS JH TS 9H 8S 7H 6S 5H 4S | KD QC JD TC 9D 8C 7D 6C 5D 4C",
)
CHANNELS = range(10**18, 10**18 + 25)


def view_of(position):
    game = Summary(
        *(2**31, 2000, 10**18, False, False, position.variant, "A game", Status.PLAYING),
        *(0, Par(), True, True, position.home),
    )
    return GameView(game, position, 0, (), True, Preferences())


@pytest.mark.parametrize("can_attach", [False, True])
@pytest.mark.parametrize("position", [EVERY_PLACE_CAN_MOVE, MOST_MOVES], ids=["taps", "menus"])
async def test_a_board_with_every_extra(position, can_attach):
    moves = legal_moves(position)
    view = replace(view_of(position), hint=GivenHint(9, True, moves[-1].card, moves[-1]))
    watchers = watchers_addition(view.summary, CHANNELS, [(move, 1000) for move in moves])
    layout = (await board_panel(view, [watchers]).render(can_attach)).view

    parts = list(layout.walk_children())
    ids = [part.custom_id for part in parts if hasattr(part, "custom_id")]
    offered = {option.value for part in parts for option in getattr(part, "options", ())}
    assert 25 < len(parts) <= 40
    assert layout.content_length() <= 4000
    assert len(ids) == len(set(ids))
    assert offered == {move.code for move in moves}
