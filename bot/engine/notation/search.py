"""Stage 4: playing the cuts of a text, to find those that are legal to the end."""

from collections.abc import Hashable, Iterator

from bot.engine import rules
from bot.engine.cards import Card
from bot.engine.errors import Culprit
from bot.engine.moves import Move, Place
from bot.engine.notation.lines import Line, Option
from bot.engine.notation.meaning import meanings, why_not
from bot.engine.notation.phrases import Chart, Phrase
from bot.engine.notation.results import Ambiguous, Reading, Refused, Unreadable, effect, steps_of
from bot.engine.notation.suggestions import likely_dig, likely_move
from bot.engine.position import Position
from bot.engine.reasons import Reason, Why
from bot.engine.rules import Step

MOST_READINGS = 13  # the lengths of the longest run
_MOST_RIVALS = 400  # the options that doubt may add to those of a text's one plain reading


class Search:
    """Depth first, likeliest cut and longest run first."""

    def __init__(self, chart: Chart) -> None:
        self._chart = chart
        self._dead_end: tuple[tuple[int, int], Line, Phrase] | None = None
        self.first_doubt: Culprit | None = None
        self.gave_up = False
        self.saw_automatic_move = False

    def lines(self, start: Line, *, automatic: bool = True) -> Iterator[Line]:
        """Those that reach the end. Without `automatic`, no card goes home until it is told to."""
        waiting: list[tuple[Line, int, Phrase, Option]] = []
        seen: set[Hashable] = set()
        line, index, allowance = start, 0, len(self._chart) + _MOST_RIVALS
        while allowance >= 0:
            # Lines that part and meet again need be followed only once.
            key = index, line.position.columns, line.position.cells
            if not self.first_doubt or _is_new(seen, key):
                if index == len(self._chart):
                    yield line
                else:
                    branches = self._branches(line, index)
                    waiting += reversed(branches)
                    allowance -= max(len(branches), 1)
            if not waiting:
                return
            line, index, phrase, option = waiting.pop()
            if not isinstance(option, Move):
                line = line.then(phrase, option)
            elif automatic:
                line = line.then(phrase, step := rules.play(line.position, option))
                self.saw_automatic_move |= bool(step.automatic)
            else:
                after = rules.shift(line.position, option)
                line = line.then(phrase, Step(line.position, option, (), after))
        self.gave_up = True

    def _branches(self, line: Line, index: int) -> list[tuple[Line, int, Phrase, Option]]:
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

    def too_many_readings(self) -> Unreadable:
        return Unreadable(Reason(Why.TOO_MANY_READINGS), culprit=self.first_doubt)

    def refusal(self) -> Refused | Unreadable:
        """Why no line reached the end."""
        if not self._dead_end:
            return self.too_many_readings()
        (end, _), line, phrase = self._dead_end
        reasons = why_not(line.position, phrase)
        if meant := likely_move(line.position, phrase):
            reasons += (Reason(Why.LIKELY_MOVES, moves=(meant,)),)
        if {type(phrase.source), type(phrase.target)} == {Card} and not phrase.linked:
            reasons += (Reason(Why.USE_COMMAS),)
        if end == len(self._chart) and not line.length:
            refused = Refused(*reasons, suggestion=meant)
            refused.dig = likely_dig(line.position, phrase, reasons[0])
            return refused
        return Refused(*reasons, culprit=Culprit(line.length + 1, phrase.text))


def _is_new(seen: set[Hashable], key: Hashable) -> bool:
    count = len(seen)
    seen.add(key)  # hashes a whole board, so only once
    return len(seen) > count


def only_reading(start: Line, chart: Chart) -> Reading:
    """The one legal reading; raises if there is none, or several that differ."""
    search = Search(chart)
    outcomes: dict[Hashable, Line] = {}
    for line in search.lines(start):
        # Which cell a card lies in is not worth a question.
        key = line.position.columns, frozenset(line.position.cells)
        if key not in outcomes or _strain(line) < _strain(outcomes[key]):
            outcomes[key] = line
        if len(outcomes) > MOST_READINGS:
            break
    if search.gave_up or len(outcomes) > MOST_READINGS:
        raise search.too_many_readings()
    if not (lines := list(outcomes.values())):
        raise search.refusal()
    if len(lines) > 1:
        raise _question(lines)
    _confirm(start.position, lines[0])
    return lines[0].reading()


def _strain(line: Line) -> tuple[bool, int]:
    """Of lines that come to the same, the least strained is played."""
    return any(phrase.is_guess for phrase, _ in line.history()), line.length


def _confirm(position: Position, line: Line) -> None:
    """A guess is not played unasked, nor is a move whose text also names another card in play."""
    for number, (phrase, step) in enumerate(line.history(), 1):
        reason, named = Reason(Why.WHICH_READING, text=phrase.text), phrase.spells
        moves = (step.move,) if isinstance(step, Step) and step.move.card != named else ()
        if named and moves and not steps_of(step)[0].before.is_home(named):
            reason = Reason(Why.NAMES_ANOTHER_CARD, named, text=phrase.text, moves=moves)
        if not (phrase.is_guess or reason.card):
            continue
        culprit = Culprit(number, phrase.text) if line.length > 1 else None
        error = Ambiguous(reason, readings=(line.reading(),), culprit=culprit)
        if reason.card and not culprit and not meanings(position, alone := Phrase("", reason.card)):
            error.reasons += why_not(position, alone)
            error.dig = likely_dig(position, alone, error.reasons[1])
        raise error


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
    return Ambiguous(reason, readings=tuple(line.reading() for line in lines), culprit=culprit)
