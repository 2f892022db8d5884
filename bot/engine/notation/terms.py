"""What a few tokens can name: a card, a place or a rank."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from string import ascii_lowercase

from bot.engine.cards import ACE, CARDS, RANK_CODES, Card, Suit
from bot.engine.moves import HOME, Place, cell, column
from bot.engine.notation.tokens import Token
from bot.engine.notation.vocabulary import Kind, Vocabulary
from bot.engine.position import Position

END = Token(Kind.UNKNOWN, 0, -1, -1)
_RANKS = {code.lower(): rank for rank, code in enumerate(RANK_CODES, 1)}
_SUITS = {ascii_lowercase.index(suit.code.lower()): suit for suit in Suit}
_LETTERS_OF_ANY_GAME = 8  # so that "3 to f" is told that this game has no cell F


@dataclass(frozen=True, slots=True)
class Rank:
    """A card named without its suit."""

    rank: int


class Whichever(Enum):
    CELL = auto()
    EMPTY_COLUMN = auto()


Term = Place | Card | Rank | Whichever


class Terms:
    """The terms in a clause, whose tokens are followed by enough `END`s to look ahead."""

    def __init__(
        self, position: Position, text: str, tokens: list[Token], vocabulary: Vocabulary
    ) -> None:
        self._position, self._text, self._tokens = position, text, tokens
        self._vocabulary = vocabulary

    def at(self, index: int) -> Iterator[tuple[Term, int]]:
        """All that the tokens from here on could name, likeliest first, with the index after."""
        position, token, following = self._position, *self._tokens[index : index + 2]
        kind, value = token.kind, token.value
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
                yield from self.at(index + 1)
            case Kind.FREE | Kind.EMPTY, Kind.COLUMN | Kind.EMPTY:
                yield Whichever.EMPTY_COLUMN, index + 2
                if following.kind is Kind.COLUMN:
                    yield from self.at(index + 1)
            case Kind.FREE | Kind.EMPTY, _:
                yield Whichever.CELL if kind is Kind.FREE else Whichever.EMPTY_COLUMN, index + 1

    def _card_at(self, index: int) -> Iterator[tuple[Term, int]]:
        before, token, following = (self._tokens[index + offset] for offset in (-1, 0, 1))
        if rank := _rank_of(token):
            after = index + 1 + (following.kind is Kind.OF)
            kind, value = self._tokens[after][:2]
            # "1c" is column 1 to cell C, but "1♣" can only be the Ace.
            if kind is Kind.LETTER and value in _SUITS and token[:2] != (Kind.NUMBER, ACE):
                yield Card(rank, _SUITS[value]), after + 1
            elif kind is Kind.SUIT:
                yield Card(rank, Suit(value)), after + 1
            if token.kind is Kind.RANK and (card := CARDS.get(self._said(token).upper())):
                yield card, index + 1  # "as" is an Ace in Spanish, and still the A♠
        elif token.kind is Kind.SUIT:
            suit_first = self._vocabulary.suit_first
            at = index + 1 + (suit_first and following.kind is Kind.DASH)
            # "♣10", unless the suit belongs to a rank before it.
            if (suit_first or not _rank_of(before)) and (rank := _rank_of(self._tokens[at])):
                yield Card(rank, Suit(token.value)), at + 1

    def by_initials(self, index: int) -> list[tuple[Term, int]]:
        """The other cards that two tokens would name by a language's own letters: "7c", "d♥"."""
        vocabulary, pair = self._vocabulary, self._tokens[index : index + 2]
        if not vocabulary.suit_initials or all(token.kind is not Kind.LETTER for token in pair):
            return []
        if pair[0].end != pair[1].start and all(token.kind is not Kind.SUIT for token in pair):
            return []
        named = [
            (Card(rank, suit), index + 2)
            for of_rank, of_suit in ([pair, pair[::-1]] if vocabulary.suit_first else [pair])
            for suit in self._suits(of_suit)
            for rank in (_rank_of(of_rank), *vocabulary.rank_initials.get(self._said(of_rank), ()))
            if rank and of_rank[:2] != (Kind.NUMBER, ACE)
        ]
        usual = list(self._card_at(index)) if named else []
        return [one for one in named if one not in usual]

    def _suits(self, token: Token) -> list[Suit]:
        if token.kind is Kind.SUIT:
            return [Suit(token.value)]
        if token.kind is not Kind.LETTER:
            return []
        usual = [_SUITS[token.value]] if token.value in _SUITS else []
        return [*usual, *self._vocabulary.suit_initials.get(self._said(token), ())]

    def _said(self, token: Token) -> str:
        return self._text[token.start : token.end]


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
