"""What a search reports."""

from dataclasses import dataclass
from enum import StrEnum

from bot.engine.rules import Step


class Verdict(StrEnum):
    WINNABLE = "winnable"
    UNWINNABLE = "unwinnable"  # only after an exhausted search
    UNKNOWN = "unknown"  # the budget ran out


class Difficulty(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"
    EXPERT = "expert"


@dataclass(frozen=True, slots=True)
class Solution:
    verdict: Verdict
    line: tuple[Step, ...] = ()  # a win, as the engine replayed it
    shortest: bool = False  # proved that no win scores less
    at_least: int = 0  # a proved lower bound on the score of any win
    seconds: float = 0.0  # processor time of the search alone

    @property
    def score(self) -> int | None:
        if self.verdict is not Verdict.WINNABLE:
            return None
        return sum(step.move.cost for step in self.line)
