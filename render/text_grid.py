"""A position's cards for a monospaced font: a line for each column, buried card first."""

from textwrap import wrap

from render.scene import SUIT_SIGNS, Scene, Spot, card_label

PHONE_WIDTH = 25  # characters in a code block on a 360 px phone, where suits may be wider than most
HINTED, MOVED, BEAK = "?", "*", "^"
# Nearly every line holds seven cards, so 52 need no more than this beyond one for each column.
MOST_EXTRA_LINES = 6
_CELLS_IN_A_ROW = 4


def _marked(scene: Scene, card: str | None) -> str:
    if card is None:
        return "--"
    marks = {scene.beak: BEAK} | dict.fromkeys(scene.moved[:1], MOVED)
    mark = HINTED if scene.hint and card == scene.hint.card else marks.get(card, "")
    return card_label(card) + mark


def home_rows(scene: Scene, home_label: str, next_label: str) -> list[str]:
    tops = [_marked(scene, f.top) if f.top else f"-{SUIT_SIGNS[f.suit]}" for f in scene.foundations]
    needs = [card_label(f.needs) if f.needs else "--" for f in scene.foundations]
    width = max(len(home_label), len(next_label))
    return [
        " ".join([label.ljust(width), *(card.ljust(3) for card in cards)]).rstrip()
        for label, cards in ((home_label, tops), (next_label, needs))
    ]


def cell_rows(scene: Scene) -> list[str]:
    cells = [
        f"{Spot('cell', slot).label}:{_marked(scene, card):3}"
        for slot, card in enumerate(scene.cells)
    ]
    starts = range(0, len(cells), _CELLS_IN_A_ROW)
    return [" ".join(cells[at : at + _CELLS_IN_A_ROW]).rstrip() for at in starts]


def column_rows(scene: Scene) -> list[str]:
    """A long column carries on in the next line."""
    rows, digits = [], len(str(len(scene.columns)))
    for number, cards in enumerate(scene.columns, 1):
        label, words = f"{number:{digits}}: ", (_marked(scene, card) for card in cards or (None,))
        indent = " " * len(label)
        rows += wrap(" ".join(words), PHONE_WIDTH, initial_indent=label, subsequent_indent=indent)
    return rows
