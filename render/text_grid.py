"""A position's cards in rows, for a monospaced font, four characters to a column."""

from collections.abc import Iterable
from itertools import zip_longest

from render.scene import SUIT_SIGNS, Scene, Spot, card_label

PHONE_WIDTH = 32
HINTED, MOVED, BEAK = "?", "*", "^"
_FIELD = 4  # "10♣" and a mark


def _field(scene: Scene, card: str | None) -> str:
    if card is None:
        return " --"
    marks = {scene.beak: BEAK} | dict.fromkeys(scene.moved, MOVED)
    mark = HINTED if scene.hint and card == scene.hint.card else marks.get(card, "")
    return card_label(card).rjust(_FIELD - 1) + mark


def _row(fields: Iterable[str]) -> str:
    return "".join(field.ljust(_FIELD) for field in fields).rstrip()


def home_rows(scene: Scene, home_label: str, next_label: str) -> list[str]:
    tops = (_field(scene, f.top) if f.top else f" -{SUIT_SIGNS[f.suit]}" for f in scene.foundations)
    needs = (card_label(f.needs).rjust(3) if f.needs else " --" for f in scene.foundations)
    width = max(len(home_label), len(next_label))
    return [f"{home_label:{width}} {_row(tops)}", f"{next_label:{width}} {_row(needs)}"]


def pile_blocks(scene: Scene) -> list[list[str]]:
    """The cells, then the columns: in two banks, where one would wrap on a phone."""
    cells = [(Spot("cell", slot), (card,)) for slot, card in enumerate(scene.cells)]
    columns = [(Spot("column", slot), cards or (None,)) for slot, cards in enumerate(scene.columns)]
    split = len(columns) if len(columns) * _FIELD <= PHONE_WIDTH else (len(columns) + 1) // 2
    banks = (
        [[spot.label.rjust(2), *(_field(scene, card) for card in cards)] for spot, cards in bank]
        for bank in (cells, columns[:split], columns[split:])
    )
    return [[_row(fields) for fields in zip_longest(*bank, fillvalue="")] for bank in banks if bank]
