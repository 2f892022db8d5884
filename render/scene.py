"""What a picture shows. Cards are codes such as ``TC``: a rank, then a suit."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Literal


class Deck(StrEnum):
    FOUR_COLOUR = "four-colour"
    CLASSIC = "classic"
    COLOUR_BLIND = "colour-blind"


@dataclass(frozen=True, slots=True)
class Foundation:
    suit: str
    top: str | None
    needs: str | None  # None once it is complete
    count: int


@dataclass(frozen=True, slots=True)
class Spot:
    zone: Literal["column", "cell", "foundation"]
    slot: int  # from 0; foundations are in the scene's order


@dataclass(frozen=True, slots=True)
class Hint:
    card: str  # marked with the run that lies on it
    to: Spot | None = None  # None marks the card and keeps its destination back


@dataclass(frozen=True, slots=True)
class Scene:
    columns: tuple[tuple[str, ...], ...]  # buried card first
    cells: tuple[str | None, ...]
    foundations: tuple[Foundation, ...]
    empty_column_takes: str | None = None  # a rank; None for any card
    beak: str | None = None
    moved: tuple[str, ...] = ()  # the last move's cards, and those that then went home
    moved_from: Spot | None = None
    hint: Hint | None = None
    title: str = ""  # "Penguin #8602"
    status: str = ""  # "12 moves · par 25"
    won: bool = False
    deck: Deck = Deck.FOUR_COLOUR


@dataclass(frozen=True, slots=True)
class Note:
    """A short lesson on the help picture, pointing at a place or at a card."""

    at: Spot | str
    text: str


@dataclass(frozen=True, slots=True)
class Progress:
    """All that may be shown in public of an open challenge."""

    home: tuple[int, ...]  # cards home in clubs, diamonds, hearts and spades
    title: str
    status: str
    deck: Deck = Deck.FOUR_COLOUR


Grade = Literal["best", "costly", "losing", "unknown"]


@dataclass(frozen=True, slots=True)
class ChartPoint:
    needed: int | None  # moves still needed; None where no win is known
    proved: bool  # `needed` is the minimum or, where it is None, the position is lost
    grade: Grade | None  # of the move that led here; None for the start


@dataclass(frozen=True, slots=True)
class ReviewChart:
    points: tuple[ChartPoint, ...]  # the start, then one after each move
    title: str
    first_move: int = 1  # the number of the move that led to points[1]


Day = Literal["par", "won", "hinted", "played", "missed", "none"]


@dataclass(frozen=True, slots=True)
class StatsChart:
    title: str
    distribution: tuple[tuple[str, int], ...]  # a label such as "par" or "+1–2", and its wins
    first_day: str  # ISO date of the Monday on which the calendar starts
    days: tuple[Day, ...]  # up to today, at most 12 weeks; "none" had no challenge
