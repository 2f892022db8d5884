"""Playing every parse of a text side by side, until only the legal ones remain."""

from collections.abc import Hashable, Iterable, Iterator

from bot.engine.notation.lines import Line
from bot.engine.notation.meaning import meanings
from bot.engine.notation.phrases import Parses, Phrase, Rank
from bot.engine.notation.questions import question, too_many_readings
from bot.engine.notation.reading import Reading
from bot.engine.notation.refusals import DeadEnd

# Bounds on the work that doubt may add to a text's one plain reading.
_MOST_RIVALS = 64
_MOST_RIVAL_TRIES = 600


def only_reading(start: Line, clauses: list[Parses]) -> Reading:
    """The one legal reading; raises if there is none, or several that differ."""
    search = _Search()
    lines = [start]
    for number, parses in enumerate(clauses, 1):
        lines = search.through(lines, parses, is_last=number == len(clauses))
    if len(lines := _distinct(lines)) > 1:
        raise question(lines)
    return lines[0].reading()


class _Search:
    def __init__(self) -> None:
        self._rival_tries = 0

    def through(self, lines: list[Line], parses: Parses, *, is_last: bool) -> list[Line]:
        """The lines that get to the end of a clause."""
        length = max(span.end for spans in parses.values() for span in spans)
        waiting = {0: lines}
        furthest: tuple[tuple[int, int], DeadEnd] | None = None
        for index, spans in parses.items():
            for line in self._merged(waiting.pop(index, []), waiting.values()):
                for phrase, end in spans:
                    if longer := list(_continuations(line, phrase)):
                        waiting.setdefault(end, []).extend(longer)
                    # The reading that got furthest, in the fewest moves, is the likeliest.
                    elif furthest is None or (end, -line.length) > furthest[0]:
                        dead_end = DeadEnd(line, phrase, is_last and end == length)
                        furthest = (end, -line.length), dead_end
        if length not in waiting:
            assert furthest
            raise furthest[1].refusal()
        return waiting[length]

    def _merged(self, lines: list[Line], others: Iterable[list[Line]]) -> list[Line]:
        """One line for each position, as all that follows is the same for the rest."""
        arrived = len(lines)
        if arrived > 1:
            by_position: dict[Hashable, Line] = {}
            for line in sorted(lines, key=lambda line: line.length):
                by_position.setdefault((line.position.columns, line.position.cells), line)
            lines = list(by_position.values())
        rivals = [*lines, *(line for more in others for line in more)]
        if lines and len(rivals) > 1:
            self._rival_tries += arrived
            if len(lines) > _MOST_RIVALS or self._rival_tries > _MOST_RIVAL_TRIES:
                raise too_many_readings(rivals[:_MOST_RIVALS])
        return lines


def _continuations(line: Line, phrase: Phrase) -> Iterator[Line]:
    moves = list(meanings(line.position, phrase))
    for move in moves:
        yield line.play(phrase, move)
    if not (moves and isinstance(phrase.source, Rank)) and (card := line.already_gone(phrase)):
        yield line.skip(phrase, card)


def _distinct(lines: list[Line]) -> list[Line]:
    """One line for each outcome. Which cell a card lies in is not worth a question."""
    if len(lines) == 1:
        return lines
    outcomes: dict[Hashable, Line] = {}
    for line in sorted(lines, key=lambda line: line.length):
        outcomes.setdefault((line.position.columns, frozenset(line.position.cells)), line)
    return list(outcomes.values())
