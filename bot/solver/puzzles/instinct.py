"""The moves that a player makes without thinking."""

from bot.engine.moves import Move, Zone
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


def obvious_moves(position: Position) -> list[Move]:
    """The most natural moves, and any that dig for the nearest card that a foundation wants."""
    piles = [
        cards[depth:]
        for cards in position.columns
        for depth, card in enumerate(cards)
        if card == position.foundation_needs(card.suit)
    ]
    fewest = min(map(len, piles), default=0)
    nearest = {card for pile in piles if len(pile) == fewest for card in pile}
    natural, *others = by_instinct(position) or [[]]
    return natural + [move for group in others for move in group if move.card in nearest]


def plain_digging(position: Position) -> list[Move]:
    return [move for move in legal_moves(position) if move.to.zone is not Zone.COLUMN]
