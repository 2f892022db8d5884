"""Where everything on a board goes."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from render.art.cards import ROOMY, SHADOW, Face, strip_height
from render.art.scenery import MARGIN, SNOW_DEPTH
from render.drawing.canvas import Box
from render.drawing.sprite import WIDTH
from render.scene import Scene, Spot

USUAL_HEIGHT = 750
TOP_ROW_Y = 98
COLUMNS_Y = 238
LABEL_RISE = 21  # from the top of a place to the middle of its label

_TALL_HEIGHT = 950
_TOP_ROW_HEIGHT = 96
_INDEX_SIZES = (48, 42, 36)  # the smallest has capitals 9 px tall on a 340 px phone
_LAST_CARD_SHOWS = 50  # a long column's last card sinks into the snow, down to this
_PICTURE_NEEDS = 96


class Placed(NamedTuple):
    card: str
    spot: Spot
    x: int
    y: int
    face: Face


def height_for(scene: Scene) -> int:
    """The usual height or, for a very long column, a single taller one."""
    covered = max(map(len, scene.columns), default=0) - 1
    needed = COLUMNS_Y + covered * strip_height(_INDEX_SIZES[-1]) + _LAST_CARD_SHOWS + SNOW_DEPTH
    return USUAL_HEIGHT if needed <= USUAL_HEIGHT else max(needed, _TALL_HEIGHT)


class Layout:
    def __init__(self, scene: Scene, height: int | None = None) -> None:
        self.height = height or height_for(scene)
        self.floor = self.height - SNOW_DEPTH
        self.places = places_of(len(scene.columns), len(scene.cells), len(scene.foundations))
        self.cards: dict[str, Placed] = {}  # in drawing order
        for slot, foundation in enumerate(scene.foundations):
            self._place_alone(foundation.top, Spot("foundation", slot))
        for slot, card in enumerate(scene.cells):
            self._place_alone(card, Spot("cell", slot))
        for slot, cards in enumerate(scene.columns):
            self._place_column(cards, Spot("column", slot))

    def _place_alone(self, card: str | None, spot: Spot) -> None:
        if card:
            box = self.places[spot]
            self.cards[card] = Placed(card, spot, box.x, box.y, Face(box.width, box.height))

    def _place_column(self, cards: tuple[str, ...], spot: Spot) -> None:
        """A growing column first sinks into the snow, and only then takes a smaller index."""
        box = self.places[spot]
        sizes = [size for size in _INDEX_SIZES if size * 2 <= box.width] or [_INDEX_SIZES[-1]]
        snug = strip_height(sizes[0])
        covered, space = max(len(cards) - 1, 1), self.floor - box.y
        step_if_whole = (space - box.height - 12) // covered
        step_if_sunk = (space - _LAST_CARD_SHOWS) // covered
        step = min(snug + ROOMY, max(step_if_whole, min(step_if_sunk, snug + 2)))
        size = next((size for size in sizes if strip_height(size) <= step), sizes[-1])
        pictured, plain = (Face(box.width, box.height, size, plain) for plain in (False, True))
        for row, card in enumerate(cards):
            y = box.y + row * step
            shows_picture = row == len(cards) - 1 and self.floor - y >= _PICTURE_NEEDS
            self.cards[card] = Placed(card, spot, box.x, y, pictured if shows_picture else plain)

    def neighbours(self) -> Iterator[tuple[Placed, Placed | None, Placed | None]]:
        """Each card in drawing order, with the card under it and the card over it."""
        for _, cards in groupby(self.cards.values(), key=lambda placed: placed.spot):
            pile = list(cards)
            yield from zip(pile, [None, *pile[:-1]], [*pile[1:], None], strict=True)

    def pile(self, spot: Spot) -> list[Placed]:
        return [placed for placed in self.cards.values() if placed.spot == spot]

    def run_box(self, card: str) -> Box:
        """What shows of a card and of all that lie on it."""
        first = self.cards[card]
        bottom = min(self.pile(first.spot)[-1].y + first.face.height, self.floor)
        return Box(first.x, first.y, first.face.width, bottom - first.y)

    def card_box(self, card: str) -> Box:
        """What shows of one card, short of the next card's shadow."""
        box = self.run_box(card)
        over = [placed.y for placed in self.pile(self.cards[card].spot) if placed.y > box.y]
        return box._replace(height=over[0] - box.y - SHADOW) if over else box

    def landing_box(self, spot: Spot) -> Box:
        """What a card moved here would cover: the last card, or the empty place."""
        pile = self.pile(spot)
        return self.run_box(pile[-1].card) if pile else self.places[spot]


def _top_row(cells: int, foundations: int) -> dict[Spot, Box]:
    gap, divide = 6, 22
    span = WIDTH - 2 * MARGIN + gap
    home_pitch = 96 if cells + foundations <= 9 else 88
    cell_pitch = min(home_pitch, (span - divide - foundations * home_pitch) // max(cells, 1))
    home_x = MARGIN + span - foundations * home_pitch

    def box(left: int, slot: int, pitch: int) -> Box:
        return Box(left + slot * pitch, TOP_ROW_Y, pitch - gap, _TOP_ROW_HEIGHT)

    return {Spot("cell", slot): box(MARGIN, slot, cell_pitch) for slot in range(cells)} | {
        Spot("foundation", slot): box(home_x, slot, home_pitch) for slot in range(foundations)
    }


@lru_cache(maxsize=32)
def places_of(columns: int, cells: int, foundations: int) -> Mapping[Spot, Box]:
    return _top_row(cells, foundations) | _column_row(columns)


def _column_row(columns: int) -> dict[Spot, Box]:
    gap = max(6, 30 - 2 * columns - (columns > 8) * 4)
    pitch = (WIDTH - 2 * MARGIN + gap) / max(columns, 1)
    width = int(pitch) - gap
    height = round(58 + 0.74 * width)
    return {
        Spot("column", slot): Box(MARGIN + round(slot * pitch), COLUMNS_Y, width, height)
        for slot in range(columns)
    }
