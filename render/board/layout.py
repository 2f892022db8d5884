"""Where everything on a board goes."""

from collections.abc import Mapping
from functools import lru_cache

from render.art.cards import ROOMY, SHADOW, Face, Pile, strip_height
from render.art.scenery import DRIFT, MARGIN, SNOW_DEPTH
from render.drawing.canvas import Box
from render.drawing.sprite import WIDTH
from render.scene import Scene, Spot

HEIGHT = 750  # whatever the position, so that nothing below the picture ever moves
FLOOR = HEIGHT - SNOW_DEPTH
TOP_ROW_Y = 98
COLUMNS_Y = 238
LABEL_RISE = 21  # from the top of a place to the middle of its label

_TOP_ROW_HEIGHT = 96
# On a 340 px phone, capitals are 9 px tall at size 36, which serves up to 13 cards, and 6 px at 26.
_INDEX_SIZES = (48, 42, 36, 32, 28, 26)
_LAST_CARD_SHOWS = 50  # a long column's last card sinks into the snow, down to this
_LONG_COLUMN = 13  # beyond which the last card shows little more than the others


class Layout:
    def __init__(self, scene: Scene) -> None:
        self.places = places_of(len(scene.columns), len(scene.cells), len(scene.foundations))
        singles = (*scene.cells, *(foundation.top for foundation in scene.foundations))
        contents = (*((card,) if card else () for card in singles), *scene.columns)
        self.piles = {
            spot: Pile(cards, *_spread(spot, box, len(cards)))
            for (spot, box), cards in zip(self.places.items(), contents, strict=True)
            if cards
        }

    def find(self, card: str | None) -> Spot | None:
        """None for a card that is not in sight."""
        return next((spot for spot, pile in self.piles.items() if card in pile.cards), None)

    def pile_of(self, card: str) -> Pile:
        return next(pile for pile in self.piles.values() if card in pile.cards)

    def run_box(self, card: str) -> Box:
        """What shows of a card and of all that lie on it."""
        cards, (x, y, width, height), step, _ = self.pile_of(card)
        above = cards.index(card) * step
        return Box(x, y + above, width, height - above)

    def card_box(self, card: str) -> Box:
        """What shows of one card, short of the next card's shadow."""
        pile, box = self.pile_of(card), self.run_box(card)
        return box if card == pile.cards[-1] else box._replace(height=pile.step - SHADOW)

    def landing_box(self, spot: Spot) -> Box:
        """What a card moved here would cover: the last card, or the empty place."""
        return self.run_box(self.piles[spot].cards[-1]) if spot in self.piles else self.places[spot]


@lru_cache(maxsize=1024)
def _spread(spot: Spot, place: Box, count: int) -> tuple[Box, int, Face]:
    """A growing column first sinks into the snow, and only then takes a smaller index."""
    if spot.zone != "column":
        return place, 0, Face(place.width, place.height)
    sizes = [size for size in _INDEX_SIZES if size * 2 <= place.width]
    snug, covered, space = strip_height(sizes[0]), max(count - 1, 1), FLOOR - place.y
    step_if_whole = (space - place.height - 12) // covered
    step_if_sunk = (space - _LAST_CARD_SHOWS) // covered
    if count > _LONG_COLUMN:
        step_if_sunk = (space - DRIFT) // count
    step = min(snug + ROOMY, max(step_if_whole, min(step_if_sunk, snug + 2)))
    size = next((size for size in sizes if strip_height(size) <= step), sizes[-1])
    in_view = place._replace(height=min((count - 1) * step + place.height, space))
    return in_view, step, Face(place.width, place.height, size)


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
    """The cells, then the foundations, then the columns."""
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
