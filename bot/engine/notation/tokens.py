"""Stage 2: from plain text to clauses of tokens."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import groupby, islice, pairwise
from string import ascii_lowercase
from typing import NamedTuple

from bot.engine.cards import Suit
from bot.engine.notation.results import Unreadable
from bot.engine.notation.vocabulary import Kind, Vocabulary, spellings
from bot.engine.reasons import Reason, Why

MOST_TOKENS = 800  # any whole game fits, and no text can hold up other players
_LONGEST_RUN_OF_LETTERS = 48
_NOTATION_LETTERS = "abcdefghjkqst"  # cells, ranks and suits
_WORD = re.compile("[a-z]{2}")
_LINKS = (Kind.TO, Kind.DASH)
_LEADS = (*_LINKS, Kind.FROM, Kind.DIG)  # no "to" can follow these
_SILENT = (Kind.FILLER, Kind.CARD)
# Before these, "a" is an article. Before a place that cell A's card could go to, it is one only
# after "to": "a home" is a move, and "to a foundation" part of one.
_NOUNS = (Kind.CARD, Kind.RANK, Kind.CELL, Kind.FREE)
_DESTINATIONS = (Kind.EMPTY, Kind.HOME, Kind.COLUMN)


class Token(NamedTuple):
    kind: Kind
    value: int  # a number, rank, suit or count; for a letter, its place in the alphabet from 0
    start: int  # in the plain text
    end: int
    also: Kind | None = None  # for a letter that may instead be a word: TO or THEN


Clause = list[Token]


class Lexicon:
    """A vocabulary, made ready to be looked for in text."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        self.words = {
            word: (kind, 0)
            for kind, words in vocabulary.keywords.items()
            for word in spellings(words)
        }
        for kind, values in vocabulary.valued.items():
            self.words |= {word: (kind, n) for n in values for word in spellings(values[n])}
        self.verbs = {w: verb for verb, ws in vocabulary.verbs.items() for w in spellings(ws)}
        self.words |= dict.fromkeys(self.verbs, (Kind.COMMAND, 0))
        self._ordinals = {w: n for n, ws in vocabulary.ordinals.items() for w in spellings(ws)}
        self._articles = spellings(vocabulary.articles)
        self._definite_articles = spellings(vocabulary.definite_articles)
        letters = (*vocabulary.second_senses, *vocabulary.rank_initials, *vocabulary.suit_initials)
        self._doubtful = {letter for letter in letters if len(letter) == 1}
        # "acell" does not begin with "ace", as nothing begins with "l".
        word = _any_of(word for word in self.words if word not in vocabulary.spaced)
        self._piece = re.compile(f"(?:{word})(?=$|[{_NOTATION_LETTERS}]|{word})|.")
        numbers = _any_of(self.named(Kind.NUMBER))
        cards = _any_of(spellings(vocabulary.after_count))
        one = _any_of(["1", *spellings(vocabulary.valued[Kind.NUMBER][1])])
        phrases = _any_of(word for word in self.words if " " in word)
        accented = _any_of(word for word in self.words if not word.isascii())
        self._token = re.compile(
            rf"""
              \b(?P<count>[0-9]{{1,2}}|{numbers})[ ]*(?:{cards})\b
            | \b(?P<one>{one})[ ](?:{_any_of(spellings(vocabulary.after_one))})\b
            | (?<![a-z])(?:{_any_of(spellings(vocabulary.before_count))})[ ]*(?P<times>[0-9]{{1,2}})
            | \b(?P<nth>{_any_of(self._ordinals)})[ ]+(?!(?:{phrases})\b)
              (?P<noun>{_any_of(self.named(Kind.COLUMN, Kind.CELL))})\b
            | (?P<number>10|[0-9])
            | (?P<letters>(?:{phrases})\b|[a-z]+|{accented})
            | (?P<TO>(?:[-=]{{1,4}}[ ]?)?→+)
            | (?P<DASH>-+)
            | (?P<THEN>[,\n][,\n ]*)
            | (?P<suit>[♣♦♥♠])
            | (?P<HOME>🏠)
            | (?P<UNKNOWN>[^ ])
            """,
            re.VERBOSE,
        )

    def named(self, *kinds: Kind) -> list[str]:
        return [word for word, (kind, _) in self.words.items() if kind in kinds]

    def kinds_in(self, text: str) -> set[Kind]:
        return {token.kind for token in self._tokens(text)}

    def clauses(self, text: str) -> list[Clause]:
        """The stretches of text between separators, each holding one move or more."""
        tokens = list(islice(self._tokens(text), MOST_TOKENS + 1))
        # A letter of two senses doubles the readings around it, so it counts for more.
        doubts = sum(text[token.start : token.end] in self._doubtful for token in tokens)
        if len(tokens) + 2 * doubts > MOST_TOKENS and all(
            token.kind is not Kind.UNKNOWN for token in tokens
        ):
            raise Unreadable(Reason(Why.TOO_MANY_MOVES))
        clauses: list[Clause] = []
        for is_separator, stretch in groupby(tokens, lambda token: token.kind is Kind.THEN):
            clause = [] if is_separator else self._essentials(text, list(stretch))
            if clauses and len(clause) == 1 and clause[0].kind is Kind.COUNT:  # "3 to 5, 2 cards"
                clauses[-1] += clause
            elif clause:
                clauses.append(clause)
        return clauses

    def _essentials(self, text: str, tokens: list[Token]) -> Clause:
        """Without bullets, fillers and articles."""
        clause: Clause = []
        is_sentence = bool(_WORD.search(text, tokens[0].start, tokens[-1].end))
        if self.vocabulary.second_senses:
            tokens = self._with_second_senses(text, tokens)
        for index, token in enumerate(tokens):
            if token.kind is Kind.LETTER:
                may_link = token.also is Kind.TO and clause and clause[-1].kind not in _LEADS
                is_needless = is_sentence and not may_link and self._is_article(text, tokens, index)
            elif token.kind in _LINKS:
                is_needless = not clause and not text[token.start].isalpha()
            else:
                is_needless = token.kind in _SILENT
            if not is_needless:
                clause.append(token)
        return clause

    def _with_second_senses(self, text: str, tokens: list[Token]) -> list[Token]:
        """Each word of two senses is settled by its neighbours, or else keeps both."""
        settled, before = list(tokens), None
        for index, (token, following) in enumerate(pairwise(tokens)):
            sense = self.vocabulary.second_senses.get(text[token.start : token.end])
            if sense is Kind.OF:
                if following.kind is Kind.SUIT:
                    settled[index] = token._replace(kind=sense)
            elif sense and _could_be_word(text, token):
                if sense is Kind.TO and before not in (None, *_LEADS) and following.kind in _NOUNS:
                    settled[index] = token._replace(kind=sense)
                else:
                    settled[index] = token._replace(also=sense)
            if token.kind not in _SILENT:
                before = settled[index].kind
        return settled

    def _is_article(self, text: str, tokens: list[Token], index: int) -> bool:
        """Whether this is a sentence's "a" that is not cell A. Raises where it could be either."""
        start, end = tokens[index].start, tokens[index].end
        if text[start:end] not in self._articles or index + 1 == len(tokens):
            return False
        before, following = tokens[index - 1].kind if index else None, tokens[index + 1]
        is_glued = following.start == end or (index and tokens[index - 1].end == start)
        if is_glued or before in (Kind.CELL, Kind.SUIT) or following.also is Kind.TO:
            return False
        if text[start:end] in self._definite_articles and _opens_column(tokens, index):
            return True
        if following.kind in (Kind.NUMBER, Kind.LETTER):
            # "move a 5" or "8c on a 9" may well name a rank.
            ends_a_move = before is Kind.TO and any(t.kind in _LINKS for t in tokens[index:])
            if not ends_a_move:
                said = text[tokens[0].start : tokens[-1].end]
                raise Unreadable(Reason(Why.ARTICLE_OR_CELL, text=said, word=text[start:end]))
        return following.kind in _NOUNS or (before is Kind.TO and following.kind in _DESTINATIONS)

    def _tokens(self, text: str) -> Iterator[Token]:
        for match in self._token.finditer(text):
            (start, end), group = match.span(), match.lastgroup or ""
            if group == "number":
                yield Token(Kind.NUMBER, int(match[0]), start, end)
            elif group == "letters":
                for piece in self.pieces(match[0]):
                    kind, value = self._meaning(piece)
                    yield Token(kind, value, start, start := start + len(piece))
            elif group == "suit":
                yield Token(Kind.SUIT, [suit.symbol for suit in Suit].index(match[0]), start, end)
            elif group == "noun":
                yield Token(self.words[match[group]][0], 0, start, end)
                yield Token(Kind.NUMBER, self._ordinals[match["nth"]], start, end)
            elif group in ("count", "one", "times"):
                amount = match[group]
                count = int(amount) if amount.isdigit() else self.words[amount][1]
                yield Token(Kind.COUNT, count, start, end)
            else:
                yield Token(Kind[group], 0, start, end)

    def _meaning(self, piece: str) -> tuple[Kind, int]:
        if len(piece) == 1 and piece in _NOTATION_LETTERS:
            return Kind.LETTER, ascii_lowercase.index(piece)
        return self.words.get(" ".join(piece.split()), (Kind.UNKNOWN, 0))

    def pieces(self, letters: str) -> list[str]:
        """Notation typed without spaces (``tctocell``), taken apart. Other words stay whole."""
        if not 1 < len(letters) <= _LONGEST_RUN_OF_LETTERS or letters in self.words:
            return [letters]
        if len(pieces := self._piece.findall(letters)) == 1:
            return pieces
        kinds = [self._meaning(piece)[0] for piece in pieces]
        # "done" is not cell D to column one, nor "band" cell B and more.
        if set(kinds) == {Kind.LETTER} or (len(letters) <= 4 and kinds[-1] is Kind.THEN):
            return pieces if len(letters) == len(pieces) <= len("qsks") else [letters]
        is_word = set(kinds) <= {Kind.LETTER, Kind.NUMBER, *_SILENT, Kind.OF}
        return [letters] if is_word or Kind.UNKNOWN in kinds else pieces


lexicon_of = cache(Lexicon)


def _could_be_word(text: str, letter: Token) -> bool:
    """As the "a" in "3 a 5" and "3a5" could, but not in "3a 5b" or "ah"."""
    sides = text[letter.start - 1 : letter.start], text[letter.end : letter.end + 1]
    is_glued = [side not in ("", " ", ",", "\n") for side in sides]
    return is_glued[0] == is_glued[1] and not any(side.isalpha() for side in sides)


def _opens_column(tokens: list[Token], index: int) -> bool:
    """Whether a column follows that is one end of a move: "a coluna 3 para a 5"."""
    match [token.kind for token in tokens[index + 1 : index + 4]]:
        case [Kind.NUMBER, *rest] if not rest or tokens[index + 2].also is Kind.THEN:
            return index > 0 and tokens[index - 1].kind is Kind.TO
        case [Kind.NUMBER, Kind.TO, *_] | [Kind.COLUMN, Kind.NUMBER, Kind.TO]:
            return index == 0 or tokens[index - 1].kind not in (Kind.TO, Kind.FROM)
    return False


def _any_of(words: Iterable[str]) -> str:
    """A pattern for the longest of these words, or for nothing at all if there is none."""
    longest_first = sorted(words, key=len, reverse=True)
    return "|".join("[ ]+".join(map(re.escape, word.split())) for word in longest_first) or "(?!)"
