"""One move as it was said, before the position gives it a meaning."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from bot.engine.cards import Card
from bot.engine.moves import Place


@dataclass(frozen=True, slots=True)
class Rank:
    """A card named without its suit."""

    rank: int


class Whichever(Enum):
    CELL = auto()
    EMPTY_COLUMN = auto()


Term = Place | Card | Rank | Whichever


class Phrase(NamedTuple):
    text: str  # normalised
    source: Term
    target: Term | None = None  # None sends the source to its best place
    size: int | None = None  # how many cards move
    origin: Place | None = None  # where the text says that a named card is
    linked: bool = False  # with "to", a dash or an arrow


class Span(NamedTuple):
    """A phrase that a clause may hold, and the index of the atom after it."""

    phrase: Phrase
    end: int


# For each index at which a move may start, in rising order, the phrases that start there.
Parses = dict[int, list[Span]]
