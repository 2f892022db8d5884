"""What a few tokens can name: a card, a place, a rank or a count."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from bot.engine.cards import ACE, Card, Suit
from bot.engine.moves import HOME, Place, Zone, cell, column
from bot.engine.notation.tokens import END, RANKS, Clause
from bot.engine.notation.vocabulary import Kind, Vocabulary
from bot.engine.position import Position

_VACANT = (Kind.FREE, Kind.EMPTY)


@dataclass(frozen=True, slots=True)
class Rank:
    """A card named without its suit."""

    rank: int


class Whichever(Enum):
    CELL = auto()
    EMPTY_COLUMN = auto()


Term = Place | Card | Rank | Whichever


def is_cell(term: Term | None) -> bool:
    return term is Whichever.CELL or (isinstance(term, Place) and term.zone is Zone.CELL)


class Named(NamedTuple):
    term: Term
    end: int  # the index of the next token
    is_guess: bool = False


class Terms:
    """The terms in one clause."""

    def __init__(
        self, position: Position, text: str, clause: Clause, vocabulary: Vocabulary
    ) -> None:
        self.position, self.length, self._text = position, len(clause), text
        self._tokens, self._vocabulary = [*clause, *[END] * 4], vocabulary
        self._known: dict[int, list[Named]] = {}

    def can_be(self, index: int, *kinds: Kind) -> bool:
        return not self._tokens[index].senses.keys().isdisjoint(kinds)

    def at(self, index: int) -> list[Named]:
        """All that the tokens from here on could name, likeliest first."""
        if index >= self.length:
            return []
        if index not in self._known:
            self._known[index] = [*self._cards(index), *self._alone(index), *self._places(index)]
        return self._known[index]

    def counts(self, index: int) -> Iterator[tuple[int, int]]:
        """Each number of cards that is given here, with the index after."""
        senses = self._tokens[index].senses
        for count in senses.get(Kind.COUNT, ()):
            yield count, index + 1
        first = index + (Kind.TIMES in senses)
        for amount in self._tokens[first].senses.get(Kind.NUMBER, ()):
            is_teen = (digits := self.said(first, first + 2)) in ("11", "12", "13")
            end, has_noun = first + 1 + is_teen, first == index
            if not has_noun or self.can_be(end, Kind.CARD, Kind.CARDS):
                yield int(digits) if is_teen else amount, end + has_noun

    def touches(self, index: int) -> bool:
        """Whether this token follows the one before it with no space."""
        return self._tokens[index - 1].end == self._tokens[index].start

    def _cards(self, index: int) -> list[Named]:
        """Where letters could name several cards, only the English one is played unasked."""
        token, following = self._tokens[index : index + 2]
        found = self._rank_and_suit(index, index + 1 + following.can_be(Kind.OF))
        if self._vocabulary.suit_first or token.can_be(Kind.SUIT):
            is_joined = self._vocabulary.suit_first and following.can_be(Kind.DASH)
            found += self._rank_and_suit(index + 1 + is_joined, index)
        if self.said(index, index + 1) == "as":  # an Ace in Spanish, and still the A♠
            return found or [Named(Card(ACE, Suit.SPADES), index + 1)]
        if len(found := list(dict.fromkeys(found))) < 2:
            return found
        is_english = token.can_be(*RANKS) and following.can_be(Kind.SUIT_LETTER)
        return [one._replace(is_guess=not (is_english and one is found[0])) for one in found]

    def _rank_and_suit(self, at_rank: int, at_suit: int) -> list[Named]:
        rank, suit, last = self._tokens[at_rank], self._tokens[at_suit], max(at_rank, at_suit)
        if not suit.can_be(Kind.SUIT, Kind.SUIT_LETTER, Kind.SUIT_INITIAL):
            return []
        is_one_word, is_spelled = self.touches(last), suit.can_be(Kind.SUIT)
        other = at_suit + 1 if at_rank < at_suit else at_suit - 1
        if self.can_be(other, *RANKS) and not (is_one_word and other > at_suit):
            is_usual = other < at_suit and not (is_one_word or self._vocabulary.suit_first)
            if is_usual or self.touches(max(other, at_suit)):
                return []  # the suit belongs to the rank on its other side
        suits = suit.values(Kind.SUIT, *[Kind.SUIT_LETTER] * (at_rank < at_suit))
        suits += suit.values(Kind.SUIT_INITIAL) if is_one_word else []
        is_own = is_spelled or (is_one_word and suit.can_be(Kind.SUIT_INITIAL))
        ranks = rank.values(*RANKS, *[Kind.RANK_INITIAL] * is_own)
        if not is_spelled and rank.values(Kind.NUMBER) == [ACE]:
            return []  # "1c" is column 1 to cell C, but "1♣" can only be the Ace
        return [Named(Card(one, Suit(of)), last + 1) for one in ranks for of in suits if one]

    def _alone(self, index: int) -> Iterator[Named]:
        """What one token names."""
        position, token, end = self.position, self._tokens[index], index + 1
        for number in token.values(Kind.NUMBER):
            yield Named(
                column(number - 1) if number <= len(position.columns) else Rank(number), end
            )
        yield from (Named(column(number - 1), end) for number in token.values(Kind.ORDINAL))
        yield from (Named(Rank(rank), end) for rank in token.values(Kind.RANK))
        if token.can_be(Kind.BEAK) and position.beak:
            yield Named(position.beak, end)
        if token.can_be(Kind.HOME) or self.said(index, end) == "h":
            yield Named(HOME, end)
        if cells := [slot for slot in token.values(Kind.LETTER) if slot < len(position.cells)]:
            yield Named(cell(cells[0]), end)
        elif token.can_be(Kind.RANK_LETTER):
            yield Named(Rank(*token.values(Kind.RANK_LETTER)), end)
        elif self.said(index, end) == "f":  # for "foundation" or for "free cell"
            yield from (Named(term, end, is_guess=True) for term in (HOME, Whichever.CELL))
        elif self.said(index, end) != "h":  # so that the refusal says which cells there are
            yield from (Named(cell(slot), end) for slot in token.values(Kind.LETTER))

    def _places(self, index: int) -> Iterator[Named]:
        """Those that are named with "cell", "column", "free" or "empty"."""
        token, following, end = *self._tokens[index : index + 2], index + 2
        if token.can_be(Kind.CELL):
            yield Named(Whichever.CELL, index + 1 + following.can_be(*_VACANT))
            yield from (Named(cell(slot), end) for slot in following.values(Kind.LETTER))
            yield from (Named(cell(n - 1), end) for n in following.values(Kind.NUMBER) if n)
        elif token.can_be(Kind.COLUMN):
            yield from (Named(column(n - 1), end) for n in following.values(Kind.NUMBER))
            if following.can_be(*_VACANT):
                yield Named(Whichever.EMPTY_COLUMN, end)
        elif token.can_be(*_VACANT):
            if following.can_be(Kind.CELL, Kind.COLUMN):
                yield from self._places(index + 1)
            if following.can_be(Kind.COLUMN, *_VACANT):
                is_unclear = following.can_be(*_VACANT) and token.senses != following.senses
                yield Named(Whichever.EMPTY_COLUMN, end, is_unclear)
                yield from [Named(Whichever.CELL, end, True)] * is_unclear  # "free space"
            elif not following.can_be(Kind.CELL):
                is_free = token.can_be(Kind.FREE)
                yield Named(Whichever.CELL if is_free else Whichever.EMPTY_COLUMN, index + 1)
        elif token.values(Kind.ORDINAL) == [1] and following.can_be(*_VACANT):
            yield from self._places(index + 1)  # "first free cell"
        elif following.can_be(Kind.CELL, Kind.COLUMN):
            is_column = following.can_be(Kind.COLUMN)
            after_the = self.can_be(index - 1, Kind.ARTICLE) and self.said(index - 1, index) != "a"
            is_ordinal = is_column or after_the  # German writes "3. Spalte", "die 2. Zelle"
            for number in filter(None, token.values(Kind.ORDINAL, *[Kind.NUMBER] * is_ordinal)):
                if number == 1 and self.can_be(end, *_VACANT):
                    yield from self._places(index + 1)  # "primera celda libre"
                else:
                    yield Named(column(number - 1) if is_column else cell(number - 1), end)

    def said(self, first: int, end: int) -> str:
        return self._text[self._tokens[first].start : max(self._tokens[end - 1].end, 0)]
