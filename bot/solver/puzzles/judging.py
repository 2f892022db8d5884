"""How a try at a puzzle stands."""

from collections.abc import Iterable

from bot.engine.comparing import layout_of
from bot.engine.moves import Move
from bot.engine.position import Position
from bot.engine.rules import play
from bot.solver.puzzles.model import Aim, Goal, Judgement, Standing
from bot.solver.puzzles.proofs import Prover, finish


def judge(position: Position, goal: Goal, moves: Iterable[Move]) -> Judgement:
    """Judge a try from the puzzle's position. Moves after the one that ends it are ignored.

    Thread-safe. An illegal move raises the engine's error.
    """
    prover = Prover(patient=True)
    judgement = Judgement(Standing.REACHABLE, played=0, needs=goal.moves)
    for played, move in enumerate(moves, 1):
        before, position = position, play(position, move).after
        left = None if judgement.needs is None else judgement.needs - move.cost
        proof = finish(prover.prove(position, counting=left is not None))
        if not proof.winnable:
            return Judgement(Standing.UNWINNABLE, played)
        if proof.needs is not None and left is not None and proof.needs > left:
            return Judgement(Standing.TOO_LONG, played, proof.needs, extra=proof.needs - left)
        # Sliding a whole column to an empty one keeps the win, but answers nothing.
        answered = goal.aim is not Aim.WIN_IN and layout_of(position) != layout_of(before)
        if answered or position.won:
            return Judgement(Standing.REACHED, played, proof.needs)
        judgement = Judgement(Standing.REACHABLE, played, proof.needs)
    return judgement
