"""Stage 4: playing the cuts of a text, to find those that are legal to the end."""

from collections.abc import Collection, Hashable, Iterator
from typing import NamedTuple

from bot.engine import rules
from bot.engine.cards import Card
from bot.engine.errors import Culprit
from bot.engine.moves import HOME, Move, Place
from bot.engine.notation.meaning import meanings, why_not
from bot.engine.notation.phrases import Chart, Phrase, Rank
from bot.engine.notation.results import Ambiguous, Reading, Refused, Unreadable, effect
from bot.engine.notation.suggestions import likely_move
from bot.engine.position import Position
from bot.engine.reasons import Reason, Why
from bot.engine.rules import Step

MOST_READINGS = 13  # the lengths of the longest run
_MOST_RETRIES = 600  # the work that doubt may add to a text's one plain reading


class Line(NamedTuple):
    """A reading in the making, linked to the one a phrase shorter."""

    position: Position
    gone: frozenset[Card]  # went home by themselves, in this text or just before it
    length: int = 0
    phrase: Phrase | None = None
    outcome: Step | Card | None = None  # a card is one that was skipped
    previous: "Line | None" = None

    @classmethod
    def start(cls, position: Position, just_gone: Collection[Card]) -> "Line":
        return cls(position, frozenset(filter(position.is_home, just_gone)))

    def then(self, phrase: Phrase, outcome: Step | Card) -> "Line":
        if isinstance(outcome, Card):
            return Line(self.position, self.gone, self.length + 1, phrase, outcome, self)
        gone = self.gone.union(outcome.automatic) if outcome.automatic else self.gone
        return Line(outcome.after, gone, self.length + 1, phrase, outcome, self)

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

    def options(self, phrase: Phrase) -> list[Move | Card]:
        """What a phrase may do next: a move, or skipping a card that has just gone home."""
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
        if not isinstance(step := line.outcome, Step) or not step.automatic:
            return None
        landed = rules.shift(step.before, step.move)
        waiting = (card for card in step.automatic if card not in skipped)
        return next((card for card in waiting if landed.find(card)[0] == place), None)


class Search:
    """Depth first, likeliest cut and longest run first."""

    def __init__(self, chart: Chart) -> None:
        self._chart = chart
        self._dead_end: tuple[tuple[int, int], Line, Phrase] | None = None
        self.first_doubt: Culprit | None = None
        self.gave_up = False

    def lines(self, start: Line, *, automatic: bool = True) -> Iterator[Line]:
        """Those that reach the end. Without `automatic`, no card goes home until it is told to."""
        waiting: list[tuple[Line, int, Phrase, Move | Card]] = []
        seen: set[Hashable] = set()
        line, index, tries = start, 0, len(self._chart) + _MOST_RETRIES
        for _ in range(tries):
            # Lines that part and meet again need be followed only once.
            if (key := (index, line.position.columns, line.position.cells)) not in seen:
                seen.add(key)
                if index == len(self._chart):
                    yield line
                else:
                    waiting += reversed(self._branches(line, index))
            if not waiting:
                return
            line, index, phrase, option = waiting.pop()
            if isinstance(option, Card):
                line = line.then(phrase, option)
            elif automatic:
                line = line.then(phrase, rules.play(line.position, option))
            else:
                after = rules.shift(line.position, option)
                line = line.then(phrase, Step(line.position, option, (), after))
        self.gave_up = True

    def _branches(self, line: Line, index: int) -> list[tuple[Line, int, Phrase, Move | Card]]:
        branches = []
        for phrase in self._chart[index]:
            end, options = index + phrase.length, line.options(phrase)
            branches += [(line, end, phrase, option) for option in options]
            # The reading that got furthest, in the fewest moves, is the likeliest.
            if not options and (not self._dead_end or (end, -line.length) > self._dead_end[0]):
                self._dead_end = (end, -line.length), line, phrase
        if len(branches) > 1 and not self.first_doubt:
            self.first_doubt = Culprit(line.length + 1, branches[0][2].text)
        return branches

    def refusal(self) -> Refused:
        """Why no line reached the end."""
        assert self._dead_end
        (end, _), line, phrase = self._dead_end
        reasons = why_not(line.position, phrase)
        if meant := likely_move(line.position, phrase):
            reasons += (Reason(Why.LIKELY_MOVES, moves=(meant,)),)
        if end == len(self._chart) and not line.length:
            return Refused(*reasons, suggestion=meant)
        return Refused(*reasons, culprit=Culprit(line.length + 1, phrase.text))


def only_reading(start: Line, chart: Chart) -> Reading:
    """The one legal reading; raises if there is none, or several that differ."""
    search = Search(chart)
    outcomes: dict[Hashable, Line] = {}
    for line in search.lines(start):
        # Which cell a card lies in is not worth a question.
        key = line.position.columns, frozenset(line.position.cells)
        if key not in outcomes or line.length < outcomes[key].length:
            outcomes[key] = line
        if len(outcomes) > MOST_READINGS:
            break
    if search.gave_up or len(outcomes) > MOST_READINGS:
        raise Unreadable(Reason(Why.TOO_MANY_READINGS), culprit=search.first_doubt)
    if not (lines := list(outcomes.values())):
        raise search.refusal()
    if len(lines) > 1:
        raise _question(lines)
    return lines[0].reading()


def _question(lines: list[Line]) -> Ambiguous:
    """Asks about the first move at which the lines part."""
    rounds = list(zip(*(line.history() for line in lines), strict=False))
    parted = (n for n, taken in enumerate(rounds) if len({effect(o) for _, o in taken}) > 1)
    index = next(parted, len(rounds) - 1)
    phrases = {phrase for phrase, _ in rounds[index]}
    steps = [outcome for _, outcome in rounds[index] if isinstance(outcome, Step)]
    phrase = max(phrases, key=lambda phrase: len(phrase.text))
    reason = Reason(Why.WHICH_READING, text=phrase.text)
    one_route = len(phrases) == len({step.move.to for step in steps}) == 1
    if one_route and isinstance(phrase.source, Place) and len({s.move for s in steps}) > 1:
        card, to = steps[0].move
        length = len(steps[0].before.find(card)[1])
        reason = Reason(Why.WHICH_LENGTH, card, to, amount=length, text=phrase.text)
    is_alone = any(line.length == 1 for line in lines)
    culprit = None if is_alone else Culprit(index + 1, phrase.text)
    return Ambiguous(reason, tuple(line.reading() for line in lines), culprit)
