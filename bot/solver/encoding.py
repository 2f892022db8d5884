"""Between the engine's positions and moves, and the kernel's boards and plays."""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

import numpy as np

from bot.engine import rules
from bot.engine.cards import DECK, Card
from bot.engine.moves import HOME, Place, cell, column
from bot.engine.position import Position
from bot.engine.rules import Step
from bot.engine.variants import Build, EmptyColumn, RunLimit, Variant
from bot.solver.kernel import board, plays
from bot.solver.kernel.board import LANE, Board, Rules, Words

_LANES = (0, 1, 3, 2)  # by suit, so that the colours alternate
_INDEXES = {
    base: {card: LANE * _LANES[card.suit] + (card.rank - base) % 13 for card in DECK}
    for base in range(1, 14)
}
_CARDS = {base: {i: card for card, i in indexes.items()} for base, indexes in _INDEXES.items()}


class Problem(NamedTuple):
    rules: Rules
    start: Board
    beneath: Words  # by stacked card, the card that it lies on
    position: Position


Play = tuple[int, int]  # a card and its target


class _Code(NamedTuple):
    number: int
    bit: int
    left_parent: int  # a bit, or 0 for none
    right_parent: int


@cache
def _rules(variant: Variant, columns: int, cells: int) -> Rules:
    return Rules(
        columns=columns,
        cells=cells,
        turn=0 if variant.build is Build.IN_SUIT else LANE,
        wrapping=board.LAST_RANK if variant.has_beak else 0,
        founders=board.DECK if variant.empty_column is EmptyColumn.ANY_CARD else board.LAST_RANK,
        spare_room=len(DECK) if variant.run_limit is RunLimit.NONE else 0,
        doubles=int(variant.run_limit is RunLimit.FREE_CELLS_AND_COLUMNS),
    )


@cache
def _codes(variant: Variant, base_rank: int, turn: int) -> dict[Card, _Code]:
    """Worked out once, or encoding would take longer than most searches."""
    indexes, codes = _INDEXES[base_rank], {}
    for card, index in indexes.items():
        parents = sum(1 << indexes[parent] for parent in rules.parents(variant, card))
        left_lane = (1 << LANE) - 1 << (index + turn) % 64 // LANE * LANE
        codes[card] = _Code(index, 1 << index, parents & left_lane, parents & ~left_lane)
    return codes


def encode(position: Position) -> Problem:
    game = _rules(position.variant, len(position.columns), len(position.cells))
    codes, beneath = _codes(position.variant, position.base_rank, game.turn), [0] * 64
    stacked = on_left = on_right = tops = 0
    for pile in filter(None, position.columns):
        below = codes[pile[0]].bit
        for card in pile[1:]:
            index, bit, left_parent, right_parent = codes[card]
            if below == left_parent:
                on_left |= bit
            elif below == right_parent:
                on_right |= bit
            else:
                stacked |= bit
                beneath[index] = below
            below = bit
        tops |= below
    home = sum((1 << n) - 1 << LANE * lane for lane, n in zip(_LANES, position.home, strict=True))
    cells = sum(codes[card].bit for card in position.cells if card)
    start = Board(home, cells, stacked, on_left, on_right, tops)
    return Problem(game, start, np.array(beneath, np.int64), position)


def columns_of(position: Position) -> list[list[int]]:
    """The number of each card, buried card first."""
    indexes = _INDEXES[position.base_rank]
    return [[indexes[card] for card in pile] for pile in position.columns]


_Found = tuple[Place, tuple[Card, ...]]


class _Replay:
    """Spells plays out as the engine's moves, which it checks one by one."""

    def __init__(self, position: Position) -> None:
        self.position = position
        self.steps: list[Step] = []
        self._cards = _CARDS[position.base_rank]

    def move(self, source: Place, pile: tuple[Card, ...], to: Place) -> None:
        self.steps.append(step := rules.play_found(self.position, source, pile, to))
        self.position = step.after

    def park(self, source: Place, card: Card) -> None:
        self.move(source, (card,), cell(self.position.cells.index(None)))

    def settle(self) -> None:
        """Set off the automatic moves, which in a fresh deal are still waiting."""
        if card := rules.next_automatic(self.position):
            self.move(*self.position.find(card), HOME)

    def dig(self, card: Card, *, keep_run: bool = False) -> _Found:
        """Park what lies on a card, and say where that leaves it."""
        while True:
            place, pile = found = self.position.find(card)
            if len(pile) == 1 or (keep_run and rules.is_run(self.position.variant, pile)):
                return found
            self.park(place, pile[-1])

    def play(self, index: int, target: int) -> None:
        card = self._cards[index]
        if target == plays.HOME:
            source, pile = self.dig(card)
            if source is not HOME:
                self.move(source, pile, HOME)
        elif target == plays.CELL:
            self.park(self.dig(card)[0], card)
        elif target == plays.EMPTY_COLUMN:
            source, pile = self.dig(card, keep_run=True)
            self.move(source, pile, column(self.position.columns.index(())))
        else:
            to = self.dig(self._cards[target])[0]
            source, pile = self.dig(card, keep_run=True)
            self.move(source, pile, to)


def replay(position: Position, win: Iterable[Play]) -> tuple[Step, ...]:
    line = _Replay(position)
    line.settle()
    for card, target in win:
        line.play(card, target)
    if not line.position.won:
        raise AssertionError("The solver's line does not win.")
    return tuple(line.steps)
