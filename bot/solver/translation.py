"""Between the engine's positions and moves, and the kernel's boards and plays."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from bot.engine import rules
from bot.engine.cards import DECK, Card
from bot.engine.moves import HOME, Move, Place
from bot.engine.position import Position
from bot.engine.rules import Step
from bot.engine.variants import Build, EmptyColumn, RunLimit
from bot.solver.kernel import board, plays
from bot.solver.kernel.board import LANE, Board, Rules, Words

_LANES = (0, 1, 3, 2)  # by suit, so that the colours alternate
_ONE_RANK_UP = (1, -12 % LANE)
_INDEXES = {
    base: {card: LANE * _LANES[card.suit] + (card.rank - base) % 13 for card in DECK}
    for base in range(1, 14)
}
_CARDS = {base: {i: card for card, i in indexes.items()} for base, indexes in _INDEXES.items()}


class Problem(NamedTuple):
    rules: Rules
    start: Board
    beneath: Words  # by stacked card, the card that it lies on


Play = tuple[int, int]  # a card and its target


def _encode_rules(position: Position) -> Rules:
    variant = position.variant
    return Rules(
        columns=len(position.columns),
        cells=len(position.cells),
        turn=0 if variant.build is Build.IN_SUIT else LANE,
        wrapping=board.LAST_RANK if variant.has_beak else 0,
        founders=board.DECK if variant.empty_column is EmptyColumn.ANY_CARD else board.LAST_RANK,
        spare_room=len(DECK) if variant.run_limit is RunLimit.NONE else 0,
        doubles=int(variant.run_limit is RunLimit.FREE_CELLS_AND_COLUMNS),
    )


def encode(position: Position) -> Problem:
    game, indexes = _encode_rules(position), _INDEXES[position.base_rank]
    cards, beneath = _CARDS[position.base_rank], np.zeros(64, np.int64)
    stacked = on_left = on_right = tops = 0
    for pile in filter(None, position.columns):
        below = indexes[pile[0]]
        for card in pile[1:]:
            index = indexes[card]
            # Ranks first: that settles most cards, and this loop is a third of a quick search.
            if (below - index) % LANE not in _ONE_RANK_UP or not rules.builds_on(
                position.variant, card, cards[below]
            ):
                stacked |= 1 << index
                beneath[index] = 1 << below
            elif (index + game.turn) % 64 // LANE == below // LANE:
                on_left |= 1 << index
            else:
                on_right |= 1 << index
            below = index
        tops |= 1 << below
    home = sum((1 << n) - 1 << LANE * lane for lane, n in zip(_LANES, position.home, strict=True))
    cells = sum(1 << indexes[card] for card in position.cells if card)
    return Problem(game, Board(home, cells, stacked, on_left, on_right, tops), beneath)


def _card(position: Position, index: int) -> Card:
    return _CARDS[position.base_rank][index]


class _Replay:
    """Spells plays out as the engine's moves, which it checks one by one."""

    def __init__(self, position: Position) -> None:
        self.position = position
        self.steps: list[Step] = []

    def move(self, card: Card, to: Place) -> None:
        self.steps.append(rules.play(self.position, Move(card, to)))
        self.position = self.steps[-1].after

    def settle(self) -> None:
        """Set off the automatic moves, which in a fresh deal are still waiting."""
        position = self.position
        for _, card in rules.exposed_cards(position):
            if card == position.foundation_needs(card.suit) and not rules.is_needed(position, card):
                self.move(card, HOME)
                return

    def dig(self, card: Card, *, keep_run: bool = False) -> None:
        while len(pile := self.position.find(card)[1]) > 1:
            if keep_run and rules.is_run(self.position.variant, pile):
                return
            self.move(pile[-1], self.position.free_cells[0])

    def play(self, play: Play) -> None:
        index, target = play
        card = _card(self.position, index)
        if target == plays.HOME:
            self.dig(card)
            if not self.position.is_home(card):
                self.move(card, HOME)
        elif target == plays.CELL:
            self.dig(card)
            self.move(card, self.position.free_cells[0])
        elif target == plays.EMPTY_COLUMN:
            self.dig(card, keep_run=True)
            self.move(card, self.position.empty_columns[0])
        else:
            parent = _card(self.position, target)
            self.dig(parent)
            self.dig(card, keep_run=True)
            self.move(card, self.position.find(parent)[0])


def replay(position: Position, win: Iterable[Play]) -> tuple[Step, ...]:
    line = _Replay(position)
    line.settle()
    for play in win:
        line.play(play)
    if not line.position.won:
        raise AssertionError("The solver's line does not win.")
    return tuple(line.steps)
