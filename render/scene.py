"""What a picture shows, its words included. Cards are codes such as ``TC``: a rank, then a suit.

Where a field's example has asterisks, what stands between them is drawn larger.
"""

from enum import StrEnum
from string import ascii_uppercase
from typing import Literal, NamedTuple

SUIT_SIGNS = {"C": "♣", "D": "♦", "H": "♥", "S": "♠"}
CALENDAR_WEEKS = 12

Grade = Literal["best", "costly", "losing", "unknown"]
Day = Literal["par", "won", "hinted", "played", "missed", "none"]


def rank_label(card_or_rank: str) -> str:
    return "10" if card_or_rank[0] == "T" else card_or_rank[0]


def card_label(card: str) -> str:
    return rank_label(card) + SUIT_SIGNS[card[1]]


class Deck(StrEnum):
    FOUR_COLOUR = "four-colour"
    TWO_COLOUR = "classic"
    COLOUR_BLIND = "colour-blind"
    AUTOMATIC = "automatic"  # four colours, unless the game's rules go by two


class Foundation(NamedTuple):
    suit: str
    top: str | None
    needs: str | None  # None once it is complete


class Spot(NamedTuple):
    zone: Literal["column", "cell", "foundation"]
    slot: int  # from 0; foundations are in the scene's order

    @property
    def label(self) -> str:
        """A cell's letter or a column's number."""
        return ascii_uppercase[self.slot] if self.zone == "cell" else str(self.slot + 1)


class Hint(NamedTuple):
    card: str  # marked with the run that lies on it
    to: Spot | None = None  # None marks the card and keeps its destination back


class BoardWords(NamedTuple):
    needs: str  # above a foundation, which fills in its rank: "next *{rank}*"
    complete: str  # above a foundation that needs nothing
    vacancy: str  # the lines in an empty column: "*Q*\nonly"
    rule: str  # "Empty column takes *Q*"
    beak: str  # "Beak *K*", which the suit follows
    solved: str


class Scene(NamedTuple):
    columns: tuple[tuple[str, ...], ...]  # buried card first
    cells: tuple[str | None, ...]
    foundations: tuple[Foundation, ...]
    words: BoardWords
    empty_column_takes: str | None = None  # a rank; None for any card
    beak: str | None = None
    moved: tuple[str, ...] = ()  # the last move's cards, and those that then went home
    moved_from: Spot | None = None
    hint: Hint | None = None
    title: str = ""  # "Penguin #8602"
    status: str = ""  # "12 moves · par 25"
    won: bool = False
    deck: Deck = Deck.FOUR_COLOUR


class Note(NamedTuple):
    at: Spot | str  # the place or card that it points at, on the help picture
    text: str


class Progress(NamedTuple):
    home: tuple[int, ...]  # cards home in clubs, diamonds, hearts and spades
    title: str
    status: str
    total: str  # "*23* of 52 cards home"
    deck: Deck


class ChartPoint(NamedTuple):
    needed: int | None  # moves still needed; None where no win is known
    proved: bool  # `needed` is the minimum or, where it is None, the position is lost
    grade: Grade | None  # of the move that led here; None for the start
    numbered: bool = True  # False for a move home, which is not on the score

    @property
    def outlook(self) -> Literal["winnable", "lost", "unknown"]:
        return "winnable" if self.needed is not None else "lost" if self.proved else "unknown"


class ReviewChart(NamedTuple):
    points: tuple[ChartPoint, ...]  # the start, then one after each move
    title: str
    first_move: int  # the number of the move that led to points[1]
    x_label: str
    y_label: str
    lost: str
    no_win_found: str
    key: tuple[str, ...]  # for each Grade, in order


class StatsChart(NamedTuple):
    title: str
    distribution: tuple[tuple[str, int], ...]  # a label such as "par" or "+1–2", and its wins
    days: tuple[Day, ...]  # from a Monday to today; "none" had no challenge
    headings: tuple[str, str]  # of the distribution and of the calendar
    no_wins: str
    weekdays: tuple[str, ...]  # initials, from Monday
    months: tuple[str, ...]  # the one in which each week starts
    summary: str
    key: tuple[str, ...]  # for each Day but "none", in order
