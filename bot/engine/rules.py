"""What may move where, and what follows by itself."""

from collections.abc import Iterable
from functools import cache, lru_cache
from typing import NamedTuple

from bot.engine.cards import DECK, KING, Card, Suit, card_of, wrap_rank
from bot.engine.errors import IllegalMove
from bot.engine.moves import CELL, COLUMN, FOUNDATION, HOME, Move, Place
from bot.engine.position import Position
from bot.engine.reasons import Reason, Why
from bot.engine.variants import Build, EmptyColumn, RunLimit, Variant


class Step(NamedTuple):
    """A player's move with the automatic moves that followed it."""

    before: Position
    move: Move
    automatic: tuple[Card, ...]  # went home by themselves, in this order
    after: Position

    @property
    def moves(self) -> tuple[Move, ...]:
        return (self.move, *(Move(card, HOME) for card in self.automatic))


@cache
def parent_table(variant: Variant) -> dict[Card, tuple[Card, ...]]:
    def fits(card: Card, parent: Card) -> bool:
        if parent.rank != wrap_rank(card.rank + 1) or (card.rank == KING and not variant.has_beak):
            return False
        if variant.build is Build.IN_SUIT:
            return card.suit == parent.suit
        return card.suit.is_red != parent.suit.is_red

    return {card: tuple(parent for parent in DECK if fits(card, parent)) for card in DECK}


def parents(variant: Variant, card: Card) -> tuple[Card, ...]:
    """The cards that this one builds on."""
    return parent_table(variant)[card]


def builds_on(variant: Variant, card: Card, parent: Card) -> bool:
    return parent in parent_table(variant)[card]


def is_run(variant: Variant, cards: tuple[Card, ...]) -> bool:
    return len(exposed_run(variant, cards)) == len(cards)


def exposed_run(variant: Variant, cards: tuple[Card, ...]) -> tuple[Card, ...]:
    """The longest run at the free end of a column."""
    start, fitting = len(cards) - 1, parent_table(variant)
    while start > 0 and cards[start - 1] in fitting[cards[start]]:
        start -= 1
    return cards[start:]


def longest_move(position: Position, to: Place) -> int:
    """How many cards may go to this column as one move."""
    limit = position.variant.run_limit
    if limit is RunLimit.NONE:
        return len(DECK)
    spare = position.columns.count(()) - (not position.columns[to.slot])
    doublings = spare if limit is RunLimit.FREE_CELLS_AND_COLUMNS else 0
    return (position.cells.count(None) + 1) << doublings


def objection(position: Position, move: Move) -> Reason | None:
    """Why the move cannot be played; None if it can."""
    return _objection(position, *position.find(move.card), move.to)


def _objection(
    position: Position, source: Place, pile: tuple[Card, ...], to: Place
) -> Reason | None:
    card, zone = pile[0], to.zone
    if source.zone is FOUNDATION:
        return Reason(Why.STAYS_HOME, card)
    if zone is source.zone and (zone is CELL or to.slot == source.slot):
        return Reason(Why.ALREADY_THERE, card, source)
    if len(pile) > 1 and not (zone is COLUMN and is_run(position.variant, pile)):
        return Reason(Why.BURIED, card, source, pile[1:])
    if not position.has(to):
        return Reason(Why.NO_SUCH_PLACE, place=to)
    if zone is COLUMN:
        return column_objection(position, pile, to)
    if zone is CELL:
        if not (holder := position.cells[to.slot]):
            return None
        return Reason(Why.CELL_TAKEN if None in position.cells else Why.CELLS_FULL, holder, to)
    if position.goes_home(card):
        return None
    needed = position.foundation_needs(card.suit)
    assert needed
    return Reason(Why.NOT_NEXT_HOME, card, others=(needed,))


def column_objection(position: Position, run: tuple[Card, ...], to: Place) -> Reason | None:
    """Why another column will not take a run that is free to move."""
    variant, card, target = position.variant, run[0], position.columns[to.slot]
    if not target:
        if variant.empty_column is EmptyColumn.LAST_RANK and card.rank != position.last_rank:
            return Reason(Why.WRONG_RANK_FOR_EMPTY_COLUMN, rank=position.last_rank)
    elif not builds_on(variant, card, target[-1]):
        return Reason(Why.WRONG_PARENT, card, others=parents(variant, card))
    if len(run) > 1 and len(run) > (limit := longest_move(position, to)):
        return Reason(Why.RUN_TOO_LONG, card, amount=len(run), limit=limit)
    return None


_Columns = list[tuple[Card, ...]]
_Cells = list[Card | None]


def shift(position: Position, move: Move) -> Position:
    """Carry out one move that is known to be legal, and nothing after it."""
    columns, cells, home = _shifted(position, *position.find(move.card), move.to)
    return Position(position.variant, tuple(columns), tuple(cells), tuple(home), position.beak)


def _shifted(
    position: Position, source: Place, pile: tuple[Card, ...], to: Place
) -> tuple[_Columns, _Cells, list[int]]:
    columns, cells, home = [*position.columns], [*position.cells], [*position.home]
    if source.zone is COLUMN:
        columns[source.slot] = columns[source.slot][: -len(pile)]
    else:
        cells[source.slot] = None
    if to.zone is COLUMN:
        columns[to.slot] += pile
    elif to.zone is CELL:
        cells[to.slot] = pile[0]
    else:
        home[pile[0].suit] += 1
    return columns, cells, home


@cache
def _dependants(variant: Variant, base_rank: int) -> dict[Card, list[tuple[Suit, int]]]:
    """For each card, the suit and height of every card that may have to be built on it.

    A card that starts a foundation needs no parent, as it can always go home. The beak is
    always needed, because ranks wrap and the last card of its suit builds on it.
    """
    dependants: dict[Card, list[tuple[Suit, int]]] = {card: [] for card in DECK}
    for card in DECK:
        if height := (card.rank - base_rank) % 13:
            for parent in parents(variant, card):
                dependants[parent].append((card.suit, height))
    return dependants


@lru_cache(maxsize=4096)
def _due(variant: Variant, base_rank: int, *home: int) -> frozenset[Card]:
    dependants, due = _dependants(variant, base_rank), []
    for own_suit, count in enumerate(home):
        if count < 13:
            card = card_of(base_rank + count, own_suit)
            for suit, height in dependants[card]:
                if home[suit] <= height:
                    break
            else:
                due.append(card)
    return frozenset(due)


def due_home(position: Position) -> frozenset[Card]:
    """The cards, exposed or not, that can go home and can never be needed again."""
    return _due(position.variant, position.base_rank, *position.home)


def next_automatic(position: Position) -> Card | None:
    """The first exposed card that is due to go home."""
    return _take_first(due_home(position), [*position.columns], [*position.cells])


def _take_first(due: frozenset[Card], columns: _Columns, cells: _Cells) -> Card | None:
    """Remove the first exposed card that is due."""
    for cards in columns:
        if cards and cards[-1] in due:
            columns[columns.index(cards)] = cards[:-1]
            return cards[-1]
    for card in cells:
        if card and card in due:
            cells[cells.index(card)] = None
            return card
    return None


def play(position: Position, move: Move) -> Step:
    """Play a move, then send home every card that can never be needed again."""
    source, pile = position.find(move.card)
    return play_found(position, source, pile, move.to)


def play_line(position: Position, moves: Iterable[Move]) -> list[Step]:
    steps: list[Step] = []
    for move in moves:
        steps.append(play(steps[-1].after if steps else position, move))
    return steps


def play_found(position: Position, source: Place, pile: tuple[Card, ...], to: Place) -> Step:
    """As `play`, for a caller that has the card's place and pile from `Position.find`."""
    if reason := _objection(position, source, pile, to):
        raise IllegalMove(reason)
    columns, cells, home = _shifted(position, source, pile, to)
    variant, base_rank = position.variant, position.base_rank
    automatic: tuple[Card, ...] = ()
    while (due := _due(variant, base_rank, *home)) and (card := _take_first(due, columns, cells)):
        home[card.suit] += 1
        automatic += (card,)
    after = Position(variant, tuple(columns), tuple(cells), tuple(home), position.beak)
    return Step(position, Move(pile[0], to), automatic, after)
