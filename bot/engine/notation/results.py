"""What comes of a text: a reading, or one of three errors."""

from dataclasses import dataclass

from bot.engine.cards import Card
from bot.engine.digging import Dig, Digging
from bot.engine.errors import Culprit, IllegalMove, RuleError
from bot.engine.moves import Move
from bot.engine.reasons import Reason
from bot.engine.rules import Step

JOIN = "+"  # between the codes of moves that are one action

Outcome = Step | Digging | Card  # of one phrase; a card is one that was skipped


@dataclass(frozen=True, slots=True)
class Reading:
    actions: tuple[Step | Digging, ...]  # each is what one undo takes back
    skipped: tuple[Card, ...] = ()  # told to go home, but had just gone by themselves

    @property
    def steps(self) -> tuple[Step, ...]:
        return tuple(step for action in self.actions for step in steps_of(action))

    @property
    def moves(self) -> tuple[Move, ...]:
        """The player's moves, without the automatic ones."""
        return tuple(step.move for step in self.steps)

    @property
    def code(self) -> str:
        """The exact form, as a log has it: ``8C5 TCA+6DB``."""
        codes = (JOIN.join(step.move.code for step in steps_of(one)) for one in self.actions)
        return " ".join(codes)


class Unreadable(RuleError):
    """The text is not move notation."""


class Refused(IllegalMove):
    """The text is understood, but no reading of it is legal."""

    dig: Dig | None = None  # possible now, for the buried card that a text of one move names


class Ambiguous(RuleError):
    """The text has legal readings that differ, or only one, which moves a card it does not name."""

    dig: Dig | None = None  # as for `Refused`

    def __init__(
        self, *reasons: Reason, readings: tuple[Reading, ...], culprit: Culprit | None
    ) -> None:
        super().__init__(*reasons, culprit=culprit)
        self.readings = readings

    @property
    def differences(self) -> list[list[Outcome]]:
        """For each reading, what it plays or skips that not every reading does."""
        outcomes: list[list[Outcome]] = [[*r.actions, *r.skipped] for r in self.readings]
        if len(outcomes) == 1:
            return outcomes
        shared = set.intersection(*({effect(outcome) for outcome in own} for own in outcomes))
        return [[one for one in own if effect(one) not in shared] or own[-1:] for own in outcomes]


def steps_of(outcome: Outcome) -> tuple[Step, ...]:
    if isinstance(outcome, Step):
        return (outcome,)
    return outcome.steps if isinstance(outcome, Digging) else ()


def effect(outcome: Outcome) -> str:
    """What was played or skipped, leaving out which cell was taken."""
    if isinstance(outcome, Card):
        return outcome.code
    return " ".join(step.move.text for step in steps_of(outcome))
