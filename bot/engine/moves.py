"""Places on the board, and moves between them."""

from enum import StrEnum
from functools import cache
from string import ascii_uppercase
from typing import NamedTuple

from bot.engine.cards import CARDS, Card


class Zone(StrEnum):
    COLUMN = "column"
    CELL = "cell"
    FOUNDATION = "foundation"


class Place(NamedTuple):
    zone: Zone
    slot: int = 0  # from 0; a card's suit picks its foundation, so HOME needs none

    @property
    def label(self) -> str:
        """As the board labels it: ``5``, ``A`` or ``home``."""
        if self.zone is FOUNDATION:
            return "home"
        return str(self.slot + 1) if self.zone is COLUMN else ascii_uppercase[self.slot]

    @property
    def code(self) -> str:
        return "^" if self.zone is FOUNDATION else self.label

    @classmethod
    def from_code(cls, code: str) -> "Place":
        if code == "^":
            return HOME
        return column(int(code) - 1) if code.isdigit() else cell(ascii_uppercase.index(code))


# Reaching a member through its enum is slow enough to matter in the rules.
COLUMN, CELL, FOUNDATION = Zone
HOME = Place(FOUNDATION)


@cache
def column(slot: int) -> Place:
    return Place(Zone.COLUMN, slot)


@cache
def cell(slot: int) -> Place:
    return Place(Zone.CELL, slot)


class Move(NamedTuple):
    """A card, with the run that lies on it, going to a place."""

    card: Card
    to: Place

    @property
    def cost(self) -> int:
        return 0 if self.to.zone is FOUNDATION else 1

    @property
    def code(self) -> str:
        """The exact form for logs and button ids: ``8C5``, ``TCA``, ``JH^``."""
        return self.card.code + self.to.code

    @classmethod
    def from_code(cls, code: str) -> "Move":
        return cls(CARDS[code[:2]], Place.from_code(code[2:]))

    @property
    def text(self) -> str:
        """The form for programs, which can be typed back: ``8C to 5``, ``TC to cell``."""
        target = self.to.label if self.to.zone is Zone.COLUMN else self.to.zone.value
        return f"{self.card.code} to {target}"
