"""What a text was taken to mean."""

from dataclasses import dataclass

from bot.engine.cards import Card
from bot.engine.moves import Move
from bot.engine.rules import Step


@dataclass(frozen=True, slots=True)
class Reading:
    steps: tuple[Step, ...]
    skipped: tuple[Card, ...] = ()  # told to go home, but had just gone by themselves

    @property
    def moves(self) -> tuple[Move, ...]:
        """The player's moves, without the automatic ones."""
        return tuple(step.move for step in self.steps)


def describe(step: Step) -> str:
    """``Column 3: 10♣ → cell A``, or ``Column 5: 9♣ (run of 2) → column 3``."""
    source, pile = step.before.find(step.move.card)
    run = f" (run of {len(pile)})" if len(pile) > 1 else ""
    return f"{source.zone.value.capitalize()} {source.label}: {pile[0]}{run} → {step.move.to}"
