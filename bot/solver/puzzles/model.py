"""What a puzzle is, and what can be said of a try at one."""

from dataclasses import dataclass
from enum import StrEnum

from bot.engine.moves import Move
from bot.engine.position import Position

LENGTHS = range(3, 11)  # of "Win in N"
DEALS = range(1, 1_000_001)  # that puzzles come from
ALL_CARDS = 52


def cards_in_play(position: Position) -> int:
    return ALL_CARDS - sum(position.home)


class Aim(StrEnum):
    WIN_IN = "win-in"  # win in the fewest counted moves
    BEST_MOVE = "best-move"  # play one move that begins a shortest win
    KEEP_THE_WIN = "keep-the-win"  # play one move after which the game can still be won


@dataclass(frozen=True, slots=True)
class Goal:
    aim: Aim
    moves: int | None = None  # the position's proved minimum, if the aim depends on it

    def __post_init__(self) -> None:
        if (self.moves is None) != (self.aim is Aim.KEEP_THE_WIN):
            raise ValueError("Every goal has a number of moves, except that of keeping the win.")


SAVE_THE_GAME = Goal(Aim.KEEP_THE_WIN)


class Theme(StrEnum):
    """What every solution does. Of several that are true, the first here names the puzzle."""

    LEAVE_THE_BEAK = "leave-the-beak"  # the beak could go home, and must not yet
    HOLD_BACK = "hold-back"  # the same, of another card
    EMPTY_A_COLUMN = "empty-a-column"  # none is empty: make one, and use it
    SPLIT_A_RUN = "split-a-run"  # take a card off its parent, other than by plain digging
    THERE_AND_BACK = "there-and-back"  # a card goes to a cell, and later back to a column
    USE_THE_WRAP = "use-the-wrap"  # build a King on an Ace
    REFUSE_A_BUILD = "refuse-a-build"  # a card that could go on its parent must take a cell
    FREE_A_CELL = "free-a-cell"  # play a card from a cell to a column
    MOVE_A_RUN = "move-a-run"  # move several cards as one
    USE_THE_SPACE = "use-the-space"  # move to an empty column
    FILL_THE_CELLS = "fill-the-cells"  # take the last free cell
    DIG_FIRST = "dig-first"  # take a cell, though another card could be built


@dataclass(frozen=True, slots=True)
class Puzzle:
    position: Position
    goal: Goal
    line: tuple[Move, ...]  # one solution, without the automatic moves
    theme: Theme | None  # every "Win in N" has one
    difficulty: float  # in bits: each one more halves the chance of guessing a solution


@dataclass(frozen=True, slots=True)
class DealtPuzzle:
    """A puzzle, and the way to it from a deal with the game's usual cells."""

    deal: int
    opening: tuple[Move, ...]  # without the automatic moves
    puzzle: Puzzle


class Standing(StrEnum):
    REACHED = "reached"
    REACHABLE = "reachable"
    TOO_LONG = "too-long"  # the game can be won, but not in so few moves
    UNWINNABLE = "unwinnable"


@dataclass(frozen=True, slots=True)
class Judgement:
    standing: Standing
    played: int  # how many of the moves were judged: the last of them ended the try, if any did
    needs: int | None = None  # the fewest counted moves that then win, if the goal counts them
    extra: int = 0  # by how many moves the best win now misses the goal

    @property
    def lost(self) -> bool:
        return self.standing in (Standing.TOO_LONG, Standing.UNWINNABLE)


class Unproved(Exception):
    """The budget ran out. No try at a puzzle that this package made can cause it."""
