"""The labels of moves' buttons. A suit comes first, which is where a button has its emoji.

Discord sizes a button by its label, so the columns' labels are padded to one width. Two share a
row: the left one cannot move, and the right one only by as much as fonts differ.
"""

from functools import cache
from itertools import product

from bot.chat.emojis import NO_CARD
from bot.chat.fitting import width_of
from bot.engine.cards import Card, rank_label
from bot.engine.moves import Move, Place, Zone
from bot.locales import _, per_language

_NUMBERS = "①②③④⑤⑥⑦⑧⑨⑩"  # ringed, as in the picture, so that a column is not taken for a rank
_SPACES = "\u2002\u2005\u2006"  # a half, a quarter and a sixth of an em, in any font
_HOME = "🏠"  # the word would make two buttons too wide for a small phone
_END = "\u200b"  # or the spaces before it would be trimmed
_RANK = width_of("10\u2005")
_DESTINATION = 300  # hundredths of an em, with which two buttons fit a small phone


@cache
def _padded(text: str, width: int) -> str:
    counts = product(range(width // 50 + 1), range(2), range(3))
    paddings = ("".join(map(str.__mul__, _SPACES, count)) for count in counts)
    return min((text + padding for padding in paddings), key=lambda one: abs(width_of(one) - width))


def _destination(to: Place | None) -> str:
    """A long word for a cell takes the arrow's room."""
    words = {Zone.CELL: _("cell"), Zone.FOUNDATION: _HOME}
    place = (words.get(to.zone) or _NUMBERS[to.slot]) if to else "–"
    return f"→{place}" if width_of(f"→{place}") <= _DESTINATION else f"\u2005{place}"


@per_language(4096)
def column_label(slot: int, card: Card | None, to: Place | None) -> str:
    """``♣10 ③→cell``."""
    sign, rank = (card.suit.symbol, rank_label(card.rank)) if card else (NO_CARD, "")
    start = _padded(rank, _RANK)
    # The second padding also makes up for whatever the first one missed by.
    end = _padded(_destination(to), _RANK + _DESTINATION - width_of(start))
    return f"{sign}{start}{_NUMBERS[slot]}{end}{_END}"


def cell_label(move: Move) -> str:
    """``♣10→③``."""
    return f"{move.card.suit.symbol}{rank_label(move.card.rank)}{_destination(move.to)}"
