"""Every English word that can be part of a move. `languages` adds those of others."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto

from bot.engine.cards import ACE, KING, Suit


class Kind(Enum):
    NUMBER = auto()  # a column or a rank
    LETTER = auto()  # a cell, a rank, a suit or home
    RANK = auto()
    SUIT = auto()
    COUNT = auto()  # how many cards move
    BEAK = auto()
    DIG = auto()
    COLUMN = auto()
    CELL = auto()
    HOME = auto()
    OUT = auto()  # home, or part of "dig it out"
    FREE = auto()
    EMPTY = auto()
    TO = auto()
    DASH = auto()  # "to", or a list's bullet
    FROM = auto()
    OF = auto()
    THEN = auto()
    FILLER = auto()
    CARD = auto()  # the word itself, which says nothing
    COMMAND = auto()
    UNKNOWN = auto()


class Verb(Enum):
    UNDO = auto()
    REDO = auto()
    HINT = auto()
    HELP = auto()
    RESTART = auto()
    BOARD = auto()


WHOLE_RUN = -1  # the count that "all" stands for


@dataclass(frozen=True, eq=False, kw_only=True)
class Vocabulary:
    """Spellings are in lower case, with commas between them. One may be of several words."""

    keywords: Mapping[Kind, str]
    valued: Mapping[Kind, Mapping[int, str]]  # words that stand for a number, rank or suit
    ordinals: Mapping[int, str]  # before a column or a cell
    before_count: str = ""  # "run of 2"
    after_count: str  # "2 cards"
    after_one: str  # "1 card"
    articles: str = ""  # those that are also a cell's letter
    everyday: str = ""  # spell a move or a command, but in chat are more likely to be themselves
    verbs: Mapping[Verb, str]
    command_padding: str  # may come with a verb: "undo 3 moves please"
    # The rest is for what English lacks.
    drops_accents: bool = False
    spaced: frozenset[str] = frozenset()  # never looked for inside a longer run of letters
    second_senses: Mapping[str, Kind] = field(default_factory=dict)  # "a" is also "to"
    definite_articles: str = ""  # those of `articles` that may come before a column's number
    # What a letter would stand for in this language. Such a reading is offered, never just played.
    rank_initials: Mapping[str, tuple[int, ...]] = field(default_factory=dict)
    suit_initials: Mapping[str, tuple[Suit, ...]] = field(default_factory=dict)
    suit_first: bool = False  # "Herz 7", "Pik-Ass"
    dig_last: bool = False  # "Pik 3 ausgraben"


def from_one(spellings: str) -> dict[int, str]:
    return dict(enumerate(spellings.split(), 1))


ENGLISH = Vocabulary(
    keywords={
        Kind.BEAK: "beak",
        Kind.DIG: "dig, dig out, dig up, dig for, uncover",
        Kind.COLUMN: "column, columns, col, pile, stack, tableau, cascade",
        Kind.CELL: "cell, cells, freecell, freecells, flipper, flippers, reserve, fc, temp",
        Kind.HOME: "home, foundation, foundations",
        Kind.OUT: "out",
        Kind.FREE: "free",
        Kind.EMPTY: "empty, space, gap",
        Kind.TO: "to, on, onto, into, in",
        Kind.FROM: "from, out of",
        Kind.OF: "of",
        Kind.THEN: "then, and",
        Kind.FILLER: "move, play, put, send, place, the, an, any, first, please, pls,"
        " top of, top card of",
        Kind.CARD: "card",
    },
    valued={
        Kind.NUMBER: from_one("one two three four five six seven eight nine ten"),
        Kind.RANK: {ACE: "ace", 2: "deuce", 11: "jack", 12: "queen", KING: "king"},
        Kind.SUIT: {
            Suit.CLUBS: "clubs, club",
            Suit.DIAMONDS: "diamonds, diamond",
            Suit.HEARTS: "hearts, heart",
            Suit.SPADES: "spades, spade",
        },
        Kind.COUNT: {WHOLE_RUN: "all"},
    },
    ordinals=from_one(
        "first,1st second,2nd third,3rd fourth,4th fifth,5th sixth,6th seventh,7th eighth,8th"
        " ninth,9th tenth,10th"
    ),
    before_count="x, v, run of",
    after_count="cards",
    after_one="card",
    articles="a",
    everyday="ac, ad, ah, as, b4, ch, eh, js, th, ts",
    verbs={
        Verb.UNDO: "undo",
        Verb.REDO: "redo",
        Verb.HINT: "hint",
        Verb.HELP: "help",
        Verb.RESTART: "restart",
        Verb.BOARD: "board",
    },
    command_padding="please, pls, x, count, move, moves, times",
)


def spellings(words: str) -> list[str]:
    return [word.strip() for word in words.split(",") if word.strip()]
