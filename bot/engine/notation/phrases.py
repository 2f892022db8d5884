"""Stage 3: every way in which a clause can be cut into moves.

move   = [count] ["from" | "of"] source [count] [["to"] target [count]]
       | "dig" card [["to"] target]
source = card ["from" place] | place [card] | rank
target = card | place | rank | "cell" | "empty column"

Only the board's shape matters here, not where its cards lie.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from bot.engine.cards import Card
from bot.engine.moves import HOME, Place, Zone
from bot.engine.notation.results import Unreadable
from bot.engine.notation.terms import END, Rank, Term, Terms, Whichever
from bot.engine.notation.tokens import Clause, Lexicon
from bot.engine.notation.vocabulary import Kind, Vocabulary
from bot.engine.position import Position
from bot.engine.reasons import Reason, Why


class Phrase(NamedTuple):
    """One move as it was said, before the position gives it a meaning."""

    text: str
    source: Term
    target: Term | None = None  # None sends the source to its best place
    size: int | None = None  # how many cards move
    origin: Place | None = None  # where the text says that a named card is
    linked: bool = False  # with "to", a dash or an arrow
    length: int = 1  # in tokens
    dig: bool = False
    spells: Card | None = None  # "4d", taken as column 4 to cell D, also spells 4♦
    is_guess: bool = False  # takes a letter in its less likely sense, so is never played unasked


# For each token, the phrases that start there. A cut is a path from the first to past the last.
Chart = list[list[Phrase]]

_LINKS = (Kind.TO, Kind.DASH)


def chart_of(position: Position, text: str, lexicon: Lexicon, *, lone: bool = False) -> Chart:
    """The cuts of a whole text.

    A source without a target is a move of its own only if it fills its clause, or nothing else
    works (or `lone` asks for it): ``8c 9c`` is one move, the 8 onto the 9.
    """
    if not (clauses := lexicon.clauses(text)):
        raise Unreadable(Reason(Why.NO_MOVE))
    for clause in clauses:  # most chat ends here, at little cost
        for token in clause:
            if token.kind is Kind.UNKNOWN:
                word, said = text[token.start : token.end], text[clause[0].start : clause[-1].end]
                where = said if word != said and len(clauses) > 1 else ""
                raise Unreadable(Reason(Why.UNKNOWN_WORD, word=word, text=where))
    known: dict[str, Chart] = {}
    chart: Chart = []
    for clause in clauses:
        if (said := text[clause[0].start : clause[-1].end]) not in known:
            grammar = _Grammar(position, text, clause, lexicon.vocabulary)
            known[said] = grammar.complete(lone) or grammar.complete(True)
            if not known[said]:
                raise Unreadable(grammar.fault())
        chart += known[said]
    return chart


class _Grammar:
    def __init__(
        self, position: Position, text: str, clause: Clause, vocabulary: Vocabulary
    ) -> None:
        self._position, self._text, self._length = position, text, len(clause)
        self._tokens = [*clause, END, END, END]
        self._kinds = [token.kind for token in self._tokens]
        self._dig_last = vocabulary.dig_last and clause[-1].kind is Kind.DIG
        terms, indices = Terms(position, text, self._tokens, vocabulary), range(len(clause) + 1)
        self._guessed = {index: cards for index in indices if (cards := terms.by_initials(index))}
        self._usual = [list(terms.at(index)) for index in indices]
        self._terms = [self._usual[index] + self._guessed.get(index, []) for index in indices]
        self._unsure = {index for index in indices if self._is_unsure(index)}
        self._chart: Chart = []
        starts = {0}
        for start in range(len(clause)):
            phrases = self._phrases(start) if start in starts else ()
            self._chart.append(sorted(phrases, key=lambda phrase: phrase.is_guess))
            starts.update(start + phrase.length for phrase in self._chart[-1])

    def complete(self, lone: bool) -> Chart:
        """The phrases that lead to the clause's end; empty if none does from its start."""
        chart: Chart = [[] for _ in self._chart]
        for start in reversed(range(self._length)):
            chart[start] = [
                phrase
                for phrase in self._chart[start]
                if (start + phrase.length == self._length or chart[start + phrase.length])
                and (lone or phrase.target is not None or self._stands_alone(start, phrase))
            ]
        return chart if chart[0] else []

    def _stands_alone(self, start: int, phrase: Phrase) -> bool:
        """Whether it fills its clause, or the part of it between letters that may mean "and"."""
        end = start + phrase.length
        opens = start == 0 or self._tokens[start].also is Kind.THEN
        return opens and (end == self._length or self._tokens[end].also is Kind.THEN)

    def fault(self) -> Reason:
        """What is wrong with the first part of the clause that no whole move accounts for."""
        reached = {0}
        for start, phrases in enumerate(self._chart):
            if start in reached:
                reached.update(start + p.length for p in phrases if p.target is not None)
        *earlier, first = sorted(reached)
        if earlier and self._kinds[first] in (*_LINKS, Kind.COUNT):
            first = earlier[-1]
        said, kinds = self._said(first, self._length), self._kinds[first : self._length]
        if Kind.COMMAND in kinds:
            word = self._said(index := first + kinds.index(Kind.COMMAND), index + 1)
            return Reason(Why.COMMAND_AMONG_MOVES, word=word)
        if Kind.BEAK in kinds and not self._position.beak:
            return Reason(Why.NO_BEAK, text=said, game=self._position.variant.name)
        number = re.match("[^0-9]*(1[1-9]|[2-9][0-9])", said)
        if number and self._kinds[first + (kinds[0] is Kind.COLUMN) + 2] in _LINKS:
            columns = len(self._position.columns)
            return Reason(Why.COLUMN_TOO_HIGH, text=said, amount=int(number[1]), limit=columns)
        if kinds[-1] in _LINKS:
            return Reason(Why.NO_TARGET, text=said)
        if kinds[0] is Kind.DIG and not any(self._chart[first]):
            return Reason(Why.NO_CARD_TO_DIG, text=said)
        if kinds[0] in (Kind.TO, Kind.HOME, Kind.OUT, Kind.CELL, Kind.COUNT) and len(kinds) <= 2:
            return Reason(Why.NO_SOURCE, text=said)
        return Reason(Why.NOT_A_MOVE, text=said)

    def _phrases(self, start: int) -> Iterator[Phrase]:
        kind, also = self._kinds[start], self._tokens[start].also
        if start and also is Kind.THEN:
            yield from self._phrases_from(start, start + 1)
        yield from self._phrases_from(start, start + (kind is Kind.DASH))  # a bullet

    def _phrases_from(self, start: int, first: int) -> Iterator[Phrase]:
        kinds = self._kinds
        is_dig = kinds[first] is Kind.DIG
        leading, index = self._counted(None, first + is_dig)
        if kinds[index] is Kind.FROM or (leading is not None and kinds[index] is Kind.OF):
            index += 1
        for source, origin, needs_link, after_source in self._sources(index):
            if is_dig and not isinstance(source, Card):
                continue
            count, end = self._counted(leading, after_source)
            named, after_name = self._terms[index][0]
            is_part = isinstance(named, Card) and after_name > after_source
            is_pun = after_name == after_source and isinstance(source, Rank)  # Spanish "as"
            spells = named if isinstance(named, Card) and (is_part or is_pun) else None
            may_end = is_dig or start == first or kinds[start] is not Kind.DASH
            for to, size, linked, last in self._endings(end, count, is_dig, may_end):
                digs = is_dig
                if self._dig_last and last + 1 == self._length and isinstance(source, Card):
                    digs, last = True, last + 1
                is_nonsense = size is not None if digs else is_part and _is_only_a_card(source, to)
                if self._ends_word(last) and not is_nonsense and (linked or not needs_link):
                    said, length = self._said(first, last), last - start
                    is_guess = self._is_guess(first, last, end if linked else None, (source, to))
                    yield Phrase(
                        said, source, to, size, origin, linked, length, digs, spells, is_guess
                    )

    def _endings(
        self, index: int, count: int | None, is_dig: bool, may_end: bool
    ) -> Iterator[tuple[Term | None, int | None, bool, int]]:
        """What may follow a source: the target, the count, whether "to" came, the index after."""
        kinds, linked = self._kinds, self._kinds[index] in _LINKS
        if not linked and may_end:
            yield None, count, False, index
        if is_dig and kinds[index] is Kind.OUT:  # which may also send the card home
            yield None, count, False, index + 1
        targets = [(index + 1, True)] if self._tokens[index].also is Kind.TO else []
        while kinds[index] in _LINKS:  # "on to"
            index += 1
        for at, is_linked in [*targets, (index, linked)]:
            for target, after in self._terms[at]:
                yield target, count, is_linked, after
                if count is None and kinds[after] is Kind.COUNT:
                    yield target, self._tokens[after].value, is_linked, after + 1

    def _is_unsure(self, index: int) -> bool:
        """Whether this letter may be a word, with no "to" or "from" beside it to say otherwise."""
        if not self._tokens[index].also or self._kinds[index + 1] in (Kind.OF, Kind.SUIT):
            return False
        sides = self._tokens[index - 1], self._tokens[index + 1]
        is_beside_link = any(side.kind in _LINKS or side.also is Kind.TO for side in sides)
        return not is_beside_link and sides[0].kind is not Kind.FROM

    def _is_guess(self, first: int, last: int, link: int | None, ends: tuple[object, ...]) -> bool:
        if not self._unsure and not self._guessed:
            return False
        span = range(first, last)
        guessed = {card for index in span for card, _ in self._guessed.get(index, ())}
        if guessed := guessed.intersection(ends):  # but "8c 9c" names the 9♣ without its "c 9"
            guessed -= {term for index in span for term, _ in self._usual[index]}
        return bool(guessed) or any(index in self._unsure and index != link for index in span)

    def _counted(self, count: int | None, index: int) -> tuple[int | None, int]:
        if count is None and self._kinds[index] is Kind.COUNT:
            return self._tokens[index].value, index + 1
        return count, index

    def _sources(self, index: int) -> Iterator[tuple[Term, Place | None, bool, int]]:
        """Each source, where it is said to be, whether "to" must follow, and the index after."""
        kinds = self._kinds
        for term, end in self._terms[index]:
            if term is not Whichever.EMPTY_COLUMN:
                yield term, None, term in (Whichever.CELL, HOME), end
            is_rank = kinds[index] is Kind.NUMBER and self._tokens[index].value > 0
            if kinds[end] is Kind.FROM and is_rank and end == index + 1:
                # "3 from 2 to 5" could be three cards or a 3, and is neither of two moves.
                term = Rank(self._tokens[index].value)
            if isinstance(term, Card | Rank) and kinds[end] is Kind.FROM:
                for origin, after in self._terms[end + 1]:
                    if isinstance(origin, Place) or origin is Whichever.CELL:
                        yield term, origin if isinstance(origin, Place) else None, False, after
            elif isinstance(term, Place) and kinds[index] in (Kind.COLUMN, Kind.CELL):
                for card, after in self._terms[end]:  # "column 3: 10♣ → cell A"
                    if isinstance(card, Card):
                        yield card, term, True, after

    def _ends_word(self, index: int) -> bool:
        """Whether a move may end before this token."""
        if index == self._length or self._kinds[index] is Kind.DASH:
            return True
        return self._tokens[index - 1].end < self._tokens[index].start

    def _said(self, first: int, end: int) -> str:
        return self._text[self._tokens[first].start : self._tokens[end - 1].end]


def _is_only_a_card(source: Term, target: Term | None) -> bool:
    """For a card's name, taken apart: ``8c`` is never an 8 to cell C, nor ``ad`` cell A to D."""
    return not isinstance(source, Place) or (source.zone is Zone.CELL and target != HOME)
