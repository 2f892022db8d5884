"""The small values that are kept with a game or a player."""

from dataclasses import dataclass
from enum import IntEnum, StrEnum
from typing import Self

from bot.engine.moves import Move
from bot.solver.results import Solution, Verdict
from render.scene import Deck


class Status(StrEnum):
    PLAYING = "playing"
    WON = "won"
    RESIGNED = "resigned"


class ParState(StrEnum):
    PENDING = "pending"
    PROVED = "proved"
    BEST_KNOWN = "best_known"
    UNWINNABLE = "unwinnable"
    UNKNOWN = "unknown"


@dataclass(frozen=True, slots=True)
class Par:
    moves: int | None = None
    state: ParState = ParState.PENDING

    @classmethod
    def known(cls, moves: int | None, proved: bool) -> Self:
        return cls(moves, ParState.PROVED if proved else ParState.BEST_KNOWN)

    @classmethod
    def found_by(cls, solution: Solution) -> Self:
        if solution.verdict is Verdict.WINNABLE:
            return cls.known(solution.score, solution.shortest)
        return cls(None, ParState(solution.verdict.value))

    @property
    def proved(self) -> bool:
        return self.state is ParState.PROVED

    def after_win(self, score: int) -> "Par":
        """A player who does better than the solver sets the best known score."""
        unproved = self.state in (ParState.BEST_KNOWN, ParState.UNKNOWN)
        beaten = unproved and (self.moves is None or score < self.moves)
        return Par(score, ParState.BEST_KNOWN) if beaten else self


class HintStep(IntEnum):
    NONE = 0
    VERDICT = 1  # all that there is to say of a lost game
    CARD = 2
    MOVE = 3


@dataclass(frozen=True, slots=True)
class HintPlan:
    """The win that hints follow, if there is one, and how much of its next move has been given."""

    step: HintStep = HintStep.NONE
    line: tuple[Move, ...] = ()
    proved: bool = False


class Audience(StrEnum):
    DEFAULT = "default"  # a public game's own server; nobody, for a private game
    SHARED = "shared"
    NOBODY = "nobody"


@dataclass(frozen=True, slots=True)
class Preferences:
    deck: Deck = Deck.AUTOMATIC
    text_board: bool = False
    watchable: bool = True
    coach: bool = False


def to_codes(moves: tuple[Move, ...]) -> str:
    return " ".join(move.code for move in moves)


def from_codes(codes: str) -> tuple[Move, ...]:
    return tuple(map(Move.from_code, codes.split()))
