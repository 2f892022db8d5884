"""Why the engine says no, as facts. `bot.wording.refusals` puts them into words."""

from enum import Enum, auto
from typing import NamedTuple

from bot.engine.cards import Card
from bot.engine.moves import Move, Place


class Why(Enum):
    # A game's set-up and history
    NO_SUCH_DEAL = auto()
    WRONG_NUMBER_OF_CELLS = auto()
    MOVE_LIMIT = auto()
    NOTHING_TO_UNDO = auto()
    NOTHING_TO_REDO = auto()
    ALREADY_AT_START = auto()
    ALREADY_WON = auto()
    # The rules
    STAYS_HOME = auto()
    ALREADY_THERE = auto()
    BURIED = auto()
    NOT_NEXT_HOME = auto()
    NO_SUCH_PLACE = auto()
    CELL_TAKEN = auto()
    CELLS_FULL = auto()
    WRONG_RANK_FOR_EMPTY_COLUMN = auto()
    WRONG_PARENT = auto()
    RUN_TOO_LONG = auto()
    NOTHING_TO_DIG = auto()
    NO_ROOM_TO_DIG = auto()
    PARENT_IN_THE_WAY = auto()
    GOES_HOME_FIRST = auto()
    # A text names something that is not there, or cannot move
    NO_SUCH_COLUMN = auto()
    NO_SUCH_CELL = auto()
    COLUMN_EMPTY = auto()
    CELL_EMPTY = auto()
    CELLS_EMPTY = auto()
    NO_EMPTY_COLUMN = auto()
    FROM_HOME = auto()
    RANK_HOME = auto()
    RANK_BURIED = auto()
    RANK_ENDS_NO_COLUMN = auto()
    ELSEWHERE = auto()
    NO_CARDS_COUNTED = auto()
    WRONG_COUNT = auto()
    ALREADY_HOME = auto()
    PARENT_IN_CELL = auto()
    ALREADY_ON_PARENT = auto()
    STUCK_IN_CELL = auto()
    STUCK_IN_COLUMN = auto()
    STUCK_RUN = auto()
    # A text is not notation
    TOO_LONG = auto()
    TOO_MANY_MOVES = auto()
    SOLUTION_TOO_LONG = auto()
    OTHER_DEAL = auto()
    COUNTS_FROM_ZERO = auto()
    COMMAND_AMONG_MOVES = auto()
    NO_CARD_TO_DIG = auto()
    NO_MOVE = auto()
    CORRECTED = auto()
    UNKNOWN_WORD = auto()
    NO_BEAK = auto()
    COLUMN_TOO_HIGH = auto()
    NO_TARGET = auto()
    NO_SOURCE = auto()
    NOT_A_MOVE = auto()
    # A text can be read in several ways
    WHICH_LENGTH = auto()
    WHICH_READING = auto()
    NAMES_ANOTHER_CARD = auto()
    TOO_MANY_READINGS = auto()
    # Advice, which follows another reason
    LIKELY_MOVES = auto()
    LIKELY_SPELLING = auto()
    USE_COMMAS = auto()


class Reason(NamedTuple):
    """A cause, with those facts that bear on it."""

    why: Why
    card: Card | None = None
    place: Place | None = None
    others: tuple[Card, ...] = ()  # those in the card's way, or those that it needs
    origin: Place | None = None  # where a text wrongly says that the card is
    rank: int = 0
    amount: int = 0
    limit: int = 0  # what the amount is measured against
    text: str = ""  # as the member typed it
    word: str = ""  # the part of the text that is at fault
    game: str = ""  # a variant's name
    moves: tuple[Move, ...] = ()
