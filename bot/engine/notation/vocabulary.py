"""Every English word that can be part of a move. `languages` adds those of others."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, IntEnum, auto

from bot.engine.cards import ACE, KING


class Kind(IntEnum):
    NUMBER = auto()  # a column or a rank
    ORDINAL = auto()
    LETTER = auto()  # a cell's
    RANK = auto()
    SUIT = auto()
    RANK_LETTER = auto()
    SUIT_LETTER = auto()
    RANK_INITIAL = auto()  # a language's own, which counts only as part of a card's name
    SUIT_INITIAL = auto()
    BEAK = auto()
    COUNT = auto()  # says by itself how many cards move: "all", "top"
    TIMES = auto()  # comes before their number: "x2"
    CARD = auto()
    CARDS = auto()
    COLUMN = auto()
    CELL = auto()
    HOME = auto()
    FREE = auto()
    EMPTY = auto()
    MOVE = auto()  # a verb that says nothing of where to
    PARK = auto()  # one that means a cell
    FINISH = auto()  # one that means home
    DIG = auto()
    PARTICLE = auto()  # the end of a verb: "dig 3s out"
    ARTICLE = auto()  # makes a number a rank: "the 3"
    COLUMN_ARTICLE = auto()  # by its gender, leaves it a column: "la 3"
    TO = auto()
    DASH = auto()
    IN = auto()  # may say where a card is: "10c in column 3 to cell"
    FROM = auto()
    OF = auto()
    THEN = auto()
    FIRST = auto()  # only opens a text: later, it would change the order of the moves
    PLEASE = auto()
    ASIDE = auto()  # says as little as "please", but is common in chat
    COMMAND = auto()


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
    """Spellings are in lower case, with commas between them.

    One may be of several words, and one with several senses is listed under each.
    """

    keywords: Mapping[Kind, str]
    valued: Mapping[Kind, Mapping[int, str]]  # words that stand for a number, rank or suit
    ordinal_endings: str  # after a digit
    everyday: str  # spell a move or a command, but in chat are more likely to be themselves
    verbs: str  # for each `Verb` in order, with spaces between them
    command_padding: str  # may come with a verb, as may an article or "please": "undo 3 moves"
    suit_first: bool = False  # "Herz 7", "Pik-Ass"
    verb_last: bool = False  # "Pik 3 ausgraben"


def from_one(spellings: str) -> dict[int, str]:
    return dict(enumerate(spellings.split(), 1))


def by_suit(spellings: str) -> dict[int, str]:
    """For clubs, diamonds, hearts and spades."""
    return dict(enumerate(spellings.split()))


ENGLISH = Vocabulary(
    keywords={
        Kind.BEAK: "beak",
        Kind.TIMES: "x, v, run of",
        Kind.CARD: "card",
        Kind.CARDS: "cards",
        Kind.COLUMN: "column, columns, col, row, pile, stack, tableau, cascade",
        Kind.CELL: "cell, cells, freecell, freecells, flipper, flippers, reserve, fc, temp, sell,"
        " free slot, free spot",
        Kind.HOME: "home, foundation, foundations, out, 🏠",
        Kind.FREE: "free",
        Kind.EMPTY: "empty, space, gap",
        Kind.MOVE: "move, play, put, send, place, take, drop, drag, shift, bring, add",
        Kind.PARK: "park, stash, store",
        Kind.DIG: "dig, dig out, dig up, dig for, uncover, free",
        Kind.PARTICLE: "out",
        Kind.ARTICLE: "the, a, an, any, my",
        Kind.TO: "to, on, onto, into, in, on top of, over, over to, goes to, goes on, goes in",
        Kind.IN: "in, on",
        Kind.FROM: "from, out of",
        Kind.OF: "of",
        Kind.THEN: "then, and, now, next, after that",
        Kind.FIRST: "first",
        Kind.PLEASE: "please, pls, plz",
        Kind.ASIDE: "ok, okay, ok so, thanks, thx, ty, lol, haha, lets, let s, lets do, let s do,"
        " can you, i want to",
    },
    valued={
        Kind.NUMBER: from_one("one two three four five six seven eight nine ten"),
        Kind.ORDINAL: from_one("first second third fourth fifth sixth seventh eighth ninth tenth"),
        Kind.LETTER: dict(enumerate("abcdefgh")),
        Kind.RANK: {ACE: "ace", 2: "deuce", 11: "jack", 12: "queen", KING: "king"},
        Kind.SUIT: by_suit("♣,clubs,club ♦,diamonds,diamond ♥,hearts,heart ♠,spades,spade"),
        Kind.RANK_LETTER: {ACE: "a", 10: "t", 11: "j", 12: "q", KING: "k"},
        Kind.SUIT_LETTER: by_suit("c d h s"),
        Kind.COUNT: {WHOLE_RUN: "all, run, run of, whole run", 1: "top, top card, last card"},
    },
    ordinal_endings="st, nd, rd, th",
    everyday="ac, ad, ah, as, b4, ch, eh, js, th, ts, store, free, back, hints",
    verbs="undo,back redo hint,hints help restart board",
    command_padding="x, count, move, moves, times, last, that, go, take, oops",
)


def spellings(words: str) -> list[str]:
    return [word.strip() for word in words.split(",") if word.strip()]
