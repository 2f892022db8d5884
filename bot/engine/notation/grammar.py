"""Every way in which a clause can be cut into moves.

move   = [count] ["from" | "of"] source [count] [["to"] target [count]]
source = card ["from" place] | place [card] | rank
target = card | place | rank | "cell" | "empty column"
"""

from collections.abc import Iterator
from typing import NamedTuple

from bot.engine.cards import Card
from bot.engine.moves import Place, Zone
from bot.engine.notation.lexer import Clause
from bot.engine.notation.phrases import Parses, Phrase, Rank, Span, Term, Whichever
from bot.engine.notation.terms import Found, atom_at, terms_at
from bot.engine.notation.vocabulary import Kind
from bot.engine.position import Position


class _Source(NamedTuple):
    term: Term
    end: int
    origin: Place | None = None
    needs_link: bool = False


class Grammar:
    """The parses of one clause. Only the position's shape matters, not where its cards lie."""

    def __init__(self, position: Position, text: str, clause: Clause) -> None:
        self._position, self._text, self._clause = position, text, clause
        self._terms: dict[int, Found] = {}
        self._kinds = [atom.kind for atom in clause] + [Kind.UNKNOWN] * 2
        self.partial: Parses = {}  # whether or not they lead to the clause's end
        starts = {0}
        for start in range(len(clause)):
            if start in starts:
                self.partial[start] = spans = list(self._spans(start))
                starts.update(span.end for span in spans)

    def parses(self, *, lone_moves: bool = False) -> Parses:
        """The phrases of complete parses; empty if there is none.

        A source without a target is a move of its own only if it fills the clause, or nothing
        else works (or `lone_moves` asks for it): ``8c 9c`` is one move, the 8 onto the 9.
        """
        return self._complete(lone_moves) or self._complete(True)

    def _complete(self, lone_moves: bool) -> Parses:
        length = len(self._clause)
        complete: Parses = {}
        for start, spans in reversed(self.partial.items()):
            if kept := [
                span
                for span in spans
                if (span.end == length or span.end in complete)
                and (lone_moves or span.phrase.target is not None or span.end - start == length)
            ]:
                complete[start] = kept
        return dict(reversed(complete.items())) if 0 in complete else {}

    def _terms_at(self, index: int) -> Found:
        if index not in self._terms:
            self._terms[index] = terms_at(self._position, self._clause, index)
        return self._terms[index]

    def _spans(self, start: int) -> Iterator[Span]:
        kinds = self._kinds
        bulleted = kinds[start] is Kind.DASH
        first = start + bulleted
        if bulleted and first == len(self._clause):
            return
        count, index = self._leading_count(first)
        if kinds[index] is Kind.FROM or (count is not None and kinds[index] is Kind.OF):
            index += 1
        for source in self._sources(index):
            amount, index = count, source.end
            if amount is None and kinds[index] is Kind.COUNT:
                amount, index = self._clause[index].value, index + 1
            linked = kinds[index] in (Kind.TO, Kind.DASH)
            if not (linked or bulleted or source.needs_link) and self._ends_word(index):
                text = self._said(first, index)
                yield Span(Phrase(text, source.term, None, amount, source.origin), index)
            if linked or not source.needs_link:
                yield from self._targeted(first, source, amount, index, linked)

    def _targeted(
        self, first: int, source: _Source, count: int | None, index: int, linked: bool
    ) -> Iterator[Span]:
        while self._kinds[index] in (Kind.TO, Kind.DASH):  # "on to"
            index += 1
        for target, end in self._terms_at(index):
            if end == first + 2 and self._spells_only_a_card(first, source.term, target):
                continue
            endings = [(count, end)]
            if count is None and self._kinds[end] is Kind.COUNT:
                endings.append((self._clause[end].value, end + 1))
            for amount, after in endings:
                if self._ends_word(after):
                    text = self._said(first, after)
                    phrase = Phrase(text, source.term, target, amount, source.origin, linked)
                    yield Span(phrase, after)

    def _leading_count(self, index: int) -> tuple[int | None, int]:
        atom = self._clause[index]
        if atom.kind is Kind.COUNT:
            return atom.value, index + 1
        return None, index

    def _sources(self, index: int) -> Iterator[_Source]:
        kinds = self._kinds
        for term, end in self._terms_at(index):
            if term is Whichever.EMPTY_COLUMN:
                continue
            yield _Source(term, end, needs_link=term is Whichever.CELL or _is_home(term))
            if kinds[end] is Kind.FROM and kinds[index] is Kind.NUMBER and end == index + 1:
                # "3 from 2 to 5" could be three cards or a 3, and is neither of two moves.
                term = Rank(self._clause[index].value)
            if isinstance(term, Card | Rank) and kinds[end] is Kind.FROM:
                for origin, after in self._terms_at(end + 1):
                    if isinstance(origin, Place):
                        yield _Source(term, after, origin)
                    elif origin is Whichever.CELL:
                        yield _Source(term, after)
            elif isinstance(term, Place) and kinds[index] in (Kind.COLUMN, Kind.CELL):
                for card, after in self._terms_at(end):  # "column 3: 10♣ → cell A"
                    if isinstance(card, Card):
                        yield _Source(card, after, term, needs_link=True)

    def _spells_only_a_card(self, first: int, source: Term, target: Term) -> bool:
        """``8c`` is never an 8 to cell C, nor ``ad`` cell A to cell D."""
        term, end = self._terms_at(first)[0]
        if not (isinstance(term, Card) and end == first + 2):
            return False
        if not isinstance(source, Place):
            return True
        return source.zone is Zone.CELL and not _is_home(target)

    def _ends_word(self, index: int) -> bool:
        """Whether a move may end before this atom."""
        if index == len(self._clause) or self._kinds[index] is Kind.DASH:
            return True
        return self._clause[index - 1].end < atom_at(self._clause, index).start

    def _said(self, first: int, end: int) -> str:
        return self._text[self._clause[first].start : self._clause[end - 1].end]


def _is_home(term: Term) -> bool:
    return isinstance(term, Place) and term.zone is Zone.FOUNDATION
