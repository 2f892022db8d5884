"""What a review says of the moves that it could not prove."""

import re
from dataclasses import replace

from bot.engine.deals import deal
from bot.engine.options import legal_moves
from bot.engine.rules import play
from bot.engine.variants import PENGUIN
from bot.solver import search
from tests.chat.reading import text


def wastes_one(position, move):
    return move.cost and search.shortest(play(position, move).after).score == 30


async def test_an_unproved_move_gets_an_estimate_that_is_labelled(adelie, monkeypatch):
    def unproved(positions, assess=search.assess):
        return [replace(one, shortest=False, at_least=0) for one in assess(positions)]

    await adelie.slash("play", deal=1)
    start = deal(PENGUIN, 1)
    await adelie.move(next(move for move in legal_moves(start) if wastes_one(start, move)).text)
    won = await adelie.win()
    assert (await adelie.game()).game.score == 31
    monkeypatch.setattr(search, "assess", unproved)
    said = text(await adelie.click(won, "Review"))
    assert re.search(r"⬜ Move 1: .*\. Estimate: it cost 1 move\.", said)
    assert "Estimate: 30 unproved moves cost nothing." in said
    assert "It cost" not in said
