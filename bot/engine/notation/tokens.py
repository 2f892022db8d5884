"""Stage 2: from plain text to clauses of tokens, each with every sense that its word can have."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from itertools import dropwhile, groupby, islice
from typing import NamedTuple

from bot.engine.notation.results import Unreadable
from bot.engine.notation.tidy import without_accents
from bot.engine.notation.vocabulary import ENGLISH, Kind, Verb, Vocabulary, spellings
from bot.engine.reasons import Reason, Why

MOST_TOKENS = 800  # any whole game fits, and no text can hold up other players
_LONGEST_RUN_OF_LETTERS = 48
_JOINED = "onto|to|on|cell|home|foundation|column|col|then"  # may be typed without spaces
RANKS = (Kind.NUMBER, Kind.RANK, Kind.RANK_LETTER)
ARTICLES = (Kind.ARTICLE, Kind.COLUMN_ARTICLE)
# One spelling can be both a small word and a name: "a", Portuguese "e", French "un".
_SMALL_WORDS = (*ARTICLES, Kind.TO, Kind.THEN)
_NAMES = (Kind.LETTER, Kind.RANK_LETTER, Kind.NUMBER)
_COURTESIES = (Kind.PLEASE, Kind.ASIDE)
_NOUNS = (*RANKS, Kind.SUIT, Kind.CARD, Kind.COUNT, Kind.CELL, Kind.FREE)


class Token(NamedTuple):
    senses: Mapping[Kind, tuple[int, ...]]  # each with its numbers, ranks or suits; none if unknown
    start: int  # in the plain text
    end: int

    def can_be(self, *kinds: Kind) -> bool:
        return not self.senses.keys().isdisjoint(kinds)

    def values(self, *kinds: Kind) -> list[int]:
        values: list[int] = []
        for kind in kinds:
            values += self.senses.get(kind, ())
        return values

    def without(self, *kinds: Kind) -> "Token":
        return self._replace(senses={k: v for k, v in self.senses.items() if k not in kinds})


Clause = list[Token]
END = Token({}, -1, -2)  # stands on both sides of a clause, and touches nothing


class Lexicon:
    """English and one vocabulary, made ready to be looked for in text."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary, both = vocabulary, dict.fromkeys((ENGLISH, vocabulary))
        self.words: dict[str, dict[Kind, tuple[int, ...]]] = {}
        self.verbs: dict[str, Verb] = {}
        for number in range(11):
            self._learn(str(number), Kind.NUMBER, number)
        for one in both:
            for kind, words in one.keywords.items():
                self._learn(words, kind)
            for kind, values in one.valued.items():
                for value, words in values.items():
                    self._learn(words, kind, value)
            for verb, words in zip(Verb, one.verbs.split(), strict=True):
                self._learn(words, Kind.COMMAND)
                self.verbs |= dict.fromkeys(_plain(words), verb)
        self.everyday = set(_plain(*(one.everyday for one in both)))
        padding = (word for word in self.words if self.has([word], *_COURTESIES, *ARTICLES))
        self.command_padding = {*padding, *_plain(*(one.command_padding for one in both))}

        endings = _plain(*(one.ordinal_endings for one in both))
        letters = [ending for ending in endings if ending in self.words]  # "3e" needs "colonne"
        self.command_word = re.compile(rf"{self._any(*_COURTESIES)}\b|-?[0-9]+|[^\W\d]+")
        self._token = re.compile(
            rf"""
              (?P<nth>10|[1-9])
              (?: {_any_of({*endings} - {*letters})}(?![a-z])
                | [ ]?° | {_any_of(letters)}(?=[ ]{self._any(Kind.COLUMN)}) )
            | {_any_of(word for word in self.words if word[1:] and not word.isalnum())}(?![a-z])
            | (?P<letters>[a-z]+)
            | (?P<TO>(?:[-=]{{1,4}}[ ]?)?→+)
            | (?P<DASH>-+)
            | (?P<THEN>[,\n][,\n ]*)
            | 10 | [^ ]
            """,
            re.VERBOSE,
        )
        rank = self._any(Kind.RANK_LETTER, Kind.RANK_INITIAL)
        card = rank + self._any(Kind.SUIT_LETTER, Kind.SUIT_INITIAL)
        names, end = "(?!)", f"(?:{card}|[a-hjkqt])?"
        if vocabulary.suit_first:
            card += f"|{self._any(Kind.SUIT_INITIAL)}{rank}"
            names = self._any(Kind.SUIT) + self._any(Kind.RANK, Kind.NUMBER)
        opening = rf"[0-9♣♦♥♠][a-z]??|{card}|[a-h](?=h$|to)|to(?=cell|home)"
        self._run_together = re.compile(f"(?:{opening}){end}(?:(?:{_JOINED}){end})*|{names}")
        self._piece = re.compile(f"{_JOINED}|{self._any(Kind.SUIT, Kind.RANK, Kind.NUMBER)}|.")

    def _learn(self, words: str, kind: Kind, value: int = 0) -> None:
        for word in _plain(words):
            senses = self.words.setdefault(word, {})
            senses[kind] = tuple(dict.fromkeys((*senses.get(kind, ()), value)))

    def _any(self, *kinds: Kind) -> str:
        return _any_of(word for word, senses in self.words.items() if senses.keys() & kinds)

    def has(self, words: Iterable[str], *kinds: Kind) -> bool:
        return any(kind in self.words.get(word, ()) for word in words for kind in kinds)

    def clauses(self, text: str) -> list[Clause]:
        """The stretches of text between separators. Only "please" and its like are left out."""
        tokens = list(islice(self.tokens(text), MOST_TOKENS + 1))
        if len(tokens) > MOST_TOKENS and all(token.senses for token in tokens):
            raise Unreadable(Reason(Why.TOO_MANY_MOVES))
        tokens = [*dropwhile(_is_separator, (t for t in tokens if not t.can_be(*_COURTESIES)))]
        if tokens and tokens[0].can_be(Kind.FIRST):
            opening = tokens[0].without(Kind.FIRST)
            tokens[0] = opening._replace(senses={**opening.senses, Kind.THEN: ()})
        clauses: list[Clause] = []
        for is_separator, stretch in groupby(tokens, _is_separator):
            if is_separator:
                continue
            clause = list(stretch)
            if clauses and _is_only_a_count(clause):  # "3 to 5, 2 cards"
                clauses[-1] += clause
            else:
                clauses.append(_without_unfit_senses(text, clause))
        return clauses

    def tokens(self, text: str) -> Iterator[Token]:
        for match in self._token.finditer(text):
            (start, end), group = match.span(), match.lastgroup
            if group == "nth":
                yield Token({Kind.ORDINAL: (int(match[group]),)}, start, end)
            elif group == "letters":
                for piece in self.pieces(match[0], text[start - 1 : start]):
                    yield Token(self.words.get(piece, {}), start, start := start + len(piece))
            elif group == "DASH":
                yield Token({Kind.DASH: (), Kind.TO: ()}, start, end)
            elif group:
                yield Token({Kind[group]: ()}, start, end)
            else:
                yield Token(self.words.get(" ".join(match[0].split()), {}), start, end)

    def pieces(self, letters: str, before: str = "") -> list[str]:
        """Notation typed without spaces (``qs``, ``8con9c``), taken apart. A word stays whole."""
        if letters in self.words or len(letters) > _LONGEST_RUN_OF_LETTERS:
            return [letters]
        is_notation = any(map(self._run_together.fullmatch, (letters, before + letters)))
        pieces = self._piece.findall(letters) if is_notation else [letters]
        return pieces if all(piece in self.words for piece in pieces) else [letters]


lexicon_of = cache(Lexicon)


def _is_separator(token: Token) -> bool:
    return [*token.senses] == [Kind.THEN]


def _is_only_a_count(clause: Clause) -> bool:
    is_count = clause[0].can_be(Kind.TIMES) or clause[-1].can_be(Kind.CARD, Kind.CARDS)
    return len(clause) <= 2 and (is_count or all(token.can_be(Kind.COUNT) for token in clause))


def _with_neighbours(clause: Clause) -> Iterator[tuple[Token, Token, Token]]:
    return zip([END, *clause], clause, [*clause[1:], END], strict=False)


def _without_unfit_senses(text: str, clause: Clause) -> Clause:
    """A letter is a word in "3 a 5" and "3a5", but not in "3a 5b", "ah" or "cell a"."""
    is_sentence = any(token.end - token.start > 1 and text[token.start] > "9" for token in clause)
    fitted = []
    for before, token, after in _with_neighbours(clause):
        if token.end - token.start == 1 and token.can_be(*_NAMES, Kind.SUIT_INITIAL):
            sides = (before.end == token.start, token.end == after.start)
            is_between_digits = all(sides) and (text[before.start] + text[after.start]).isdigit()
            if after is END or (any(sides) and not is_between_digits):
                token = token.without(*_SMALL_WORDS)
            elif not is_sentence or (before.can_be(Kind.CELL) and token.can_be(Kind.LETTER)):
                token = token.without(*ARTICLES)
            elif not (before.can_be(Kind.TO) or after.can_be(*_NOUNS)):
                token = token.without(Kind.ARTICLE)  # "a home"
        fitted.append(token)
    return fitted


def as_prose(clause: Clause) -> Clause:
    """Each small word as only that, unless its neighbours show that it may be a name."""
    return [
        token.without(*_NAMES)
        if token.can_be(*_SMALL_WORDS)
        and not before.can_be(Kind.TO, Kind.FROM, Kind.COLUMN, Kind.CELL)
        and not (after is END or after.can_be(Kind.TO, Kind.OF))
        else token
        for before, token, after in _with_neighbours(clause)
    ]


def _plain(*lists: str) -> list[str]:
    return spellings(without_accents(",".join(lists)))


def _any_of(words: Iterable[str]) -> str:
    """A pattern for the longest of these words, or for nothing at all if there is none."""
    longest_first = sorted(words, key=len, reverse=True)
    choices = "|".join("[ ]+".join(map(re.escape, word.split())) for word in longest_first)
    return f"(?:{choices or '(?!)'})"
