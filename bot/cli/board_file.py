"""Reading a position in Freecell Solver's format."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import takewhile

import click

from bot.engine.cards import ACE, DECK, RANK_CODES, Card, Suit, card_of, wrap_rank
from bot.engine.position import Position
from bot.engine.variants import Variant
from bot.wording.refusals import quote

_MOST_CHARACTERS = 100_000  # a whole solution may follow the position
_CELL_WIDTH = 4  # fc-solve prints an empty cell as so many spaces
_SPELLINGS = str.maketrans({suit.symbol: suit.code for suit in Suit} | {"–": "-", "\ufe0f": ""})
_RANKS = {code: rank for rank, code in enumerate(RANK_CODES, 1)} | {"1": ACE, "10": 10}
_SUITS = {suit.code: suit for suit in Suit}
_LABEL = re.compile(r"\s*(?:(?P<homes>FOUND(?:ATION)?S?)|(?P<cells>FREE ?CELLS?|FC))\s*:")
_WORD = re.compile(r"[^\s,;:]+")
_NOT_PART_OF_IT = ("#", "```", "-=-")


class BadBoard(click.ClickException):
    pass


@dataclass
class _Layout:
    homes: dict[Suit, int] = field(default_factory=dict)  # the rank on top of each
    cells: list[Card | None] = field(default_factory=list)
    columns: list[tuple[Card, ...]] = field(default_factory=list)


def load_board(path: str, variant: Variant, cells: int | None) -> Position:
    """From a file, or from standard input if the path is `-`."""
    try:
        with click.open_file(path, encoding="utf-8-sig") as file:
            text = file.read(_MOST_CHARACTERS)
    except OSError as error:
        raise BadBoard(f"Can't read {path}: {error.strerror}.") from None
    except UnicodeError:
        raise BadBoard(f"Can't read {path}: save it as UTF-8 text.") from None
    return read_board(text, variant, cells)


def read_board(text: str, variant: Variant, cells: int | None = None) -> Position:
    layout = _layout(text, variant)
    in_play = [*filter(None, layout.cells), *(card for pile in layout.columns for card in pile)]
    if not in_play and not layout.homes:
        raise BadBoard("The board is empty.")
    # The format does not say which rank starts the foundations, but the cards that are gone do.
    bases = range(1, 14) if variant.has_beak else (ACE,)
    base = min(bases, key=lambda base: len(_faults(in_play, layout.homes, base)))
    if faults := _faults(in_play, layout.homes, base):
        more = f", and {len(faults) - 4} more" if len(faults) > 4 else ""
        raise BadBoard(f"The board is not one deck: {', '.join(faults[:4])}{more}.")

    if (spare := variant.columns - len(layout.columns)) < 0:
        raise BadBoard(
            f"The board has {len(layout.columns)} columns, and {variant.name} has"
            f" {variant.columns}. Name its game with --game."
        )
    home = tuple(len(_home_cards(layout.homes, base, suit)) for suit in Suit)
    if variant.has_beak and home.count(0) > 1:
        raise BadBoard(f"In {variant.name}, at least three foundations hold a card.")
    return Position(
        variant,
        columns=(*layout.columns, *[()] * spare),
        cells=_cells(layout.cells, variant, variant.cells if cells is None else cells),
        home=home,
        beak=card_of(base, home.index(min(home))) if variant.has_beak else None,
    )


def _lines(text: str) -> Iterator[tuple[int, str]]:
    """Those of the first position, by number."""
    lines = enumerate(text.upper().translate(_SPELLINGS).splitlines(), 1)
    for number, line in takewhile(lambda numbered: not numbered[1].startswith("==="), lines):
        if not line.lstrip().startswith(_NOT_PART_OF_IT):
            yield number, line


def _layout(text: str, variant: Variant) -> _Layout:
    layout, rows = _Layout(), []
    for number, line in _lines(text):
        try:
            if not (label := _LABEL.match(line)):
                rows.append((line.strip(), tuple(map(_card, _WORD.findall(line)))))
            elif label["homes"]:
                tops = map(_foundation, _WORD.findall(line, label.end()))
                layout.homes = {suit: rank for suit, rank in tops if rank}
            else:
                layout.cells = _held(line[label.end() :])
        except BadBoard as error:
            raise BadBoard(f"Line {number} of the board: {error.message}") from None

    # An empty column is a lone colon or, where there are no colons and there is room, a blank line.
    written = [place for place, (line, _) in enumerate(rows) if line]
    rows = rows[written[0] : written[-1] + 1] if written else []
    blanks_count = len(rows) <= variant.columns and not any(":" in line for line, _ in rows)
    layout.columns = [pile for line, pile in rows if pile or ":" in line or blanks_count]
    return layout


def _card(word: str) -> Card:
    if word[:-1] not in _RANKS or word[-1] not in _SUITS:
        raise BadBoard(f"{quote(word)} is not a card, such as 7H or TS.")
    return card_of(_RANKS[word[:-1]], _SUITS[word[-1]])


def _foundation(word: str) -> tuple[Suit, int]:
    suit, _, rank = word.partition("-")
    if suit not in _SUITS or (rank != "0" and rank not in _RANKS):
        raise BadBoard(f"{quote(word)} is not a foundation, such as H-5 or S-0.")
    return _SUITS[suit], _RANKS.get(rank, 0)


def _held(text: str) -> list[Card | None]:
    words = list(_WORD.finditer(text))
    cards = [None if word[0] == "-" else _card(word[0]) for word in words]
    if None in cards or any(word.end() % _CELL_WIDTH for word in words):
        return cards
    slots = {word.end() // _CELL_WIDTH - 1: card for word, card in zip(words, cards, strict=True)}
    return [slots.get(slot) for slot in range(max(slots, default=-1) + 1)]


def _cells(held: list[Card | None], variant: Variant, cells: int) -> tuple[Card | None, ...]:
    if cells > variant.cells:
        raise BadBoard(f"{variant.name} has no more than {variant.cells} cells.")
    if any(held[cells:]):
        held = [card for card in held if card]
    if any(held[cells:]):
        raise BadBoard(f"The board has more cards in cells than there are cells, which is {cells}.")
    return (*held, *[None] * cells)[:cells]


def _home_cards(homes: dict[Suit, int], base: int, suit: Suit) -> list[Card]:
    height = wrap_rank(homes[suit] - base + 1) if suit in homes else 0
    return [card_of(base + step, suit) for step in range(height)]


def _faults(in_play: list[Card], homes: dict[Suit, int], base: int) -> list[str]:
    seen = Counter(in_play) + Counter(c for suit in Suit for c in _home_cards(homes, base, suit))
    return [
        f"{card.code} is {'doubled' if seen[card] else 'missing'}"
        for card in DECK
        if seen[card] != 1
    ]
