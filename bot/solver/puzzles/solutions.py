"""Every solution of a puzzle, with a proof for every move that a try can make."""

from collections.abc import Hashable
from dataclasses import dataclass
from functools import cache

from bot.engine.comparing import layout_of
from bot.engine.moves import Move
from bot.engine.options import legal_moves
from bot.engine.position import Position
from bot.engine.rules import Step, play
from bot.solver.puzzles.instinct import by_instinct
from bot.solver.puzzles.model import Unproved
from bot.solver.puzzles.proofs import Proof, Prover, Task

MOST_FORKS = 200  # a puzzle with more ways through it than this forces too little


@dataclass(frozen=True, slots=True)
class Choice:
    step: Step
    oddness: int  # 0 for the position's most natural moves, 1 for the next, and so on
    proof: Proof
    works: bool


@dataclass(frozen=True, slots=True, eq=False)
class Fork:
    """A position from which the goal can be reached."""

    choices: tuple[Choice, ...]  # the most natural first
    onward: dict[Move, "Fork"]  # by working move, unless it reaches the goal

    @property
    def working(self) -> list[Choice]:
        return [choice for choice in self.choices if choice.works]

    @property
    def failing(self) -> list[Choice]:
        return [choice for choice in self.choices if not choice.works]


def fork_at(prover: Prover, position: Position, left: int | None) -> Task[Fork]:
    """Prove each move from a position that needs `left` moves, or with None, just any win."""
    choices = []
    for oddness, moves in enumerate(by_instinct(position)):
        for move in moves:
            step = play(position, move)
            proof = yield from prover.prove(step.after, counting=left is not None)
            works = proof.winnable if left is None else proof.needs == left - move.cost
            choices.append(Choice(step, oddness, proof, works))
    return Fork(tuple(choices), {})


def explore(prover: Prover, root: Fork) -> Task[None]:
    """Follow every working move to the win."""
    forks: dict[Hashable, Fork] = {}
    unexplored = [root]
    while unexplored:
        fork = unexplored.pop()
        for choice in fork.working:
            after = choice.step.after
            if after.won:
                continue
            if (key := layout_of(after)) not in forks:
                if len(forks) == MOST_FORKS:
                    raise Unproved
                forks[key] = yield from fork_at(prover, after, choice.proof.needs)
                unexplored.append(forks[key])
            fork.onward[choice.step.move] = forks[key]


def plainest_line(root: Fork) -> tuple[Move, ...]:
    """The solution with the fewest moves of any kind, and then the most natural."""

    @cache
    def length(fork: Fork | None) -> int:
        return 1 + length(fork.onward.get(plainest(fork).move)) if fork else 0

    def plainest(fork: Fork) -> Step:
        steps = (choice.step for choice in fork.working)
        return min(steps, key=lambda step: length(fork.onward.get(step.move)))

    line: list[Move] = []
    position = root.choices[0].step.before
    fork: Fork | None = root
    while fork:
        step = plainest(fork)
        # The fork may have been met by another route, with its cells or columns in another order.
        moves = legal_moves(position)
        steps = (play(position, move) for move in moves if move.card == step.move.card)
        same = next(each for each in steps if layout_of(each.after) == layout_of(step.after))
        line.append(same.move)
        position, fork = same.after, fork.onward.get(step.move)
    return tuple(line)
