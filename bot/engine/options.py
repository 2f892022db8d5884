"""The moves on offer in a position, and which one a tap or a lone card means."""

from typing import NamedTuple

from bot.engine.cards import Card
from bot.engine.moves import COLUMN, HOME, Move, Place, Zone, cell, column
from bot.engine.position import Position
from bot.engine.rules import column_objection, exposed_run, is_run, parents
from bot.engine.variants import EmptyColumn


def legal_moves(position: Position) -> list[Move]:
    """Every move that changes the position.

    Free cells are interchangeable, as are empty columns, so only the first of each is offered,
    and a whole column is not offered another empty one.
    """
    room, moves = _Room.of(position), []
    for cards in position.columns:
        run = exposed_run(position.variant, cards)
        for start in range(len(run)):
            moves += _moves(position, room, run[start:], cards)
    for card in filter(None, position.cells):
        moves += _moves(position, room, (card,), ())
    return moves


def moves_of(position: Position, card: Card) -> list[Move]:
    source, pile = position.find(card)
    if source == HOME or not is_run(position.variant, pile):
        return []
    cards = position.columns[source.slot] if source.zone is COLUMN else ()
    return _moves(position, _Room.of(position), pile, cards)


class _Room(NamedTuple):
    """Where cards might go."""

    ends: dict[Card, int]  # each column's exposed card, with its slot
    empty_column: list[Place]  # the first, if any
    free_cell: list[Place]

    @classmethod
    def of(cls, position: Position) -> "_Room":
        ends = {cards[-1]: slot for slot, cards in enumerate(position.columns) if cards}
        empty = [column(position.columns.index(()))] if len(ends) < len(position.columns) else []
        free = [cell(position.cells.index(None))] if None in position.cells else []
        return cls(ends, empty, free)


def _moves(
    position: Position, room: _Room, run: tuple[Card, ...], whole: tuple[Card, ...]
) -> list[Move]:
    """The moves of a run that ends the column `whole`, which is empty for a cell's card."""
    card, slots = run[0], []
    for parent in parents(position.variant, card):
        # Where ranks wrap, a run of a whole suit ends in its own parent.
        if parent in room.ends and parent != run[-1]:
            slots.append(room.ends[parent])
    targets = [*map(column, sorted(slots)), *(room.empty_column if len(run) != len(whole) else ())]
    moves = [Move(card, to) for to in targets if not column_objection(position, run, to)]
    if len(run) == 1:
        if position.goes_home(card):
            moves.insert(0, Move(card, HOME))
        if whole and room.free_cell:
            moves.append(Move(card, room.free_cell[0]))
    return moves


def best_of(position: Position, moves: list[Move]) -> list[Move]:
    """The most natural of these moves: several only where a card has a choice of parents."""
    if len(moves) < 2:
        return moves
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
