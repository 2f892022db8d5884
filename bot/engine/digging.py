"""Digging: sending the cards that cover another to cells, as one action."""

from dataclasses import dataclass
from typing import NamedTuple

from bot.engine import rules
from bot.engine.cards import CARDS, Card
from bot.engine.errors import IllegalMove
from bot.engine.moves import COLUMN, HOME, Move, Place, cell
from bot.engine.position import Position
from bot.engine.reasons import Reason, Why
from bot.engine.rules import Step


class Dig(NamedTuple):
    """A card to uncover, and where it then goes: to a place, or onto a card that is dug out too."""

    card: Card
    target: Card | Place | None = None

    @property
    def code(self) -> str:
        """For button ids and menu values, and never a move's code: ``3S-``, ``3S-4S``, ``3S-^``."""
        return f"{self.card.code}-{self.target.code if self.target else ''}"

    @staticmethod
    def is_code(code: str) -> bool:
        return "-" in code

    @classmethod
    def from_code(cls, code: str) -> "Dig":
        card, target = code.split("-")
        return cls(CARDS[card], CARDS.get(target) or (Place.from_code(target) if target else None))


@dataclass(frozen=True, slots=True)
class Digging:
    """A dig as it turns out in one position."""

    dig: Dig
    steps: tuple[Step, ...]


def play_dig(position: Position, dig: Dig) -> Digging:
    """Every step of a dig; raises `IllegalMove` unless all of them can be played."""
    card, target = dig
    if position.is_home(card):
        raise IllegalMove(Reason(Why.STAYS_HOME, card))
    progress = _DigUnderWay(position, target)
    if isinstance(target, Card):
        if reason := _parent_objection(position, card, target):
            raise IllegalMove(reason)
        progress.uncover(target)
        target = progress.position.find(target)[0]
    progress.uncover(card, keep_run=target is not None and target.zone is COLUMN)
    if target and not progress.position.is_home(card):
        progress.play(Move(card, target))
    elif target not in (None, HOME):
        raise IllegalMove(Reason(Why.GOES_HOME_FIRST, card))
    if not progress.steps:
        raise IllegalMove(Reason(Why.NOTHING_TO_DIG, card))
    return Digging(dig, tuple(progress.steps))


def _parent_objection(position: Position, card: Card, parent: Card) -> Reason | None:
    if not rules.builds_on(position.variant, card, parent):
        return Reason(Why.WRONG_PARENT, card, others=rules.parents(position.variant, card))
    place, pile = position.find(parent)
    if place.zone is not COLUMN:
        return Reason(Why.ALREADY_HOME if place == HOME else Why.PARENT_IN_CELL, parent, place)
    if pile[1:2] == (card,):
        return Reason(Why.ALREADY_ON_PARENT, card, others=(parent,))
    if parent in position.find(card)[1]:
        return Reason(Why.PARENT_IN_THE_WAY, card, others=(parent,))
    return None


class _DigUnderWay:
    def __init__(self, position: Position, target: Card | Place | None) -> None:
        self.position, self._target = position, target
        self.steps: list[Step] = []

    def play(self, move: Move) -> None:
        self.steps.append(rules.play(self.position, move))
        self.position = self.steps[-1].after

    def uncover(self, card: Card, *, keep_run: bool = False) -> None:
        while len(pile := self.position.find(card)[1]) > 1:
            if keep_run and rules.is_run(self.position.variant, pile):
                return
            # In a fresh deal, a card may still be waiting to go home by itself.
            is_due = pile[-1] in rules.due_home(self.position)
            self.play(Move(pile[-1], HOME if is_due else self._cell(card)))

    def _cell(self, buried: Card) -> Place:
        for slot, holder in enumerate(self.position.cells):
            if not holder and cell(slot) != self._target:
                return cell(slot)
        raise IllegalMove(Reason(Why.NO_ROOM_TO_DIG, buried))
