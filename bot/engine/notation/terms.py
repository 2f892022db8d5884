"""The cards and places that atoms may name."""

from bot.engine.cards import ACE, Card, Suit
from bot.engine.moves import HOME, cell, column
from bot.engine.notation.lexer import Atom, Clause
from bot.engine.notation.phrases import Rank, Term, Whichever
from bot.engine.notation.vocabulary import (
    CELL_LETTERS,
    HOME_LETTER,
    RANK_LETTERS,
    SUIT_LETTERS,
    Kind,
)
from bot.engine.position import Position

# A term, and the index of the atom after it.
Found = list[tuple[Term, int]]

_NOTHING = Atom(Kind.UNKNOWN, 0, -1, -1)
_LETTERS_OF_ANY_GAME = 8  # so that "3 to f" is told that this game has no cell F


def atom_at(clause: Clause, index: int) -> Atom:
    return clause[index] if 0 <= index < len(clause) else _NOTHING


def terms_at(position: Position, clause: Clause, index: int) -> Found:
    """Everything that the atoms from this index on could name, likeliest first."""
    atom = atom_at(clause, index)
    match atom.kind:
        case Kind.NUMBER:
            is_column = atom.value <= max(len(position.columns), 1)
            bare = column(atom.value - 1) if is_column else Rank(atom.value)
            return [*_card(clause, index), (bare, index + 1)]
        case Kind.LETTER:
            return [
                *_card(clause, index),
                *_with_article(position, clause, index),
                *((term, index + 1) for term in _letter_terms(position, atom.value)),
            ]
        case Kind.RANK:
            return [*_card(clause, index), (Rank(atom.value), index + 1)]
        case Kind.SUIT:
            return _suit_first_card(clause, index)
        case Kind.BEAK if position.beak:
            return [(position.beak, index + 1)]
        case Kind.HOME:
            return [(HOME, index + 1)]
        case Kind.COLUMN | Kind.CELL | Kind.FREE | Kind.EMPTY:
            return _named_place(clause, index)
    return []


def rank_of(atom: Atom) -> int | None:
    if atom.kind is Kind.LETTER:
        return RANK_LETTERS.get(CELL_LETTERS[atom.value])
    return atom.value if atom.kind in (Kind.NUMBER, Kind.RANK) else None


def _card(clause: Clause, index: int) -> Found:
    atom, after = clause[index], index + 1
    if atom_at(clause, after).kind is Kind.OF:
        after += 1
    suit_atom = atom_at(clause, after)
    suit = None
    if suit_atom.kind is Kind.SUIT:
        suit = Suit(suit_atom.value)
    # "1c" is column 1 to cell C, but "1♣" can only be the Ace.
    elif suit_atom.kind is Kind.LETTER and (atom.kind, atom.value) != (Kind.NUMBER, ACE):
        suit = SUIT_LETTERS.get(CELL_LETTERS[suit_atom.value])
    if suit is None or not (rank := rank_of(atom)):
        return []
    return [(Card(rank, suit), after + 1)]


def _suit_first_card(clause: Clause, index: int) -> Found:
    """``♣10``, unless the suit belongs to a rank before it."""
    rank = rank_of(atom_at(clause, index + 1))
    if not rank or rank_of(atom_at(clause, index - 1)):
        return []
    return [(Card(rank, Suit(clause[index].value)), index + 2)]


def _letter_terms(position: Position, slot: int) -> list[Term]:
    letter, is_cell = CELL_LETTERS[slot], slot < len(position.cells)
    if letter == HOME_LETTER:
        return [HOME, cell(slot)] if is_cell else [HOME]
    if letter in RANK_LETTERS and not is_cell:
        return [Rank(RANK_LETTERS[letter])]
    return [cell(slot)] if is_cell or slot < _LETTERS_OF_ANY_GAME else []


def _with_article(position: Position, clause: Clause, index: int) -> Found:
    """``to a free cell``."""
    if clause[index].value != 0 or atom_at(clause, index - 1).kind is not Kind.TO:
        return []
    if atom_at(clause, index + 1).kind not in (Kind.CELL, Kind.FREE, Kind.EMPTY, Kind.HOME):
        return []
    named = terms_at(position, clause, index + 1)
    return [(term, end) for term, end in named if isinstance(term, Whichever) or term == HOME]


def _named_place(clause: Clause, index: int) -> Found:
    kind, following = clause[index].kind, atom_at(clause, index + 1)
    found: Found = []
    if kind is Kind.COLUMN:
        if following.kind is Kind.NUMBER:
            found.append((column(following.value - 1), index + 2))
    elif kind is Kind.CELL:
        if following.kind is Kind.LETTER:
            found.append((cell(following.value), index + 2))
        found.append((Whichever.CELL, index + 1))
        if following.kind is Kind.NUMBER and following.value:
            found.append((cell(following.value - 1), index + 2))
    elif following.kind is Kind.CELL:
        found += _named_place(clause, index + 1)
    elif following.kind in (Kind.COLUMN, Kind.EMPTY):
        found.append((Whichever.EMPTY_COLUMN, index + 2))
        if following.kind is Kind.COLUMN:
            found += _named_place(clause, index + 1)
    else:
        found.append((Whichever.CELL if kind is Kind.FREE else Whichever.EMPTY_COLUMN, index + 1))
    return found
