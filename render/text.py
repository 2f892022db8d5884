"""A position in words: the text-only board, and the description for screen readers."""

from collections.abc import Callable, Iterable, Sequence
from itertools import zip_longest
from textwrap import wrap

from render.notation import rank_label, spot_label
from render.scene import Scene, Spot

PHONE_WIDTH = 32
ALT_TEXT_LIMIT = 1024

_SIGNS = {"C": "♣", "D": "♦", "H": "♥", "S": "♠"}
_SUIT_NAMES = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}
_RANK_NAMES = {"A": "ace", "J": "jack", "Q": "queen", "K": "king"}
_HINTED, _MOVED, _BEAK = "?", "*", "^"
_FIELD = 4  # "10♣" and a mark


def _short(card: str) -> str:
    return rank_label(card) + _SIGNS[card[1]]


def _place(spot: Spot) -> str:
    return "home" if spot.zone == "foundation" else f"{spot.zone} {spot_label(spot)}"


def _field(scene: Scene, card: str | None) -> str:
    if card is None:
        return " --"
    if scene.hint and card == scene.hint.card:
        mark = _HINTED
    else:
        mark = _MOVED if card in scene.moved else _BEAK if card == scene.beak else ""
    return _short(card).rjust(_FIELD - 1) + mark


def _row(fields: Iterable[str], lead: str = "") -> str:
    return (lead + "".join(field.ljust(_FIELD) for field in fields)).rstrip()


def _labels(spots: Iterable[Spot]) -> str:
    return _row(spot_label(spot).rjust(2) for spot in spots)


def _home_lines(scene: Scene) -> list[str]:
    tops = (_field(scene, f.top) if f.top else f" -{_SIGNS[f.suit]}" for f in scene.foundations)
    needs = (_short(f.needs).rjust(3) if f.needs else " --" for f in scene.foundations)
    return [_row(tops, "Home "), _row(needs, "Next ")]


def _cell_lines(scene: Scene) -> list[str]:
    if not scene.cells:
        return []
    labels = _labels(Spot("cell", slot) for slot in range(len(scene.cells)))
    return [labels, _row(_field(scene, card) for card in scene.cells)]


def _column_lines(scene: Scene) -> list[str]:
    """In two banks, where one would wrap on a phone."""
    slots = range(len(scene.columns))
    if len(slots) * _FIELD <= PHONE_WIDTH:
        return _bank(scene, slots)
    half = (len(slots) + 1) // 2
    return [*_bank(scene, slots[:half]), "", *_bank(scene, slots[half:])]


def _bank(scene: Scene, slots: range) -> list[str]:
    fields = [[_field(scene, card) for card in scene.columns[slot] or (None,)] for slot in slots]
    rows = map(_row, zip_longest(*fields, fillvalue=""))
    return [_labels(Spot("column", slot) for slot in slots), *rows]


def _key_lines(scene: Scene) -> list[str]:
    takes = rank_label(scene.empty_column_takes) if scene.empty_column_takes else "any card"
    lines = [f"Empty column takes {takes}"]
    if scene.beak:
        lines.append(f"{_BEAK} Beak: {_short(scene.beak)}")
    if scene.moved:
        source = f" from {_place(scene.moved_from)}" if scene.moved_from else ""
        lines.append(f"{_MOVED} Last move: {_short(scene.moved[0])}{source}")
    if scene.hint:
        target = f" to {_place(scene.hint.to)}" if scene.hint.to else ""
        lines.append(f"{_HINTED} Hint: {_short(scene.hint.card)}{target}")
    return lines


def text_board(scene: Scene) -> str:
    """The board for a monospaced font, four characters to a column."""
    heading = [line for text in (scene.title, scene.status) for line in wrap(text, PHONE_WIDTH)]
    if scene.won:
        blocks = [heading, _home_lines(scene)[:1], ["Solved! All 52 cards are home."]]
    else:
        table = [_home_lines(scene), _cell_lines(scene), _column_lines(scene)]
        blocks = [heading, *table, _key_lines(scene)]
    return "\n\n".join("\n".join(block) for block in blocks if block)


def _rank_name(card_or_rank: str) -> str:
    return _RANK_NAMES.get(card_or_rank[0], rank_label(card_or_rank))


def _spoken(card: str) -> str:
    return f"{_rank_name(card)} of {_SUIT_NAMES[card[1]]}"


def _clipped(card: str) -> str:
    return f"{_rank_name(card)} {_SUIT_NAMES[card[1]]}"


def _lettered(card: str) -> str:
    return f"{rank_label(card)} {_SUIT_NAMES[card[1]]}"


def _sentences(scene: Scene, name: Callable[[str], str]) -> list[str]:
    if scene.won:
        return ["Solved: all 52 cards are home."]

    def listed(cards: Sequence[str]) -> str:
        return ", ".join(map(name, cards)) or "empty"

    sentences = ["Columns, buried card first."]
    sentences += [f"{slot}: {listed(cards)}." for slot, cards in enumerate(scene.columns, 1)]
    cells = {spot_label(Spot("cell", slot)): card for slot, card in enumerate(scene.cells)}
    sentences += [f"Cell {label}: {name(card)}." for label, card in cells.items() if card]
    free = ", ".join(label for label, card in cells.items() if not card)
    sentences.append(f"Free cells: {free or 'none'}.")
    needs = (name(f.needs) if f.needs else f"{_SUIT_NAMES[f.suit]} done" for f in scene.foundations)
    sentences.append(f"Next home: {', '.join(needs)}.")
    takes = _rank_name(scene.empty_column_takes) if scene.empty_column_takes else "any card"
    sentences.append(f"Empty column takes {takes}.")
    if scene.beak:
        sentences.append(f"Beak: {name(scene.beak)}.")
    if scene.moved:
        source = f" from {_place(scene.moved_from)}" if scene.moved_from else ""
        sentences.append(f"Last move: {name(scene.moved[0])}{source}.")
    if scene.hint:
        target = f" to {_place(scene.hint.to)}" if scene.hint.to else ""
        sentences.append(f"Hint: {name(scene.hint.card)}{target}.")
    return sentences


def alt_text(scene: Scene) -> str:
    """The whole position, with the fullest card names that fit Discord's limit."""
    heading = [f"{text}." for text in (scene.title, scene.status.replace(" ·", ",")) if text]
    for name in (_spoken, _clipped, _lettered, _short):
        text = " ".join(heading + _sentences(scene, name))
        if len(text) <= ALT_TEXT_LIMIT:
            return text
    # Only an enormous heading gets this far, and the position matters more.
    return " ".join(_sentences(scene, _short))
