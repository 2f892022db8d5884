"""The stages in order, and a second look at a text that fails."""

from collections.abc import Collection

from bot.engine.cards import Card
from bot.engine.notation.cuts import chart_of, doubting_open_moves
from bot.engine.notation.lines import Line
from bot.engine.notation.pastes import unwrapped
from bot.engine.notation.results import Ambiguous, Reading, Refused, Unreadable
from bot.engine.notation.search import only_reading
from bot.engine.notation.solutions import solution_in, solution_reading
from bot.engine.notation.suggestions import respelled
from bot.engine.notation.tidy import QUESTION, tidy
from bot.engine.notation.tokens import lexicon_of
from bot.engine.notation.vocabulary import ENGLISH, Vocabulary
from bot.engine.position import Position
from bot.engine.reasons import Reason, Why

# A text that fails gets a second look only if it is short enough to have been typed by hand.
_LONGEST_SECOND_LOOK = 80


def read(
    position: Position,
    text: str,
    *,
    just_gone: Collection[Card] = (),
    deal: int | None = None,
    vocabulary: Vocabulary = ENGLISH,
) -> Reading:
    """Play a text's moves, all or none.

    `just_gone` holds the cards that went home by themselves after the previous move.
    A header that names another deal than `deal` is refused.
    Raises `Unreadable`, `Refused` or `Ambiguous`.
    """
    plain, is_paste = unwrapped(tidy(text), position.variant, deal)
    if not is_paste and _is_corrected(text):
        raise Unreadable(Reason(Why.CORRECTED))
    start, lexicon = Line.start(position, just_gone), lexicon_of(vocabulary)

    def typed(text: str) -> Reading:
        return only_reading(start, doubting_open_moves(chart_of(position, text, lexicon)))

    solution = solution_in(position, plain, is_paste=is_paste)
    try:
        reading = solution_reading(start, solution) if solution else typed(plain)
    except Unreadable as error:
        if len(plain) <= _LONGEST_SECOND_LOOK and (mended := respelled(plain, lexicon)):
            try:
                moves = typed(mended).moves
                error.reasons += (Reason(Why.LIKELY_MOVES, moves=moves),) if moves else ()
                error.suggestion = moves[0] if len(moves) == 1 else None
            except (Refused, Ambiguous):
                error.reasons += (Reason(Why.LIKELY_SPELLING, text=mended),)
            except Unreadable:
                pass
        raise
    if reading.moves and not is_paste and QUESTION.search(text):
        raise Ambiguous(Reason(Why.WHICH_READING, text=plain), readings=(reading,), culprit=None)
    return reading


def _is_corrected(text: str) -> bool:
    """Struck out, or put right with an asterisk: "3 to cell *2"."""
    return "~~" in text or (text.count("*") == 1 and not text.lstrip().startswith("*"))
