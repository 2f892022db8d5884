"""The 52 cards, and their names."""

from enum import IntEnum
from typing import NamedTuple

ACE, KING = 1, 13
RANK_CODES = "A23456789TJQK"


class Suit(IntEnum):
    CLUBS = 0
    DIAMONDS = 1
    HEARTS = 2
    SPADES = 3

    @property
    def code(self) -> str:
        return "CDHS"[self]

    @property
    def symbol(self) -> str:
        return "♣♦♥♠"[self]

    @property
    def is_red(self) -> bool:
        return self in (Suit.DIAMONDS, Suit.HEARTS)


def wrap_rank(rank: int) -> int:
    """Bring a rank past the King or below the Ace back into 1-13."""
    return (rank - 1) % 13 + 1


def rank_label(rank: int) -> str:
    return "10" if rank == 10 else RANK_CODES[rank - 1]


class Card(NamedTuple):
    rank: int
    suit: Suit

    @property
    def code(self) -> str:
        """The form for files and programs: ``TC``."""
        return CODES[self]

    def __str__(self) -> str:
        """The form for players: ``10♣``."""
        return _LABELS[self]


DECK = tuple(Card(rank, suit) for rank in range(ACE, KING + 1) for suit in Suit)
CODES = {card: RANK_CODES[card.rank - 1] + card.suit.code for card in DECK}
CARDS = {code: card for card, code in CODES.items()}
_LABELS = {card: rank_label(card.rank) + card.suit.symbol for card in DECK}


def card_of(rank: int, suit: int) -> Card:
    """The deck's own card, which is quicker to find and compare than a new one. Ranks wrap."""
    return DECK[(rank - 1) % 13 * 4 + suit]
