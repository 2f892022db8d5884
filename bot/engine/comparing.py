"""Two players' lines on one deal. Which cell or empty column a card went to makes no difference."""

from collections.abc import Hashable, Sequence

from bot.engine.position import Position
from bot.engine.rules import Step


def layout_of(position: Position) -> Hashable:
    """Equal for positions that differ only in the order of their cells or columns."""
    return frozenset(position.columns), position.home


def choice_in(step: Step) -> Hashable:
    """Equal for the same move in the same position, however that was reached.

    A card that goes home by way of a cell leaves the same layout as one sent there, at a cost.
    """
    return layout_of(step.before), layout_of(step.after), step.move.cost


def steps_in_common(line: Sequence[Step], other: Sequence[Step]) -> int:
    """How many steps two lines take together before they part, or one of them ends."""
    pairs = enumerate(zip(line, other, strict=False))
    parted = (at for at, (one, two) in pairs if choice_in(one) != choice_in(two))
    return next(parted, min(len(line), len(other)))
