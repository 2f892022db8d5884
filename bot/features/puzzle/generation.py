"""From what the solver finds to what is stored. All of it is for the search pool."""

from dataclasses import replace
from random import choice
from typing import NamedTuple

from bot.engine.game import Game, MoveMade, Setup
from bot.engine.moves import Move
from bot.engine.variants import Variant
from bot.solver import search
from bot.solver.puzzles.criteria import from_mistake
from bot.solver.puzzles.generator import PuzzleGenerator
from bot.solver.puzzles.model import ALL_CARDS, DEALS, Goal, Puzzle
from bot.solver.puzzles.proofs import AT_A_GLANCE


class NewPuzzle(NamedTuple):
    setup: Setup
    puzzle: Puzzle
    line: tuple[Move, ...]


def _made(setup: Setup, puzzle: Puzzle) -> NewPuzzle:
    """An answer of one move is explained by the win that follows it."""
    solved = Game.new(setup).play_all(puzzle.line).position
    rest = () if solved.won else search.shortest(solved, AT_A_GLANCE).line
    return NewPuzzle(setup, puzzle, (*puzzle.line, *(step.move for step in rest)))


class PuzzleSource:
    """One kind of puzzle, for one thread at a time."""

    def __init__(
        self,
        variant: Variant,
        goal: Goal,
        first_deal: int | None = None,
        most_cards: int = ALL_CARDS,
    ) -> None:
        self._variant = variant
        self._generator = PuzzleGenerator(variant, goal, first_deal or choice(DEALS), most_cards)

    def work(self, seconds: float) -> NewPuzzle | None:
        if not (found := self._generator.work(seconds)):
            return None
        return _made(Setup(self._variant, found.deal, None, found.opening), found.puzzle)


def out_of_mistake(mistake: MoveMade) -> NewPuzzle | None:
    then = mistake.before
    opening = (*then.setup.opening, *(step.move for step in then.line))
    puzzle = from_mistake(then.position, mistake.step.move)
    return _made(replace(then.setup, opening=opening, free_slips=0), puzzle) if puzzle else None
