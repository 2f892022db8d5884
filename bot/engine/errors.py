"""The ways in which the engine says no."""

from typing import NamedTuple

from bot.engine.moves import Move
from bot.engine.reasons import Reason


class Culprit(NamedTuple):
    """Which of a text's moves an error is about."""

    number: int  # from 1
    text: str


class RuleError(ValueError):
    """The rules, or a stated limit, do not allow what was asked."""

    def __init__(
        self,
        *reasons: Reason,
        culprit: Culprit | None = None,
        suggestion: Move | None = None,
    ) -> None:
        super().__init__(*reasons)
        self.reasons = reasons  # the cause, then any that add to it
        self.culprit = culprit  # None unless the text has several moves
        self.suggestion = suggestion  # legal now, and stands for the whole text

    @property
    def reason(self) -> Reason:
        return self.reasons[0]


class IllegalMove(RuleError):
    """The move is understood, but cannot be played in this position."""
