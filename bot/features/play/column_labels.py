"""Labels of one width for the columns' buttons, since Discord sizes a button by its label.

Two buttons share a row. The left one cannot move, and the right one only by as much as a font
differs from the widths below. A row has room to spare on a phone, so that cannot make it wrap.
"""

from functools import cache
from itertools import product

from bot.chat.emojis import NO_CARD
from bot.engine.cards import Card, rank_label
from bot.engine.moves import Place, Zone
from bot.locales import _, per_language

COLUMNS_IN_A_ROW = 2

_NUMBERS = "①②③④⑤⑥⑦⑧⑨⑩"  # ringed, as in the picture, so that a column is not taken for a rank
# In hundredths of an em, as sans-serif fonts have them. The rest are as wide as a digit.
_WIDTHS = {"A": 65, "J": 29, "Q": 78, "K": 63, "c": 49, "l": 27, ".": 27, "–": 50, "🏠": 125}
_WIDTHS |= dict.fromkeys(_NUMBERS, 100)
_DIGIT = 57
_SPACES = {"\u2002": 50, "\u2005": 25, "\u2006": 17}  # the same fractions of an em in any font
_HOME = "🏠"  # the word would make two buttons too wide for a small phone
_END = "\u200b"  # or the spaces before it would be trimmed


def width_of(text: str) -> int:
    return sum(_WIDTHS.get(letter) or _SPACES.get(letter, _DIGIT) for letter in text)


_RANK = width_of("10") + 40


@cache
def _padded(text: str, width: int) -> str:
    counts = product(range(width // 50 + 1), range(2), range(3))
    paddings = ("".join(map(str.__mul__, _SPACES, count)) for count in counts)
    return min((text + padding for padding in paddings), key=lambda one: abs(width_of(one) - width))


@cache
def _ends(rank: str, place: str, cell_word: str) -> tuple[str, str]:
    start = _padded(rank, _RANK)
    # The second padding also makes up for whatever the first one missed by.
    whole = _RANK + max(width_of(cell_word), width_of(_HOME))
    return start, _padded(place, whole - width_of(start))


@per_language(4096)
def column_label(slot: int, card: Card | None, to: Place | None) -> str:
    """``♣10 ③ → cell``. The suit comes first, which is where a button has its emoji."""
    words = {Zone.CELL: _("cell"), Zone.FOUNDATION: _HOME}
    sign, rank = (card.suit.symbol, rank_label(card.rank)) if card else (NO_CARD, "")
    place = (words.get(to.zone) or _NUMBERS[to.slot]) if to else "–"
    start, end = _ends(rank, place, words[Zone.CELL])
    return f"{sign}{start}{_NUMBERS[slot]}\u2006→\u2006{end}{_END}"
