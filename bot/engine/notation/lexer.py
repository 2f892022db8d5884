"""From normalised text to clauses of atoms."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from bot.engine.cards import Suit
from bot.engine.notation.vocabulary import NUMBER_WORDS, WORDS, Kind

_LONGEST_RUN_OF_LETTERS = 48
_LONGEST_WORD = max(map(len, WORDS))
_SUIT_SIGNS = {suit.symbol: suit for suit in Suit}
_AMOUNT = "|".join(["[0-9]{1,2}", *NUMBER_WORDS])
_ATOM = re.compile(
    rf"""
      (?<![0-9a-z])(?P<cards>{_AMOUNT})[ ]*(?:cards|(?<=1[ ])card|(?<=one[ ])card)\b
    | (?<![a-z])(?:x[ ]?|v|run[ ]+of[ ]+)(?P<times>[0-9]{{1,2}})
    | (?P<number>10|[0-9])
    | (?P<filler>top(?:[ ]+card)?[ ]+of\b)
    | (?P<letters>[a-z]+)
    | (?P<arrow>(?:[-=]{{1,4}}[ ]?)?→+)
    | (?P<dash>-+)
    | (?P<then>[,\n][,\n ]*)
    | (?P<sign>[^ ])
    """,
    re.VERBOSE,
)
_BETWEEN_WORDS = (Kind.TO, Kind.DASH)


class Atom(NamedTuple):
    kind: Kind
    value: int  # a number, rank, suit or count; for a letter, its place in the alphabet from 0
    start: int  # in the normalised text
    end: int


Clause = list[Atom]


def clauses_of(text: str) -> list[Clause]:
    """The stretches of text between separators, each holding one move or more."""
    clauses: list[Clause] = [[]]
    for atom in _atoms(text):
        clause = clauses[-1]
        if atom.kind is Kind.THEN:
            clauses.append([])
        elif atom.kind is not Kind.FILLER and (clause or not _is_bullet(text, atom)):
            clause.append(atom)
    return _with_counts_joined(clauses)


def _is_bullet(text: str, atom: Atom) -> bool:
    """A list's dash or a quotation's ``>``, if it opens a clause."""
    return atom.kind in _BETWEEN_WORDS and not text[atom.start].isalpha()


def _with_counts_joined(clauses: list[Clause]) -> list[Clause]:
    """Drop empty clauses, and keep ``3 to 5, 2 cards`` as one."""
    joined: list[Clause] = []
    for clause in clauses:
        if joined and len(clause) == 1 and clause[0].kind is Kind.COUNT:
            joined[-1] += clause
        elif clause:
            joined.append(clause)
    return joined


def _atoms(text: str) -> Iterator[Atom]:
    for match in _ATOM.finditer(text):
        start, end = match.span()
        match match.lastgroup:
            case "number":
                yield Atom(Kind.NUMBER, int(match[0]), start, end)
            case "letters":
                yield from _letter_atoms(match[0], start)
            case "cards" | "times":
                amount = match["cards"] or match["times"]
                yield Atom(Kind.COUNT, NUMBER_WORDS.get(amount) or int(amount), start, end)
            case "arrow":
                yield Atom(Kind.TO, 0, start, end)
            case "filler":
                yield Atom(Kind.FILLER, 0, start, end)
            case "dash":
                yield Atom(Kind.DASH, 0, start, end)
            case "then":
                yield Atom(Kind.THEN, 0, start, end)
            case _ if match[0] in _SUIT_SIGNS:
                yield Atom(Kind.SUIT, _SUIT_SIGNS[match[0]], start, end)
            case _:
                yield Atom(Kind.UNKNOWN, 0, start, end)


def _letter_atoms(letters: str, start: int) -> Iterator[Atom]:
    pieces = split_letters(letters) if len(letters) <= _LONGEST_RUN_OF_LETTERS else ()
    if not pieces:
        yield Atom(Kind.UNKNOWN, 0, start, start + len(letters))
    for piece in pieces:
        kind, value = WORDS.get(piece) or (Kind.LETTER, ord(piece) - ord("a"))
        yield Atom(kind, value, start, start + len(piece))
        start += len(piece)


@lru_cache(maxsize=1024)
def split_letters(letters: str) -> tuple[str, ...]:
    """The fewest words and letters that spell this (``tctocell``); none if it is another word."""
    best: dict[int, tuple[str, ...]] = {0: ()}
    for start in range(len(letters)):
        for end in range(start + 1, min(start + _LONGEST_WORD, len(letters)) + 1):
            piece = letters[start:end]
            known = len(piece) == 1 or piece in WORDS
            if known and (end not in best or len(best[start]) + 1 < len(best[end])):
                best[end] = (*best[start], piece)
    pieces = best[len(letters)]
    return pieces if len(pieces) == 1 or _could_be_notation(pieces) else ()


def _could_be_notation(pieces: tuple[str, ...]) -> bool:
    if any(len(piece) == 1 and piece not in "abcdefghjkqst" for piece in pieces):
        return False
    kinds = {WORDS[piece][0] for piece in pieces if len(piece) > 1}
    if not kinds:
        return len(pieces) <= len("qsks")
    # "done" is not cell D to column one, nor "hand" an h and an "and".
    return not kinds <= {Kind.NUMBER, Kind.FILLER} and pieces[-1] != "and"
