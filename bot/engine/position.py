"""Where every card lies."""

from typing import NamedTuple

from bot.engine.cards import ACE, Card, Suit, card_of, wrap_rank
from bot.engine.moves import COLUMN, FOUNDATION, HOME, Place, cell, column
from bot.engine.variants import Variant


class Position(NamedTuple):
    variant: Variant
    columns: tuple[tuple[Card, ...], ...]  # buried card first
    cells: tuple[Card | None, ...]
    home: tuple[int, ...]  # cards on each suit's foundation
    beak: Card | None = None

    @property
    def base_rank(self) -> int:
        """The rank that starts a foundation."""
        return self.beak.rank if self.beak else ACE

    @property
    def last_rank(self) -> int:
        """The rank that ends a foundation."""
        return wrap_rank(self.base_rank - 1)

    @property
    def won(self) -> bool:
        return sum(self.home) == 52

    @property
    def free_cells(self) -> list[Place]:
        return [cell(slot) for slot, card in enumerate(self.cells) if card is None]

    @property
    def empty_columns(self) -> list[Place]:
        return [column(slot) for slot, cards in enumerate(self.columns) if not cards]

    def has(self, place: Place) -> bool:
        places = self.columns if place.zone is COLUMN else self.cells
        return place.zone is FOUNDATION or 0 <= place.slot < len(places)

    def height(self, card: Card) -> int:
        """How many cards go on its foundation before this one."""
        return (card.rank - self.base_rank) % 13

    def is_home(self, card: Card) -> bool:
        return self.height(card) < self.home[card.suit]

    def goes_home(self, card: Card) -> bool:
        """Whether its foundation is ready for this card."""
        return self.height(card) == self.home[card.suit]

    def foundation_top(self, suit: Suit) -> Card | None:
        count = self.home[suit]
        return card_of(self.base_rank + count - 1, suit) if count else None

    def foundation_needs(self, suit: Suit) -> Card | None:
        count = self.home[suit]
        return card_of(self.base_rank + count, suit) if count < 13 else None

    def find(self, card: Card) -> tuple[Place, tuple[Card, ...]]:
        """Where a card is, and the pile that starts with it: itself and all that lie on it."""
        columns = self.columns
        for cards in columns:  # a short cut, as most are exposed
            if cards and cards[-1] is card:
                return column(columns.index(cards)), (card,)
        if card in self.cells:
            return cell(self.cells.index(card)), (card,)
        for cards in columns:
            if card in cards:
                return column(columns.index(cards)), cards[cards.index(card) :]
        return HOME, (card,)
