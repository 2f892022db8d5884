"""The moves that a player makes without thinking."""

from bot.engine.moves import Move, Place, column
from bot.engine.options import best_of, legal_moves
from bot.engine.position import Position


def by_instinct(position: Position) -> list[list[Move]]:
    """The legal moves in groups that are equally natural, the most natural first."""
    groups, rest = [], legal_moves(position)
    while rest:
        best = best_of(position, rest)[0]
        # Of two equals, `best_of` takes the first.
        groups.append([move for move in rest if best_of(position, [move, best])[0] == move])
        rest = [move for move in rest if move not in groups[-1]]
    return groups


def first_button(position: Position) -> list[Move]:
    """What the board's first live button may play: columns come first, then cell cards."""
    moves = legal_moves(position)
    for cards in (*position.columns, *zip(position.cells)):
        if best := best_of(position, [move for move in moves if move.card in cards]):
            return best
    return []


def nearest_to_home(position: Position) -> set[Place]:
    """The columns in which a card that a foundation wants lies under the fewest cards."""
    wanted = [
        (len(cards) - depth, column(slot))
        for slot, cards in enumerate(position.columns)
        for depth, card in enumerate(cards)
        if card == position.foundation_needs(card.suit)
    ]
    least = min((depth for depth, _place in wanted), default=0)
    return {place for depth, place in wanted if depth == least}
