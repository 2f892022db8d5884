"""A partial reading: the phrases taken so far, and what each one did."""

from collections.abc import Collection
from typing import NamedTuple

from bot.engine import rules
from bot.engine.cards import Card
from bot.engine.digging import Digging
from bot.engine.moves import HOME, Move, Place
from bot.engine.notation.meaning import diggings, meanings
from bot.engine.notation.phrases import Phrase
from bot.engine.notation.results import Outcome, Reading, steps_of
from bot.engine.notation.terms import Rank
from bot.engine.position import Position

Option = Move | Digging | Card  # a card is one to skip


class Line(NamedTuple):
    """Linked to the line one phrase shorter, so that rival readings share their past."""

    position: Position
    gone: frozenset[Card]  # went home by themselves, in this text or just before it
    length: int = 0
    phrase: Phrase | None = None
    outcome: Outcome | None = None
    previous: "Line | None" = None

    @classmethod
    def start(cls, position: Position, just_gone: Collection[Card]) -> "Line":
        return cls(position, frozenset(filter(position.is_home, just_gone)))

    def then(self, phrase: Phrase, outcome: Outcome) -> "Line":
        position, gone = self.position, self.gone
        for step in steps_of(outcome):
            position, gone = step.after, gone.union(step.automatic) if step.automatic else gone
        return Line(position, gone, self.length + 1, phrase, outcome, self)

    def history(self) -> list[tuple[Phrase, Outcome]]:
        entries, line = [], self
        while line.previous and line.phrase and line.outcome:
            entries.append((line.phrase, line.outcome))
            line = line.previous
        return entries[::-1]

    def reading(self) -> Reading:
        outcomes = [outcome for _, outcome in self.history()]
        return Reading(
            actions=tuple(outcome for outcome in outcomes if not isinstance(outcome, Card)),
            skipped=tuple(dict.fromkeys(card for card in outcomes if isinstance(card, Card))),
        )

    def options(self, phrase: Phrase) -> list[Option]:
        """What a phrase may do next: a move, a dig, or skipping a card that has just gone home."""
        if phrase.dig:
            return [*diggings(self.position, phrase)]
        moves, source = meanings(self.position, phrase), phrase.source
        gone = None
        if isinstance(source, Card):
            gone = source if source in self.gone and phrase.target in (HOME, None) else None
        elif phrase.target == HOME and isinstance(source, Rank) and not moves:
            gone = min((card for card in self.gone if card.rank == source.rank), default=None)
        elif phrase.target == HOME and isinstance(source, Place):
            gone = self._just_left(source)
        return [*moves, gone] if gone else [*moves]

    def _just_left(self, place: Place) -> Card | None:
        """The first card that left this place after the last move, and is not yet accounted for."""
        line, skipped = self, set()
        while isinstance(line.outcome, Card) and line.previous:
            if line.outcome in skipped:
                return None  # keeps the walk short, however often a text repeats itself
            skipped.add(line.outcome)
            line = line.previous
        if not line.outcome or isinstance(line.outcome, Card):
            return None
        if not (step := steps_of(line.outcome)[-1]).automatic:
            return None
        landed = rules.shift(step.before, step.move)
        waiting = (card for card in step.automatic if card not in skipped)
        return next((card for card in waiting if landed.find(card)[0] == place), None)
