"""How the demo's members play: well, but not all perfectly."""

from functools import lru_cache

from bot.engine.moves import Move
from bot.engine.options import legal_moves
from bot.engine.position import Position
from bot.engine.rules import Step, play
from bot.solver import search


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
