"""Published solutions in standard notation: ``3a 32 7b 3h``.

Each word is a source and a target, so ``3h`` is never a card here. Such a solution leaves out
how many cards go to an empty column, and may or may not spell out the moves that its author's
program made by itself. The rest of the text settles both, so nothing is asked.
"""

import re
from collections.abc import Iterator

from bot.engine import rules
from bot.engine.moves import HOME, Move, Place, Zone, cell, column
from bot.engine.notation.lines import Line
from bot.engine.notation.phrases import Chart, Phrase
from bot.engine.notation.results import Reading, Unreadable
from bot.engine.notation.search import Search
from bot.engine.position import Position
from bot.engine.reasons import Reason, Why
from bot.engine.rules import Step

MOST_MOVES = 400  # so that no text can hold up other players
_FEWEST_WORDS = 3
_LONGEST_TYPED_LIST = 20
_WORD = re.compile(r"(10|[1-9a-hk])(10|[1-9a-hk])(?:v([1-9a-d]))?")  # the count is hexadecimal
_CARD_NAME = re.compile(r"(?:10|[2-9atjqk])[cdhs]")


def solution_in(position: Position, text: str, *, is_paste: bool) -> Chart | None:
    """The moves of a text in standard notation; None if it is anything else."""
    words = text.replace(",", " ").split()
    is_typed = (
        len(words) < _FEWEST_WORDS
        or ("," in text and len(words) <= _LONGEST_TYPED_LIST)
        or all(map(_CARD_NAME.fullmatch, words))
    )
    if not words or (is_typed and not is_paste) or not all(map(_WORD.fullmatch, words)):
        return None
    if len(words) > MOST_MOVES:
        raise Unreadable(Reason(Why.SOLUTION_TOO_LONG, limit=MOST_MOVES))
    known = {word: _phrases(position, word) for word in set(words)}
    return [known[word] for word in words] if all(known.values()) else None


def _phrases(position: Position, word: str) -> list[Phrase]:
    """`h` is home and, in a game with eight cells, also cell H."""
    if not (match := _WORD.fullmatch(word)):
        return []
    source, count = _place(match[1]), int(match[3], 16) if match[3] else None
    return [
        Phrase(word, source, target, count)
        for target in [HOME] * (match[2] == "h") + [_place(match[2])]
        if position.has(source) and position.has(target)
        if not source.zone is target.zone is Zone.CELL
    ]


def _place(label: str) -> Place:
    """Freecell Solver writes the eighth cell as `k`, to keep `h` for home."""
    if label.isdigit():
        return column(int(label) - 1)
    return cell("abcdefgh".index(label.replace("k", "h")))


def solution_reading(start: Line, chart: Chart) -> Reading:
    """The reading that wins, or else the first that is legal to the end."""
    search, best = Search(chart), None
    for line in _lines(search, start, chart[0][0]):
        if _is_as_good_as_won(line.position):
            return _replayed(start, line)
        best = best or line
    if not best:
        raise search.refusal()
    return _replayed(start, best)


def _lines(search: Search, start: Line, first: Phrase) -> Iterator[Line]:
    # In FreeCell, the cards that go home by themselves are those that Microsoft's game sends.
    yield from search.lines(start)
    if search.saw_automatic_move:
        yield from search.lines(start, automatic=False)
    # Some programs send cards home as soon as they are dealt.
    if card := rules.next_automatic(start.position):
        opening = start.then(first, rules.play(start.position, Move(card, HOME)))
        yield from search.lines(opening._replace(length=0))


def _is_as_good_as_won(position: Position) -> bool:
    if card := rules.next_automatic(position):
        position = rules.play(position, Move(card, HOME)).after
    return position.won


def _replayed(start: Line, found: Line) -> Reading:
    """The line on the real board, where some of its cards may have gone home sooner."""
    line = start
    for phrase, outcome in found.history():
        if not isinstance(outcome, Step):
            line = line.then(phrase, outcome)
        elif outcome.before is line.position and not rules.next_automatic(outcome.after):
            line = line.then(phrase, outcome)  # the boards have not parted yet
        elif not line.position.is_home(outcome.move.card):
            line = line.then(phrase, rules.play(line.position, outcome.move))
        elif outcome.move.to == HOME:
            line = line.then(phrase, outcome.move.card)
    return line.reading()
