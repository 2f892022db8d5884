"""Two players' lines on one deal. Which cell or empty column a card went to makes no difference."""

from collections.abc import Hashable, Sequence

from bot.engine.position import Position
from bot.engine.rules import Step


def layout_of(position: Position) -> Hashable:
    """Equal for positions that differ only in the order of their cells or columns."""
    return frozenset(position.columns), position.home


def steps_in_common(line: Sequence[Step], other: Sequence[Step]) -> int:
    """How many steps two lines take together before they part, or one of them ends."""
    pairs = enumerate(zip(line, other, strict=False))
    parted = (at for at, (one, two) in pairs if layout_of(one.after) != layout_of(two.after))
    return next(parted, min(len(line), len(other)))
