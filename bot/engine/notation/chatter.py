"""Telling moves from conversation, in a channel where both are typed."""

import re
from collections.abc import Iterable

from bot.engine.cards import Card
from bot.engine.errors import RuleError
from bot.engine.moves import Place, Zone
from bot.engine.notation.pastes import unwrapped
from bot.engine.notation.phrases import Chart, Phrase, chart_of
from bot.engine.notation.results import Unreadable
from bot.engine.notation.solutions import solution_in
from bot.engine.notation.terms import Rank, Whichever
from bot.engine.notation.tidy import tidy
from bot.engine.notation.tokens import Lexicon, lexicon_of
from bot.engine.notation.vocabulary import ENGLISH, Kind, Vocabulary, spellings
from bot.engine.position import Position
from bot.engine.reasons import Reason, Why

_OPENING = 80  # characters: a longer text is judged by how it starts
_TRIED_IN_EVERY_GAME = 24  # characters
_WORDS_IN_A_MOVE = 5
# A question, a decimal, a time, a negative number or a numbered thing.
_CONVERSATION = re.compile(r"[?？]|[0-9][.:][0-9]|\A\s*[-#][0-9]+\s*\Z")
# Some Cyrillic words are also our letters.
_CYRILLIC_TALK = re.compile(r"(?![^a-z]*[a-z]).*?\b[а-я]+\b", re.IGNORECASE | re.DOTALL)


def looks_like_move(position: Position, text: str, *, vocabulary: Vocabulary = ENGLISH) -> bool:
    """Whether a text is move notation, legal or not, and unlikely to be anything else."""
    return bool(_verdict(position, text, vocabulary))


def could_be_move(
    positions: Iterable[Position], text: str, *, vocabulary: Vocabulary
) -> bool | None:
    """The same, in any of these positions. None for a long text that the first can't settle."""
    for position in positions:
        if (verdict := _verdict(position, text, vocabulary)) is not None:
            return verdict
        if len(text) > _TRIED_IN_EVERY_GAME:
            return None
    return False


def _verdict(position: Position, text: str, vocabulary: Vocabulary) -> bool | None:
    """None if the text is no move here, but might be one in another game."""
    try:
        return _is_notation(position, text, vocabulary)
    except RuleError as error:
        return {Why.COUNTS_FROM_ZERO: True, Why.UNKNOWN_WORD: False}.get(error.reason.why)


def _is_notation(position: Position, text: str, vocabulary: Vocabulary) -> bool | None:
    plain = tidy(text, drop_accents=vocabulary.drops_accents)
    plain, is_paste = unwrapped(plain, position.variant, None)
    if not is_paste and (_CONVERSATION.search(text) or _CYRILLIC_TALK.match(text)):
        return False
    if solution_in(position, plain, is_paste=is_paste):
        return any(char.isdigit() for char in plain)
    chart = _chart_of_opening(position, plain.strip(), lexicon_of(vocabulary))
    reached = {0}
    for start, phrases in enumerate(chart):
        for phrase in phrases:
            if not phrase.is_guess and _is_convincing(position, phrase, vocabulary):
                if phrase.linked:  # one unmistakable move vouches for the rest: "3 to cell, ah"
                    return True
                if start in reached:
                    reached.add(start + phrase.length)
    return len(chart) in reached or None


def _chart_of_opening(position: Position, plain: str, lexicon: Lexicon) -> Chart:
    """The first few moves. Reading them all would cost too much, for every message in a channel."""
    if len(plain) <= _OPENING:
        return chart_of(position, plain, lexicon)
    words = re.findall(r"\s*(?:[^\s,;]*[,;]|\S+)", plain[:_OPENING])
    for count in range(len(words) - 1, 0, -1)[:_WORDS_IN_A_MOVE]:
        try:
            return chart_of(position, "".join(words[:count]), lexicon)
        except Unreadable as error:  # perhaps only because its last move was cut short
            if error.reason.why is Why.UNKNOWN_WORD:
                raise
    raise Unreadable(Reason(Why.NOT_A_MOVE if words[1:] else Why.UNKNOWN_WORD))


def _is_convincing(position: Position, phrase: Phrase, vocabulary: Vocabulary) -> bool:
    text, source, target = phrase.text, phrase.source, phrase.target
    words, ends = text.split(), (source, target)
    kinds = lexicon_of(vocabulary).kinds_in(text)
    is_everyday = not set(spellings(vocabulary.everyday)).isdisjoint(words)
    if vocabulary.second_senses.get(words[0]) is Kind.THEN:
        return False  # "e no 5"
    if phrase.dig:
        return True
    if Kind.OUT in kinds:
        return isinstance(source, Card) and not is_everyday  # "2 out"
    if text.isalpha() and (len(text) > 2 or is_everyday):
        return False  # "bad" spells cell B onto A♦
    if target is None:
        return isinstance(source, Card) and not is_everyday
    if source == target or all(map(_is_cell, ends)):
        return False
    if kinds & {Kind.COLUMN, Kind.CELL, Kind.HOME} or (phrase.linked and "-" not in text):
        return True
    if any(isinstance(e, Rank) or (isinstance(e, Place) and not position.has(e)) for e in ends):
        return False  # "2k", "9-5", "50", "1-0"
    if isinstance(target, Card) and not isinstance(source, Card):
        return phrase.linked or (len(words) > 1 and not "".join(words).isalpha())  # "24h"
    numbers = lexicon_of(vocabulary).named(Kind.NUMBER)
    is_spelled_out = isinstance(source, Place) and any(word in numbers for word in words)
    is_laughter = set("".join(words)) <= set("ha")
    return not (is_spelled_out or is_everyday or is_laughter)


def _is_cell(term: object) -> bool:
    return term is Whichever.CELL or (isinstance(term, Place) and term.zone is Zone.CELL)
