"""The fullest boards stay within what Discord allows."""

from dataclasses import replace

import pytest

from bot.chat.panels.board import board_panel
from bot.engine.options import legal_moves
from bot.services.saved import HINT_MOVE, SavedGame
from bot.services.spectating import Spectating
from tests.engine.boards import board
from tests.services.acting import CHANNEL, Clock, Player, running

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


@pytest.mark.parametrize("as_text", [False, True])
@pytest.mark.parametrize("position", [EVERY_PLACE_CAN_MOVE, MOST_MOVES], ids=["taps", "menus"])
async def test_a_board_with_every_extra(sqlite_url, monkeypatch, position, as_text):
    moves = legal_moves(position)

    async def votes(*_):
        return [(move, 1000) for move in moves]

    monkeypatch.setattr(Spectating, "votes", votes)
    async with running(sqlite_url, Clock()) as services:
        dealt = await Player(services, 1).start(variant=position.variant, deal=1)
        saved = SavedGame(dealt.record, replace(dealt.game, position=position)).with_values(
            plan=moves[-1].code, hint_step=HINT_MOVE, shown_in=tuple(range(CHANNEL, CHANNEL + 25))
        )
        view = (await board_panel(services, saved, can_attach=not as_text)).to_send()["view"]

    parts = list(view.walk_children())
    ids = [part.custom_id for part in parts if hasattr(part, "custom_id")]
    offered = {option.value for part in parts for option in getattr(part, "options", ())}
    assert 25 < len(parts) <= 40
    assert view.content_length() <= 4000
    assert len(ids) == len(set(ids))
    assert offered == {move.code for move in moves}
