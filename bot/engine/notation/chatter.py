"""Telling moves from conversation, in a channel where both are typed."""

import re

from bot.engine.cards import Card
from bot.engine.moves import Place, Zone
from bot.engine.notation.errors import Unreadable
from bot.engine.notation.normalise import normalise
from bot.engine.notation.parser import parse
from bot.engine.notation.phrases import Parses, Phrase, Rank, Whichever
from bot.engine.notation.standard import standard_words
from bot.engine.notation.vocabulary import NUMBER_WORDS
from bot.engine.position import Position

# A question, a decimal, a time, a negative number or a numbered thing.
_CONVERSATION = re.compile(r"[?？]|[0-9][.:][0-9]|\A\s*[-#][0-9]+\s*\Z")
_PLACE_WORD = re.compile("cell|flipper|home|foundation|col")
_EVERYDAY_WORDS = frozenset({"ac", "ad", "ah", "as", "b4", "ch", "eh", "js", "th", "ts"})


def looks_like_move(position: Position, text: str) -> bool:
    """Whether the whole text is move notation, legal or not, and unlikely to be anything else."""
    try:
        plain = normalise(text)
        if _CONVERSATION.search(text):
            return False
        if standard_words(position, plain):
            return any(char.isdigit() for char in plain)
        clauses = parse(position, plain)
    except Unreadable:
        return False
    phrases = (span.phrase for parses in clauses for spans in parses.values() for span in spans)
    # One unmistakable move vouches for the rest: "3 to cell, ah".
    if any(phrase.linked and _is_convincing(position, phrase) for phrase in phrases):
        return True
    return all(_has_convincing_parse(position, parses) for parses in clauses)


def _has_convincing_parse(position: Position, parses: Parses) -> bool:
    reached = {0}
    for start, spans in parses.items():
        if start in reached:
            reached.update(end for phrase, end in spans if _is_convincing(position, phrase))
    return max(span.end for spans in parses.values() for span in spans) in reached


def _is_convincing(position: Position, phrase: Phrase) -> bool:
    text, source, target = phrase.text, phrase.source, phrase.target
    words = text.split()
    if text.isalpha() and (len(text) > 2 or text in _EVERYDAY_WORDS):
        return False  # "bad" spells cell B onto A♦
    if target is None:
        return isinstance(source, Card) and _EVERYDAY_WORDS.isdisjoint(words)
    if source == target or (_is_cell(source) and _is_cell(target)):
        return False
    if _PLACE_WORD.search(text) or (phrase.linked and "-" not in text):
        return True
    if isinstance(source, Rank) or isinstance(target, Rank):
        return False  # "2k", "9-5"
    if not (_exists(position, source) and _exists(position, target)):
        return False  # "50", "1-0"
    if isinstance(target, Card) and not isinstance(source, Card):
        return phrase.linked or (len(words) > 1 and not text.replace(" ", "").isalpha())  # "24h"
    is_spelled_out = isinstance(source, Place) and any(word in NUMBER_WORDS for word in words)
    return not is_spelled_out and _EVERYDAY_WORDS.isdisjoint(words) and not _is_laughter(words)


def _is_laughter(words: list[str]) -> bool:
    return set("".join(words)) <= {"a", "h"}


def _is_cell(term: object) -> bool:
    return term is Whichever.CELL or (isinstance(term, Place) and term.zone is Zone.CELL)


def _exists(position: Position, term: object) -> bool:
    if not isinstance(term, Place) or term.zone is Zone.FOUNDATION:
        return True
    return 0 <= term.slot < len(position.columns if term.zone is Zone.COLUMN else position.cells)
