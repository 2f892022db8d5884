"""From text to the moves that it plays."""

from collections.abc import Collection
from contextlib import suppress

from bot.engine.cards import Card
from bot.engine.errors import RuleError
from bot.engine.moves import Zone
from bot.engine.notation.errors import Refused, Unreadable, did_you_mean, quote
from bot.engine.notation.lines import Line
from bot.engine.notation.normalise import normalise
from bot.engine.notation.parser import EXAMPLES, parse
from bot.engine.notation.reading import Reading
from bot.engine.notation.search import only_reading
from bot.engine.notation.standard import standard_reading, standard_words
from bot.engine.notation.suggestions import respelled
from bot.engine.position import Position

# A text that fails gets a second look only if it is short enough to have been typed by hand.
_LONGEST_SECOND_LOOK = 80


def read(position: Position, text: str, *, just_gone: Collection[Card] = ()) -> Reading:
    """Play a text's moves, all or none.

    `just_gone` holds the cards that went home by themselves after the previous move.
    Raises `Unreadable`, `Refused` or `Ambiguous`.
    """
    plain, start = normalise(text), Line.start(position, just_gone)
    is_short = len(plain) <= _LONGEST_SECOND_LOOK
    if words := standard_words(position, plain):
        try:
            return standard_reading(start, words)
        except Refused:
            if is_short and "," in plain:  # a typed list may mix in a card: "25, 53, 2h"
                with suppress(Refused, Unreadable):
                    return only_reading(start, parse(position, plain))
            raise
    try:
        return only_reading(start, parse(position, plain))
    except Unreadable as error:
        raise (_with_spelling(error, start, plain) if is_short else error) from None
    except Refused as error:
        raise (_with_commas(error, start, plain) if is_short else error) from None


def _with_spelling(error: Unreadable, start: Line, plain: str) -> Unreadable:
    """Suggest the text with its typing slips put right."""
    if not (mended := respelled(plain)):
        return error
    try:
        moves = only_reading(start, parse(start.position, mended)).moves
    except Unreadable:
        return error
    except RuleError:
        moves = ()
    meant = ", ".join(map(str, moves)) or quote(mended)
    message = str(error).removesuffix(f" {EXAMPLES}") + did_you_mean(meant)
    return Unreadable(message, moves[0] if len(moves) == 1 else None)


def _with_commas(error: Refused, start: Line, plain: str) -> Refused:
    """Point out that ``as ah`` could be two moves, if both cards have somewhere good to go."""
    try:
        reading = only_reading(start, parse(start.position, plain, lone_moves=True))
    except RuleError:
        return error
    if not reading.moves or any(move.to.zone is Zone.CELL for move in reading.moves):
        return error
    return Refused(f"{error} For separate moves, put a comma between them.", error.suggestion)
