"""Every word that can be part of a move."""

from enum import Enum, auto
from string import ascii_lowercase

from bot.engine.cards import ACE, KING, RANK_CODES, Suit


class Kind(Enum):
    NUMBER = auto()  # a column or a rank
    LETTER = auto()  # a cell, a rank, a suit or home
    RANK = auto()
    SUIT = auto()
    COUNT = auto()  # how many cards move
    BEAK = auto()
    COLUMN = auto()
    CELL = auto()
    HOME = auto()
    FREE = auto()
    EMPTY = auto()
    TO = auto()
    DASH = auto()  # "to", or a list's bullet
    FROM = auto()
    OF = auto()
    THEN = auto()
    FILLER = auto()
    UNKNOWN = auto()


WHOLE_RUN = -1  # the count that "all" stands for


def _numbered(words: str) -> dict[str, int]:
    return {word: number for number, word in enumerate(words.split(), 1)}


NUMBER_WORDS = _numbered("one two three four five six seven eight nine ten")
ORDINAL_WORDS = _numbered("first second third fourth fifth sixth seventh eighth ninth tenth")
RANK_LETTERS = {code.lower(): rank for rank, code in enumerate(RANK_CODES, 1) if code.isalpha()}
SUIT_LETTERS = {suit.code.lower(): suit for suit in Suit}
CELL_LETTERS = ascii_lowercase
HOME_LETTER = "h"

_KEYWORDS = {
    Kind.BEAK: "beak",
    Kind.COLUMN: "column columns col pile stack tableau cascade",
    Kind.CELL: "cell cells freecell freecells flipper flippers reserve fc",
    Kind.HOME: "home foundation foundations",
    Kind.FREE: "free",
    Kind.EMPTY: "empty space gap",
    Kind.TO: "to on onto into in",
    Kind.FROM: "from",
    Kind.OF: "of",
    Kind.THEN: "then and",
    Kind.FILLER: "move play put send place the an any first please pls card",
}

WORDS: dict[str, tuple[Kind, int]] = {
    **{word: (kind, 0) for kind, words in _KEYWORDS.items() for word in words.split()},
    **{word: (Kind.NUMBER, number) for word, number in NUMBER_WORDS.items()},
    **{suit.name.lower(): (Kind.SUIT, suit) for suit in Suit},
    **{suit.name.lower().removesuffix("s"): (Kind.SUIT, suit) for suit in Suit},
    "ace": (Kind.RANK, ACE),
    "deuce": (Kind.RANK, 2),
    "jack": (Kind.RANK, 11),
    "queen": (Kind.RANK, 12),
    "king": (Kind.RANK, KING),
    "all": (Kind.COUNT, WHOLE_RUN),
}
