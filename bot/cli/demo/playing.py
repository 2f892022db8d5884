"""How the demo's members play a daily. Its number is secret, so they read the board's alt text."""

import re
from functools import lru_cache

from bot.engine.cards import CARDS, Suit
from bot.engine.moves import Move
from bot.engine.options import legal_moves
from bot.engine.position import Position
from bot.engine.rules import Step, play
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


@lru_cache(maxsize=1)
def _mistaken_opening(position: Position) -> tuple[Step, ...]:
    """The start of a shortest win, up to a move that is sure to make it longer."""
    best = search.shortest(position)
    for at, step in enumerate(best.line):
        left = sum(later.move.cost for later in best.line[at:])
        for move in legal_moves(step.before):
            wrong = play(step.before, move)
            rest = search.shortest(wrong.after)
            if rest.shortest and rest.score is not None and rest.score + move.cost > left:
                return *best.line[:at], wrong
    return ()


def winning_moves(position: Position, careless_moves: int | None) -> list[Move]:
    """A mistake that all share, the start of any win at all, and then the best finish.

    Given None, it is a shortest win.
    """

    def reached() -> Position:
        return line[-1].after if line else position

    line: list[Step] = []
    if careless_moves is not None:
        line += _mistaken_opening(position)
        line += search.solve(reached()).line[:careless_moves]
    return [step.move for step in (*line, *search.shortest(reached()).line)]
