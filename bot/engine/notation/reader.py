"""From text to the moves that it plays."""

from collections.abc import Collection

from bot.engine.cards import Card
from bot.engine.errors import RuleError
from bot.engine.notation.errors import Unreadable, did_you_mean
from bot.engine.notation.lines import Line
from bot.engine.notation.normalise import MAX_TEXT, normalise
from bot.engine.notation.parser import EXAMPLES, parse
from bot.engine.notation.reading import Reading
from bot.engine.notation.search import only_reading
from bot.engine.notation.standard import standard_reading, standard_words
from bot.engine.notation.suggestions import respelled
from bot.engine.position import Position

_MOST_MOVES_SUGGESTED = 4


def read(position: Position, text: str, *, just_gone: Collection[Card] = ()) -> Reading:
    """Play a text's moves, all or none.

    `just_gone` holds the cards that went home by themselves after the previous move.
    Raises `Unreadable`, `Refused` or `Ambiguous`.
    """
    if len(text) > MAX_TEXT:
        raise Unreadable(f"That is too long: moves can take up to {MAX_TEXT:,} characters.")
    plain, start = normalise(text), Line.start(position, just_gone)
    if words := standard_words(position, plain):
        return standard_reading(start, words)
    try:
        clauses = parse(position, plain)
    except Unreadable as error:
        raise _with_spelling_suggestion(error, start, plain) from None
    return only_reading(start, clauses)


def _with_spelling_suggestion(error: Unreadable, start: Line, plain: str) -> Unreadable:
    if not (mended := respelled(plain)):
        return error
    try:
        moves = only_reading(start, parse(start.position, mended)).moves
    except RuleError:
        return error
    if not 1 <= len(moves) <= _MOST_MOVES_SUGGESTED:
        return error
    message = str(error).removesuffix(f" {EXAMPLES}") + did_you_mean(", ".join(map(str, moves)))
    return Unreadable(message, moves[0] if len(moves) == 1 else None)
