"""Telling moves from conversation, in a channel where both are typed."""

import re
from collections.abc import Iterable

from bot.engine.cards import Card
from bot.engine.errors import RuleError
from bot.engine.moves import Place
from bot.engine.notation.cuts import chart_of
from bot.engine.notation.pastes import unwrapped
from bot.engine.notation.phrases import Chart, Phrase
from bot.engine.notation.results import Unreadable
from bot.engine.notation.solutions import solution_in
from bot.engine.notation.terms import Rank, is_cell
from bot.engine.notation.tidy import DECORATION, QUESTION, tidy
from bot.engine.notation.tokens import Lexicon, lexicon_of
from bot.engine.notation.vocabulary import ENGLISH, Kind, Vocabulary
from bot.engine.position import Position
from bot.engine.reasons import Reason, Why

_OPENING = 80  # characters: a longer text is judged by how it starts
_TRIED_IN_EVERY_GAME = 24  # characters
_WORDS_IN_OPENING, _WORDS_IN_A_MOVE = 16, 5
# Struck out or quoted, or a decimal, a time, a negative number or a numbered thing.
_CONVERSATION = re.compile(r"~~|\A>+ |[0-9][.:][0-9]|\A\s*[-#][0-9]+\s*\Z")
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
    plain, is_paste = unwrapped(tidy(text), position.variant, None)
    is_talk = QUESTION.search(text) or _CONVERSATION.search(text) or _CYRILLIC_TALK.match(text)
    if is_talk and not is_paste:
        return False
    if solution_in(position, plain, is_paste=is_paste):
        return any(char.isdigit() for char in plain)
    lexicon, plain = lexicon_of(vocabulary), plain.strip()
    chart = _chart_of_opening(position, plain, lexicon)
    if any(token.can_be(Kind.ASIDE) for token in lexicon.tokens(plain[:_OPENING])):
        return False  # "can you move 3 to cell" is said to someone else
    reached = {0}
    for start, phrases in enumerate(chart):
        for phrase in phrases:
            if (phrase.linked or not phrase.is_guess) and _is_convincing(position, phrase, lexicon):
                if phrase.linked:  # one unmistakable move vouches for the rest: "3 to cell, ah"
                    return True
                if start in reached:
                    reached.add(start + phrase.length)
    words = plain.split()
    is_score = DECORATION.search(text) or lexicon.has((words[0], words[-1]), Kind.THEN)
    return (len(chart) in reached and not is_score) or None  # "25 🎉", "25 now"


def _chart_of_opening(position: Position, plain: str, lexicon: Lexicon) -> Chart:
    """The first few moves. Reading them all would cost too much, for every message in a channel."""
    words = re.findall(r"\s*(?:[^\s,;]*[,;]|\S+)", plain[:_OPENING])[:_WORDS_IN_OPENING]
    if "".join(words) == plain:
        return chart_of(position, plain, lexicon)
    for count in range(len(words) - 1, 0, -1)[:_WORDS_IN_A_MOVE]:
        try:
            return chart_of(position, "".join(words[:count]), lexicon)
        except Unreadable as error:  # perhaps only because its last move was cut short
            if error.reason.why is Why.UNKNOWN_WORD:
                raise
    raise Unreadable(Reason(Why.NOT_A_MOVE if words[1:] else Why.UNKNOWN_WORD))


def _is_convincing(position: Position, phrase: Phrase, lexicon: Lexicon) -> bool:
    text, source, target = phrase.text, phrase.source, phrase.target
    words, ends = text.split(), (source, target)
    tokens = list(lexicon.tokens(text))
    kinds = {kind for token in tokens for kind in token.senses}
    is_everyday = not lexicon.everyday.isdisjoint(words)
    if len(words[0]) == 1 and tokens[0].can_be(Kind.THEN):
        return False  # "e no 5"
    if phrase.dig or (isinstance(source, Card) and kinds & {Kind.PARK, Kind.FINISH}):
        return True
    if Kind.PARTICLE in kinds and not phrase.linked:
        return isinstance(source, Card) and not is_everyday  # "2 out"
    if text.isalpha() and (len(text) > 2 or is_everyday):
        return False  # "ash" spells A♠ home
    if target is None:
        has_suit = Kind.SUIT in kinds or tokens[-1].can_be(Kind.SUIT_LETTER)  # unlike "2k"
        return isinstance(source, Card) and has_suit and not is_everyday
    if source == target or all(map(is_cell, ends)):
        return False
    if kinds & {Kind.COLUMN, Kind.CELL, Kind.HOME} or (phrase.linked and "-" not in text):
        return True
    if any(isinstance(e, Rank) or (isinstance(e, Place) and not position.has(e)) for e in ends):
        return False  # "2k", "9-5", "50", "1-0"
    if isinstance(target, Card) and not isinstance(source, Card):
        return phrase.linked or (len(words) > 1 and not "".join(words).isalpha())  # "24h"
    numbers = (text[token.start] for token in tokens if token.can_be(Kind.NUMBER))
    is_spelled_out = isinstance(source, Place) and any(map(str.isalpha, numbers))
    return not (is_spelled_out or is_everyday)
