"""Stage 3: every way in which a clause can be cut into moves.

move   = [count] ["from" | "of"] source [count] [["to"] target [count]]
       | "dig" card [["to"] target]
source = card ["from" place] | place [card] | rank
target = card | place | rank | "cell" | "empty column"

Only the board's shape matters here, not where its cards lie.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from string import ascii_lowercase
from typing import NamedTuple

from bot.engine.cards import ACE, RANK_CODES, Card, Suit
from bot.engine.moves import HOME, Place, Zone, cell, column
from bot.engine.notation.results import Unreadable
from bot.engine.notation.tokens import Clause, Lexicon, Token
from bot.engine.notation.vocabulary import Kind
from bot.engine.position import Position
from bot.engine.reasons import Reason, Why


@dataclass(frozen=True, slots=True)
class Rank:
    """A card named without its suit."""

    rank: int


class Whichever(Enum):
    CELL = auto()
    EMPTY_COLUMN = auto()


Term = Place | Card | Rank | Whichever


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


# For each token, the phrases that start there. A cut is a path from the first to past the last.
Chart = list[list[Phrase]]

_END = Token(Kind.UNKNOWN, 0, -1, -1)
_LINKS = (Kind.TO, Kind.DASH)
_RANKS = {code.lower(): rank for rank, code in enumerate(RANK_CODES, 1)}
_SUITS = {ascii_lowercase.index(suit.code.lower()): suit for suit in Suit}
_LETTERS_OF_ANY_GAME = 8  # so that "3 to f" is told that this game has no cell F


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
            grammar = _Grammar(position, text, clause)
            known[said] = grammar.complete(lone) or grammar.complete(True)
            if not known[said]:
                raise Unreadable(grammar.fault())
        chart += known[said]
    return chart


class _Grammar:
    def __init__(self, position: Position, text: str, clause: Clause) -> None:
        self._position, self._text, self._length = position, text, len(clause)
        self._tokens = [*clause, _END, _END, _END]
        self._kinds = [token.kind for token in self._tokens]
        self._terms = [list(self._terms_at(index)) for index in range(len(clause) + 1)]
        self._chart: Chart = []
        starts = {0}
        for start in range(len(clause)):
            self._chart.append(list(self._phrases(start)) if start in starts else [])
            starts.update(start + phrase.length for phrase in self._chart[-1])

    def complete(self, lone: bool) -> Chart:
        """The phrases that lead to the clause's end; empty if none does from its start."""
        chart: Chart = [[] for _ in self._chart]
        for start in reversed(range(self._length)):
            chart[start] = [
                phrase
                for phrase in self._chart[start]
                if (start + phrase.length == self._length or chart[start + phrase.length])
                and (lone or phrase.target is not None or phrase.length == self._length)
            ]
        return chart if chart[0] else []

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
        kinds = self._kinds
        first = start + (kinds[start] is Kind.DASH)  # a bullet
        is_dig = kinds[first] is Kind.DIG
        leading, index = self._counted(None, first + is_dig)
        if kinds[index] is Kind.FROM or (leading is not None and kinds[index] is Kind.OF):
            index += 1
        for source, origin, needs_link, after_source in self._sources(index):
            count, end = self._counted(leading, after_source)
            linked = kinds[end] in _LINKS
            if (needs_link and not linked) or (is_dig and not isinstance(source, Card)):
                continue
            endings: list[tuple[Term | None, int | None, int]] = []
            if not linked and (first == start or is_dig):
                endings.append((None, count, end))
            if is_dig and kinds[end] is Kind.OUT:  # which may also send the card home
                endings.append((None, count, end + 1))
            while kinds[end] in _LINKS:  # "on to"
                end += 1
            for target, after in self._terms[end]:
                endings.append((target, count, after))
                if count is None and kinds[after] is Kind.COUNT:
                    endings.append((target, *self._counted(None, after)))
            named, after_name = self._terms[index][0]
            spells = named if isinstance(named, Card) and after_name > after_source else None
            for to, size, last in endings:
                is_nonsense = size is not None if is_dig else spells and _is_only_a_card(source, to)
                if self._ends_word(last) and not is_nonsense:
                    said, length = self._said(first, last), last - start
                    yield Phrase(said, source, to, size, origin, linked, length, is_dig, spells)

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
            if kinds[end] is Kind.FROM and kinds[index] is Kind.NUMBER and end == index + 1:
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

    def _terms_at(self, index: int) -> Iterator[tuple[Term, int]]:
        """All that the tokens from here on could name, likeliest first, with the index after."""
        position, (kind, value, _, _), following = self._position, *self._tokens[index : index + 2]
        yield from self._card_at(index)
        match kind, following.kind:
            case Kind.NUMBER, _:
                is_column = value <= len(position.columns)
                yield column(value - 1) if is_column else Rank(value), index + 1
            case Kind.LETTER, _:
                yield from ((term, index + 1) for term in _letter_terms(position, value))
            case Kind.RANK, _:
                yield Rank(value), index + 1
            case Kind.BEAK, _ if position.beak:
                yield position.beak, index + 1
            case Kind.HOME | Kind.OUT, _:
                yield HOME, index + 1
            case Kind.COLUMN, Kind.NUMBER:
                yield column(following.value - 1), index + 2
            case Kind.CELL, _:
                if following.kind is Kind.LETTER:
                    yield cell(following.value), index + 2
                yield Whichever.CELL, index + 1
                if following.kind is Kind.NUMBER and following.value:
                    yield cell(following.value - 1), index + 2
            case Kind.FREE | Kind.EMPTY, Kind.CELL:
                yield from self._terms_at(index + 1)
            case Kind.FREE | Kind.EMPTY, Kind.COLUMN | Kind.EMPTY:
                yield Whichever.EMPTY_COLUMN, index + 2
                if following.kind is Kind.COLUMN:
                    yield from self._terms_at(index + 1)
            case Kind.FREE | Kind.EMPTY, _:
                yield Whichever.CELL if kind is Kind.FREE else Whichever.EMPTY_COLUMN, index + 1

    def _card_at(self, index: int) -> Iterator[tuple[Term, int]]:
        before, token, following = (self._tokens[index + offset] for offset in (-1, 0, 1))
        if rank := _rank_of(token):
            after = index + 1 + (following.kind is Kind.OF)
            kind, value, _, _ = self._tokens[after]
            # "1c" is column 1 to cell C, but "1♣" can only be the Ace.
            if kind is Kind.LETTER and value in _SUITS and token[:2] != (Kind.NUMBER, ACE):
                yield Card(rank, _SUITS[value]), after + 1
            elif kind is Kind.SUIT:
                yield Card(rank, Suit(value)), after + 1
        # "♣10", unless the suit belongs to a rank before it.
        elif token.kind is Kind.SUIT and not _rank_of(before) and (rank := _rank_of(following)):
            yield Card(rank, Suit(token.value)), index + 2


def _is_only_a_card(source: Term, target: Term | None) -> bool:
    """For a card's name, taken apart: ``8c`` is never an 8 to cell C, nor ``ad`` cell A to D."""
    return not isinstance(source, Place) or (source.zone is Zone.CELL and target != HOME)


def _rank_of(token: Token) -> int | None:
    if token.kind is Kind.LETTER:
        return _RANKS.get(ascii_lowercase[token.value])
    return token.value if token.kind in (Kind.NUMBER, Kind.RANK) else None


def _letter_terms(position: Position, slot: int) -> list[Term]:
    letter, is_cell = ascii_lowercase[slot], slot < len(position.cells)
    if letter == "h":
        return [HOME, cell(slot)] if is_cell else [HOME]
    if letter in _RANKS and not is_cell:
        return [Rank(_RANKS[letter])]
    return [cell(slot)] if is_cell or slot < _LETTERS_OF_ANY_GAME else []
