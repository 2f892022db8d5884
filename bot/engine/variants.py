"""The games of the family. Each is one record, read by one set of rules."""

from dataclasses import dataclass
from enum import Enum, auto


class Build(Enum):
    IN_SUIT = auto()
    ALTERNATING_COLOURS = auto()


class EmptyColumn(Enum):
    ANY_CARD = auto()
    LAST_RANK = auto()  # the rank that ends a foundation: a King, or the rank below the beak


class RunLimit(Enum):
    NONE = auto()
    FREE_CELLS = auto()  # free cells + 1
    FREE_CELLS_AND_COLUMNS = auto()  # the same, doubled for each other empty column


# Compared by identity, which is quickest: the rules look up their tables by variant at every move.
@dataclass(frozen=True, slots=True, eq=False)
class Variant:
    id: str  # stored with every game, so it never changes
    name: str
    columns: int
    cells: int
    build: Build
    empty_column: EmptyColumn
    run_limit: RunLimit
    dealt_to_cells: int = 0
    has_beak: bool = False  # the first card dealt starts the foundations, and ranks wrap


PENGUIN = Variant(
    id="penguin",
    name="Penguin",
    columns=7,
    cells=7,
    build=Build.IN_SUIT,
    empty_column=EmptyColumn.LAST_RANK,
    run_limit=RunLimit.NONE,
    has_beak=True,
)

VARIANTS = {
    variant.id: variant
    for variant in (
        PENGUIN,
        Variant(
            id="freecell",
            name="FreeCell",
            columns=8,
            cells=4,
            build=Build.ALTERNATING_COLOURS,
            empty_column=EmptyColumn.ANY_CARD,
            run_limit=RunLimit.FREE_CELLS_AND_COLUMNS,
        ),
        Variant(
            id="bakers",
            name="Baker's Game",
            columns=8,
            cells=4,
            build=Build.IN_SUIT,
            empty_column=EmptyColumn.ANY_CARD,
            run_limit=RunLimit.FREE_CELLS_AND_COLUMNS,
        ),
        Variant(
            id="eight-off",
            name="Eight Off",
            columns=8,
            cells=8,
            build=Build.IN_SUIT,
            empty_column=EmptyColumn.LAST_RANK,
            run_limit=RunLimit.FREE_CELLS,
            dealt_to_cells=4,
        ),
        Variant(
            id="seahaven",
            name="Seahaven Towers",
            columns=10,
            cells=4,
            build=Build.IN_SUIT,
            empty_column=EmptyColumn.LAST_RANK,
            run_limit=RunLimit.FREE_CELLS,
            dealt_to_cells=2,
        ),
    )
}
