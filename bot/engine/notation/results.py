"""What comes of a text: a reading, or one of three errors."""

from dataclasses import dataclass

from bot.engine.cards import Card
from bot.engine.errors import Culprit, IllegalMove, RuleError
from bot.engine.moves import Move
from bot.engine.reasons import Reason
from bot.engine.rules import Step


@dataclass(frozen=True, slots=True)
class Reading:
    steps: tuple[Step, ...]
    skipped: tuple[Card, ...] = ()  # told to go home, but had just gone by themselves

    @property
    def moves(self) -> tuple[Move, ...]:
        """The player's moves, without the automatic ones."""
        return tuple(step.move for step in self.steps)


class Unreadable(RuleError):
    """The text is not move notation."""


class Refused(IllegalMove):
    """The text is understood, but no reading of it is legal."""


class Ambiguous(RuleError):
    """The text has legal readings that differ."""

    def __init__(
        self, reason: Reason, readings: tuple[Reading, ...], culprit: Culprit | None
    ) -> None:
        super().__init__(reason, culprit=culprit)
        self.readings = readings

    @property
    def differences(self) -> list[list[Step | Card]]:
        """For each reading, what it plays or skips that not every reading does."""
        outcomes: list[list[Step | Card]] = [[*r.steps, *r.skipped] for r in self.readings]
        shared = set.intersection(*({effect(outcome) for outcome in own} for own in outcomes))
        return [[one for one in own if effect(one) not in shared] or own[-1:] for own in outcomes]


def effect(outcome: Step | Card) -> str:
    """What was played or skipped, leaving out which cell was taken."""
    return outcome.move.text if isinstance(outcome, Step) else outcome.code
