"""Where taps would go after moves that are still on their way, for a page on a slow link."""

from functools import lru_cache
from itertools import islice

from bot.engine.cards import CODES
from bot.engine.moves import HOME
from bot.engine.options import legal_moves
from bot.engine.position import Position
from bot.engine.rules import play
from bot.web.piles import pile_id, taps_among, taps_in

_MOST_POSITIONS = 100  # all of a usual tree, and the nearest part of an open FreeCell board's

# Its pile and, as far as they were looked into, the cards that follow it and the taps after it.
Tap = list[object]


@lru_cache(32)  # for a member's other tabs, and for a view that is sent again
def taps_ahead(position: Position, depth: int) -> list[Tap]:
    """One for each legal move. A drag takes longer than a tap, so it is followed one less far."""
    moves = legal_moves(position)
    taps = taps_among(position, moves)
    firsts: list[Tap] = [[pile_id(move.to, move.card)] for move in moves]
    queue = [
        (position, move, tap, left)
        for move, tap in zip(moves, firsts, strict=True)
        if (left := depth - (taps[move.card] != move))
    ]
    for before, move, tap, left in islice(queue, _MOST_POSITIONS):
        step, later = play(before, move), {}
        for card, best in taps_in(step.after).items():
            later[CODES[card]] = following = Tap([pile_id(best.to, card)])
            if left > 1:
                queue.append((step.after, best, following, left - 1))
        tap += [(CODES[gone], pile_id(HOME, gone)) for gone in step.automatic], later
    return firsts
