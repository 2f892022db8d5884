"""What may move where, and what follows by itself."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import pairwise

from bot.engine.cards import DECK, KING, Card, Suit, wrap_rank
from bot.engine.errors import IllegalMove
from bot.engine.moves import HOME, Move, Place, Zone, cell, column
from bot.engine.position import Position
from bot.engine.reasons import Reason, Why
from bot.engine.variants import Build, EmptyColumn, RunLimit, Variant


@dataclass(frozen=True, slots=True)
class Step:
    """A player's move with the automatic moves that followed it: what one undo takes back."""

    before: Position
    move: Move
    automatic: tuple[Card, ...]  # went home by themselves, in this order
    after: Position

    @property
    def moves(self) -> tuple[Move, ...]:
        return (self.move, *(Move(card, HOME) for card in self.automatic))


def builds_on(variant: Variant, card: Card, parent: Card) -> bool:
    if parent.rank != wrap_rank(card.rank + 1) or (card.rank == KING and not variant.has_beak):
        return False
    if variant.build is Build.IN_SUIT:
        return card.suit == parent.suit
    return card.suit.is_red != parent.suit.is_red


def parents(variant: Variant, card: Card) -> tuple[Card, ...]:
    """The cards that this one builds on."""
    above = (Card(wrap_rank(card.rank + 1), suit) for suit in Suit)
    return tuple(parent for parent in above if builds_on(variant, card, parent))


def is_run(variant: Variant, cards: tuple[Card, ...]) -> bool:
    return all(builds_on(variant, card, parent) for parent, card in pairwise(cards))


def exposed_run(variant: Variant, cards: tuple[Card, ...]) -> tuple[Card, ...]:
    """The longest run at the free end of a column."""
    start = len(cards) - 1
    while start > 0 and builds_on(variant, cards[start], cards[start - 1]):
        start -= 1
    return cards[start:]


def longest_move(position: Position, to: Place) -> int:
    """How many cards may go to this column as one move."""
    limit = position.variant.run_limit
    if limit is RunLimit.NONE:
        return len(DECK)
    spare = [place for place in position.empty_columns if place != to]
    doublings = len(spare) if limit is RunLimit.FREE_CELLS_AND_COLUMNS else 0
    return (len(position.free_cells) + 1) << doublings


def objection(position: Position, move: Move) -> Reason | None:
    """Why the move cannot be played; None if it can."""
    card, to = move
    source, pile = position.find(card)
    if source == HOME:
        return Reason(Why.STAYS_HOME, card)
    if to == source or (to.zone is Zone.CELL and source.zone is Zone.CELL):
        return Reason(Why.ALREADY_THERE, card, source)
    if len(pile) > 1 and not (to.zone is Zone.COLUMN and is_run(position.variant, pile)):
        return Reason(Why.BURIED, card, source, pile[1:])
    if not position.has(to):
        return Reason(Why.NO_SUCH_PLACE, place=to)
    if to.zone is Zone.COLUMN:
        return _column_objection(position, pile, to)
    if to.zone is Zone.CELL:
        if not (holder := position.cells[to.slot]):
            return None
        return Reason(Why.CELL_TAKEN if None in position.cells else Why.CELLS_FULL, holder, to)
    needed = position.foundation_needs(card.suit)
    assert needed
    return None if card == needed else Reason(Why.NOT_NEXT_HOME, card, others=(needed,))


def _column_objection(position: Position, run: tuple[Card, ...], to: Place) -> Reason | None:
    variant, card, target = position.variant, run[0], position.columns[to.slot]
    if not target:
        if variant.empty_column is EmptyColumn.LAST_RANK and card.rank != position.last_rank:
            return Reason(Why.WRONG_RANK_FOR_EMPTY_COLUMN, rank=position.last_rank)
    elif not builds_on(variant, card, target[-1]):
        return Reason(Why.WRONG_PARENT, card, others=parents(variant, card))
    if len(run) > 1 and len(run) > (limit := longest_move(position, to)):
        return Reason(Why.RUN_TOO_LONG, card, amount=len(run), limit=limit)
    return None


def shift(position: Position, move: Move) -> Position:
    """Carry out one move that is known to be legal, and nothing after it."""
    source, pile = position.find(move.card)
    columns, cells, home = list(position.columns), list(position.cells), list(position.home)
    if source.zone is Zone.COLUMN:
        columns[source.slot] = columns[source.slot][: -len(pile)]
    else:
        cells[source.slot] = None
    if move.to.zone is Zone.COLUMN:
        columns[move.to.slot] += pile
    elif move.to.zone is Zone.CELL:
        cells[move.to.slot] = move.card
    else:
        home[move.card.suit] += 1
    return Position(position.variant, tuple(columns), tuple(cells), tuple(home), position.beak)


def exposed_cards(position: Position) -> Iterator[tuple[Place, Card]]:
    for slot, cards in enumerate(position.columns):
        if cards:
            yield column(slot), cards[-1]
    for slot, card in enumerate(position.cells):
        if card:
            yield cell(slot), card


@cache
def _children(variant: Variant, parent: Card) -> tuple[Card, ...]:
    return tuple(card for card in DECK if builds_on(variant, card, parent))


def is_needed(position: Position, card: Card) -> bool:
    """Whether a card in play might yet have to be built on this one.

    A card that starts a foundation needs no parent, as it can always go home. The beak is
    always needed, because ranks wrap and the last card of its suit builds on it.
    """
    return any(
        not position.is_home(child) and child.rank != position.base_rank
        for child in _children(position.variant, card)
    )


def next_automatic(position: Position) -> Card | None:
    """The first exposed card that can go home and can never be needed again."""
    base, home = position.base_rank, position.home
    for card in (*[cards[-1] for cards in position.columns if cards], *position.cells):
        if card and (card.rank - base) % 13 == home[card.suit] and not is_needed(position, card):
            return card
    return None


def play(position: Position, move: Move) -> Step:
    """Play a move, then send home every card that can never be needed again."""
    if reason := objection(position, move):
        raise IllegalMove(reason)
    after, automatic = shift(position, move), []
    while card := next_automatic(after):
        after = shift(after, Move(card, HOME))
        automatic.append(card)
    return Step(position, move, tuple(automatic), after)
