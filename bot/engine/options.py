"""The moves on offer in a position, and which one a tap or a lone card means."""

from bot.engine.cards import Card
from bot.engine.moves import HOME, Move, Zone, column
from bot.engine.position import Position
from bot.engine.rules import builds_on, exposed_run, objection
from bot.engine.variants import EmptyColumn


def legal_moves(position: Position) -> list[Move]:
    """Every move that changes the position.

    Free cells are interchangeable, as are empty columns, so only the first of each is offered,
    and a whole column is not offered another empty one.
    """
    cards = [card for pile in position.columns for card in exposed_run(position.variant, pile)]
    cards += [card for card in position.cells if card]
    return [move for card in cards for move in moves_of(position, card)]


def moves_of(position: Position, card: Card) -> list[Move]:
    source, pile = position.find(card)
    targets = [HOME] if card == position.foundation_needs(card.suit) else []
    targets += [
        column(slot)
        for slot, cards in enumerate(position.columns)
        if cards and builds_on(position.variant, card, cards[-1])
    ]
    if source.zone is Zone.CELL or pile != position.columns[source.slot]:
        targets += position.empty_columns[:1]
    if len(pile) == 1:
        targets += position.free_cells[:1]
    return [move for to in targets if objection(position, move := Move(card, to)) is None]


def best_of(position: Position, moves: list[Move]) -> list[Move]:
    """The most natural of these moves: several only where a card has a choice of parents."""
    if not moves:
        return []
    best = min(moves, key=lambda move: _preference(position, move))
    rank = _preference(position, best)
    return [m for m in moves if m.card == best.card and _preference(position, m) == rank]


def _preference(position: Position, move: Move) -> int:
    if move.to == HOME:
        return 0
    if move.to.zone is Zone.CELL:
        return 3
    if position.columns[move.to.slot]:
        return 1
    # A column that takes any card is worth more than a cell, so a single card leaves it free.
    single = len(position.find(move.card)[1]) == 1
    return 4 if single and position.variant.empty_column is EmptyColumn.ANY_CARD else 2
