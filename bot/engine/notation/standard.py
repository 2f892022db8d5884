"""Published solutions in standard notation: ``3a 32 7b 3h``.

Each word is a source and a target, so ``3h`` is never a card here. Such a solution leaves out
how many cards go to an empty column, and may or may not spell out the moves that its author's
program made by itself. The rest of the text settles both, so nothing is asked.
"""

import re
from collections.abc import Callable, Iterator

from bot.engine import rules
from bot.engine.moves import HOME, Move, Place, Zone, cell, column
from bot.engine.notation.lines import Line
from bot.engine.notation.meaning import meanings
from bot.engine.notation.phrases import Phrase
from bot.engine.notation.reading import Reading
from bot.engine.notation.refusals import DeadEnd
from bot.engine.notation.vocabulary import CELL_LETTERS, HOME_LETTER
from bot.engine.position import Position
from bot.engine.rules import Step

_FEWEST_WORDS = 3
_EIGHTH_CELL = "k"  # as Freecell Solver writes it, to keep `h` for home
_MOST_RETRIES = 600  # for each convention, beyond one try for each word
_WORD = re.compile(r"(10|[1-9a-z])(10|[1-9a-z])(?:v([1-9a-d]))?")  # the count is hexadecimal
_CARD_NAME = re.compile(r"(?:10|[2-9atjqk])[cdhs]")

# For each word, what it may mean: `h` is home and, in a game with eight cells, also cell H.
Words = list[list[Phrase]]


def standard_words(position: Position, text: str) -> Words | None:
    """The moves of a text in standard notation; None if it is anything else."""
    words = text.replace(",", " ").split()
    if len(words) < _FEWEST_WORDS or all(map(_CARD_NAME.fullmatch, words)):
        return None
    known: dict[str, list[Phrase]] = {}
    for word in words:
        if word not in known:
            known[word] = _phrases(position, word)
            if not known[word]:
                return None
    return [known[word] for word in words]


def _phrases(position: Position, word: str) -> list[Phrase]:
    if not (match := _WORD.fullmatch(word)):
        return []
    count = int(match[3], 16) if match[3] else None
    targets = [HOME] * (match[2] == HOME_LETTER) + _places(position, match[2])
    return [
        Phrase(word, source, target, count)
        for source in _places(position, match[1])
        for target in targets
        if not source.zone is target.zone is Zone.CELL
    ]


def _places(position: Position, label: str) -> list[Place]:
    if label.isdigit():
        return [column(int(label) - 1)] if int(label) <= len(position.columns) else []
    slot = CELL_LETTERS.index(HOME_LETTER if label == _EIGHTH_CELL else label)
    return [cell(slot)] if slot < len(position.cells) else []


def standard_reading(start: Line, words: Words) -> Reading:
    """The reading that wins, or else the first that is legal to the end."""
    search = _Search(words)
    search.run(start, _as_played_here)
    if search.saw_automatic_move and not search.won:
        search.run(start, _as_spelled_out)
    # Some programs send cards home as soon as they are dealt.
    if not search.won and (card := rules.next_automatic(start.position)):
        opening = start.play(words[0][0], Move(card, HOME))
        search.run(opening._replace(length=0), _as_played_here)
    if search.best:
        return _replayed(start, search.best)
    assert search.furthest
    raise search.furthest.refusal()


_Convention = Callable[[Line, Phrase], Iterator[Line]]


def _as_played_here(line: Line, phrase: Phrase) -> Iterator[Line]:
    """Cards go home by themselves. In FreeCell, they are those that Microsoft's game sends."""
    for move in meanings(line.position, phrase):
        yield line.play(phrase, move)
    if card := line.already_gone(phrase):
        yield line.skip(phrase, card)


def _as_spelled_out(line: Line, phrase: Phrase) -> Iterator[Line]:
    """Nothing goes home until it is told to: the board as the solution's author saw it."""
    for move in meanings(line.position, phrase):
        yield line.then(phrase, Step(line.position, move, (), rules.shift(line.position, move)))


class _Search:
    """Depth first, longest run first."""

    def __init__(self, words: Words) -> None:
        self._words = words
        self.best: Line | None = None
        self.furthest: DeadEnd | None = None
        self.won = False
        self.saw_automatic_move = False

    def run(self, start: Line, convention: _Convention) -> None:
        tries = len(self._words) + _MOST_RETRIES
        stack, seen = [iter([start])], set()
        while stack and tries and not self.won:
            if (line := next(stack[-1], None)) is None:
                stack.pop()
                continue
            tries -= 1
            # Lines that part and meet again need be followed only once.
            if (key := (line.length, line.position.columns, line.position.cells)) in seen:
                continue
            seen.add(key)
            self.saw_automatic_move |= line.gone is not start.gone
            if line.length == len(self._words):
                self._finish(line)
            else:
                stack.append(self._longer(line, convention))

    def _longer(self, line: Line, convention: _Convention) -> Iterator[Line]:
        phrases, is_dead_end = self._words[line.length], True
        for phrase in phrases:
            for longer in convention(line, phrase):
                is_dead_end = False
                yield longer
        if is_dead_end and (not self.furthest or line.length > self.furthest.line.length):
            self.furthest = DeadEnd(line, phrases[0], is_last=False)

    def _finish(self, line: Line) -> None:
        self.won = _is_as_good_as_won(line.position)
        if self.won or not self.best:
            self.best = line


def _is_as_good_as_won(position: Position) -> bool:
    if card := rules.next_automatic(position):
        position = rules.play(position, Move(card, HOME)).after
    return position.won


def _replayed(start: Line, found: Line) -> Reading:
    """The line on the real board, where some of its cards may have gone home sooner."""
    line = start
    for phrase, outcome in found.history():
        if not isinstance(outcome, Step):
            line = line.skip(phrase, outcome)
        elif not line.position.is_home(outcome.move.card):
            line = line.play(phrase, outcome.move)
        elif outcome.move.to == HOME:
            line = line.skip(phrase, outcome.move.card)
    return line.reading()
