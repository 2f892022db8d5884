"""How the demo's members play a daily. Its number is secret, so they read the board's alt text."""

import re

from bot.engine.cards import CARDS, Suit
from bot.engine.moves import Move
from bot.engine.position import Position
from bot.engine.variants import PENGUIN
from bot.solver import search

_CARD = re.compile(r"\b(ace|jack|queen|king|10|[2-9])(?: of)? (club|diamond|heart|spade)s\b")
_DEPTH = 7


def position_in(alt_text: str) -> Position | None:
    """Of a fresh deal of Penguin. None if the picture has no such deal."""
    codes = (("T" if rank == "10" else rank[0]) + suit[0] for rank, suit in _CARD.findall(alt_text))
    cards = [CARDS[code.upper()] for code in codes][: PENGUIN.columns * _DEPTH]
    if len(cards) < PENGUIN.columns * _DEPTH:
        return None
    beak = cards[0]
    return Position(
        variant=PENGUIN,
        columns=tuple(tuple(cards[top : top + _DEPTH]) for top in range(0, len(cards), _DEPTH)),
        cells=(None,) * PENGUIN.cells,
        home=tuple(int(suit != beak.suit) for suit in Suit),
        beak=beak,
    )


def winning_moves(position: Position, careless_moves: int) -> list[Move]:
    """The start of any win at all, and then the best finish."""
    opening = search.solve(position).line[:careless_moves]
    finish = search.shortest(opening[-1].after if opening else position).line
    return [step.move for step in (*opening, *finish)]
