"""What a player most likely meant by a move that cannot be played."""

import re
from collections.abc import Iterator
from difflib import get_close_matches

from bot.engine.cards import Card, Suit
from bot.engine.moves import HOME, Move, Place, Zone
from bot.engine.notation.lexer import split_letters
from bot.engine.notation.meaning import meanings, movers
from bot.engine.notation.phrases import Phrase, Rank, Term, Whichever
from bot.engine.notation.vocabulary import WORDS
from bot.engine.position import Position


def likely_move(position: Position, phrase: Phrase) -> Move | None:
    """The one legal move that a small slip would explain."""
    for variation in _variations(phrase):
        if len(moves := list(meanings(position, variation))) == 1:
            return moves[0]
    if phrase.target is not None and movers(position, phrase):
        moves = list(meanings(position, phrase._replace(target=None, size=None)))
        # Nearly any card can go to a cell, so that says nothing of what was meant.
        if len(moves) == 1 and moves[0].to.zone is not Zone.CELL:
            return moves[0]
    return None


def _variations(phrase: Phrase) -> Iterator[Phrase]:
    source, target = phrase.source, phrase.target
    if phrase.size is not None or phrase.origin is not None:
        yield phrase._replace(size=None, origin=None)
    if isinstance(target, Place) and target.zone is Zone.CELL:
        yield phrase._replace(target=Whichever.CELL)
    if isinstance(source, Place) and source.zone is Zone.CELL and target is not None:
        yield phrase._replace(source=Whichever.CELL)
    if _is_column(source) and _is_column(target):
        yield phrase._replace(source=_as_rank(source), target=_as_rank(target))
    if (_is_column(source) or isinstance(source, Card)) and (
        _is_column(target) or isinstance(target, Card)
    ):
        assert target is not None
        yield phrase._replace(source=target, target=source)
    if _is_column(source) and target == HOME:
        yield phrase._replace(source=_as_rank(source))
    if isinstance(source, Card) and target is not None:
        yield phrase._replace(source=_twin(source))
    if isinstance(target, Card):
        yield phrase._replace(target=_twin(target))


def _is_column(term: Term | None) -> bool:
    return isinstance(term, Place) and term.zone is Zone.COLUMN and term.slot >= 0


def _as_rank(term: Term | None) -> Rank:
    assert isinstance(term, Place)
    return Rank(term.slot + 1)


def _twin(card: Card) -> Card:
    """The card most easily mistaken for this one: same rank, same colour."""
    suit = next(suit for suit in Suit if suit != card.suit and suit.is_red == card.suit.is_red)
    return Card(card.rank, suit)


def respelled(text: str) -> str | None:
    """The text with its misspelt words put right; None if that changes nothing."""
    mended = re.sub("[a-z]{2,}", lambda match: _nearest_word(match[0]), text)
    return mended if mended != text else None


def _nearest_word(word: str) -> str:
    if word in WORDS or (len(word) == 2 and split_letters(word)):
        return word
    shuffled = [known for known in WORDS if sorted(known) == sorted(word)]
    alike = [known for known in WORDS if known[0] == word[0]]
    return next(iter(shuffled or get_close_matches(word, alike, n=1, cutoff=0.74)), word)
