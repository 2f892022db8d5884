"""What a player most likely meant by a move that cannot be played."""

import re
from collections.abc import Iterator
from difflib import get_close_matches

from bot.engine.cards import Card, Suit
from bot.engine.digging import Dig
from bot.engine.moves import HOME, Move, Place, Zone
from bot.engine.notation.meaning import diggings, meanings
from bot.engine.notation.phrases import Phrase
from bot.engine.notation.terms import Rank, Term, Whichever, is_cell
from bot.engine.notation.tokens import Lexicon
from bot.engine.position import Position
from bot.engine.reasons import Reason, Why


def likely_move(position: Position, phrase: Phrase) -> Move | None:
    """The one legal move that a small slip would explain."""
    if phrase.dig:
        return None
    for variation in _variations(phrase):
        if len(moves := meanings(position, variation)) == 1:
            return moves[0]
    moves = meanings(position, phrase._replace(target=None))
    # Nearly any card can go to a cell, so that says nothing of what was meant.
    return moves[0] if len(moves) == 1 and moves[0].to.zone is not Zone.CELL else None


def likely_dig(position: Position, phrase: Phrase, reason: Reason) -> Dig | None:
    """For a phrase that names a buried card: the dig that plays it, or else uncovers that card."""
    if reason.why is not Why.BURIED or not reason.card or phrase.dig:
        return None
    for wish in (phrase, Phrase(phrase.text, reason.card)):
        if len(found := diggings(position, wish)) == 1:
            return found[0].dig
    return None


def _variations(phrase: Phrase) -> Iterator[Phrase]:
    source, target = phrase.source, phrase.target
    yield phrase._replace(size=None, origin=None)
    if target is None:
        return
    if is_cell(target):
        yield phrase._replace(target=Whichever.CELL)
    if is_cell(source):
        yield phrase._replace(source=Whichever.CELL)
    if (rank := _as_rank(source)) and (to := HOME if target == HOME else _as_rank(target)):
        yield phrase._replace(source=rank, target=to)
    if all(isinstance(term, Card) or _as_rank(term) for term in (source, target)):
        yield phrase._replace(source=target, target=source)
    if isinstance(source, Card):
        yield phrase._replace(source=_twin(source))
    if isinstance(target, Card):
        yield phrase._replace(target=_twin(target))


def _as_rank(term: Term) -> Rank | None:
    """A column's number, taken as a rank."""
    if isinstance(term, Place) and term.zone is Zone.COLUMN and term.slot >= 0:
        return Rank(term.slot + 1)
    return None


def _twin(card: Card) -> Card:
    """The card most easily mistaken for this one: same rank, same colour."""
    suit = next(suit for suit in Suit if suit != card.suit and suit.is_red == card.suit.is_red)
    return Card(card.rank, suit)


def respelled(text: str, lexicon: Lexicon) -> str | None:
    """The text with its misspelt words put right; None if that changes nothing."""
    mended = re.sub("[a-z]{2,}", lambda match: _nearest_word(match[0], lexicon), text)
    return mended if mended != text else None


def _nearest_word(word: str, lexicon: Lexicon) -> str:
    if word in lexicon.words or len(lexicon.pieces(word)) > 1:
        return word
    shuffled = [known for known in lexicon.words if sorted(known) == sorted(word)]
    alike = [known for known in lexicon.words if known[0] == word[0] and " " not in known]
    return next(iter(shuffled or get_close_matches(word, alike, n=1, cutoff=0.74)), word)
