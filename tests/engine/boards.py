"""Positions for tests: small ones drawn by hand, and games played at random."""

import random
import re
from collections.abc import Iterator
from contextlib import contextmanager

import pytest

from bot.engine import rules
from bot.engine.cards import CARDS, DECK, Card, Suit, wrap_rank
from bot.engine.deals import deal
from bot.engine.moves import HOME, Move, Zone
from bot.engine.options import legal_moves
from bot.engine.position import Position
from bot.engine.rules import Step
from bot.engine.variants import VARIANTS, Variant
from bot.wording.refusals import why


def cards(codes: str) -> tuple[Card, ...]:
    return tuple(CARDS[code] for code in codes.split())


def move(code: str) -> Move:
    return Move.from_code(code)


def start(game: str = "penguin", number: int = 1) -> Position:
    return deal(VARIANTS[game], number)


def board(game: str, columns: str, cells: str = "", home: str = "", beak: str = "") -> Position:
    """A position with only the cards that matter.

    `columns` are split by ``|`` and ``-`` is an empty column or cell. Columns left out are
    plugged with one card each, of a rank far from any in use. `home` lists the foundations' tops.
    """
    variant = VARIANTS[game]
    piles = [cards(pile.replace("-", "")) for pile in columns.split("|")]
    held = [None if code == "-" else CARDS[code] for code in cells.split()]
    base = CARDS[beak].rank if beak else 1
    heights = {card.suit: (card.rank - base) % 13 + 1 for card in cards(home)}
    used = [card for pile in (*piles, held) for card in pile if card]
    near = {wrap_rank(card.rank + step) for card in used for step in (-1, 0, 1)}
    plugs = (
        card
        for card in reversed(DECK)
        if card.rank not in near and (card.rank - base) % 13 > heights.get(card.suit, 0)
    )
    piles += [(next(plugs),) for _ in range(variant.columns - len(piles))]
    return Position(
        variant=variant,
        columns=tuple(piles),
        cells=(*held, *[None] * (variant.cells - len(held))),
        home=tuple(heights.get(suit, 0) for suit in Suit),
        beak=CARDS[beak] if beak else None,
    )


@contextmanager
def saying(kind, pattern: str):
    """Expects an error whose words, as a member reads them, match the pattern."""
    with pytest.raises(kind) as caught:
        yield caught
    assert re.search(pattern, why(caught.value)), why(caught.value)


def every_card(position: Position) -> list[Card]:
    in_play = [card for pile in (*position.columns, position.cells) for card in pile if card]
    return sorted(in_play + [card for card in DECK if position.is_home(card)])


def wander(variant: Variant, seed: int, length: int) -> Iterator[Step]:
    """Random legal moves, sparing with cells so that the game lasts and columns empty."""
    chance, position = random.Random(seed), deal(variant, seed)
    for _ in range(length):
        if not (moves := legal_moves(position)):
            return
        weights = [20 if m.to == HOME else 1 if m.to.zone is Zone.CELL else 6 for m in moves]
        step = rules.play(position, chance.choices(moves, weights)[0])
        yield step
        position = step.after
