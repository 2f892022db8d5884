"""A reading in the making: the phrases taken so far, and what each one did."""

from collections.abc import Collection
from typing import NamedTuple

from bot.engine import rules
from bot.engine.cards import Card
from bot.engine.moves import HOME, Move, Place
from bot.engine.notation.phrases import Phrase, Rank
from bot.engine.notation.reading import Reading
from bot.engine.position import Position
from bot.engine.rules import Step


class Line(NamedTuple):
    """Linked to the line one phrase shorter, so that rival readings share their past."""

    position: Position
    gone: frozenset[Card]  # went home by themselves, in this text or just before it
    length: int = 0
    phrase: Phrase | None = None
    outcome: Step | Card | None = None  # a card is one that was skipped
    previous: "Line | None" = None

    @classmethod
    def start(cls, position: Position, just_gone: Collection[Card]) -> "Line":
        return cls(position, frozenset(filter(position.is_home, just_gone)))

    def play(self, phrase: Phrase, move: Move) -> "Line":
        return self.then(phrase, rules.play(self.position, move))

    def then(self, phrase: Phrase, step: Step) -> "Line":
        gone = self.gone.union(step.automatic) if step.automatic else self.gone
        return Line(step.after, gone, self.length + 1, phrase, step, self)

    def skip(self, phrase: Phrase, card: Card) -> "Line":
        return Line(self.position, self.gone, self.length + 1, phrase, card, self)

    def history(self) -> list[tuple[Phrase, Step | Card]]:
        entries, line = [], self
        while line.previous and line.phrase and line.outcome:
            entries.append((line.phrase, line.outcome))
            line = line.previous
        return entries[::-1]

    def reading(self) -> Reading:
        outcomes = [outcome for _, outcome in self.history()]
        return Reading(
            steps=tuple(outcome for outcome in outcomes if isinstance(outcome, Step)),
            skipped=tuple(dict.fromkeys(card for card in outcomes if isinstance(card, Card))),
        )

    def already_gone(self, phrase: Phrase) -> Card | None:
        """The card that this phrase sends home, if it has just gone by itself."""
        source, target = phrase.source, phrase.target
        if not self.gone:
            return None
        if isinstance(source, Card):
            return source if source in self.gone and target in (HOME, None) else None
        if target != HOME:
            return None
        if isinstance(source, Rank):
            return min((card for card in self.gone if card.rank == source.rank), default=None)
        return self._just_left(source) if isinstance(source, Place) else None

    def _just_left(self, place: Place) -> Card | None:
        """The first card that left this place after the last move, and is not yet accounted for."""
        line, skipped = self, set()
        while isinstance(line.outcome, Card) and line.previous:
            if line.outcome in skipped:
                return None  # keeps the walk short, however often a text repeats itself
            skipped.add(line.outcome)
            line = line.previous
        if not isinstance(step := line.outcome, Step) or not step.automatic:
            return None
        landed = rules.shift(step.before, step.move)
        waiting = (card for card in step.automatic if card not in skipped)
        return next((card for card in waiting if landed.find(card)[0] == place), None)
