"""A puzzle from a position, if the position has a point."""

from collections.abc import Callable

from bot.engine.moves import Move
from bot.engine.options import best_of, legal_moves
from bot.engine.position import Position
from bot.engine.rules import play
from bot.solver.puzzles.difficulty import difficulty
from bot.solver.puzzles.instinct import first_button, obvious_moves, plain_digging
from bot.solver.puzzles.model import SAVE_THE_GAME, Aim, Goal, Puzzle, Unproved
from bot.solver.puzzles.proofs import AT_A_GLANCE, Prover, Task, finish
from bot.solver.puzzles.solutions import Fork, explore, fork_at, plainest_line
from bot.solver.puzzles.themes import theme_of
from bot.solver.search import shortest

FEWEST_CHOICES = 5
_LONGEST_REFUTATION = 300  # positions: beyond this, nobody could see why a move loses


def win_in(prover: Prover, position: Position, moves: int) -> Task[Puzzle | None]:
    """`moves` must be the position's proved minimum."""
    for player in (first_button, obvious_moves, plain_digging):
        if (yield from _can_win(prover, player, position, moves)):
            return None
    root = yield from fork_at(prover, position, moves)
    if not _opens_well(root):
        return None
    yield
    # Sending many cards home by hand is a chore, and every order of it would need proof.
    if len(shortest(position, AT_A_GLANCE).line) - moves > moves // 2 + 1:
        return None
    yield from explore(prover, root)
    puzzle = _puzzle(position, Goal(Aim.WIN_IN, moves), root)
    return puzzle if puzzle.theme else None


def save_the_game(prover: Prover, position: Position) -> Task[Puzzle | None]:
    root = yield from fork_at(prover, position, None)
    if len(root.working) != 1 or not _opens_well(root):
        return None
    saving = root.working[0]
    if saving.step.move in (*best_of(position, legal_moves(position)), *first_button(position)):
        return None
    if any(choice.proof.work > _LONGEST_REFUTATION for choice in root.failing):
        return None
    return _puzzle(position, SAVE_THE_GAME, root)


def from_mistake(position: Position, mistake: Move) -> Puzzle | None:
    """Ask for a move that keeps the win if the mistake lost it, and otherwise for a best move.

    None if the move was no mistake, or if some move's answer is not proved at a glance.
    Thread-safe.
    """
    try:
        return finish(_from_mistake(Prover(patient=False), position, mistake))
    except Unproved:
        return None


def _from_mistake(prover: Prover, position: Position, mistake: Move) -> Task[Puzzle | None]:
    after = play(position, mistake).after
    costly = (yield from prover.prove(after, counting=False)).winnable
    before = yield from prover.prove(position, counting=costly)
    if not before.winnable:
        return None
    goal = SAVE_THE_GAME
    if before.needs is not None:
        if (yield from prover.prove(after, counting=True)).needs == before.needs - mistake.cost:
            return None
        goal = Goal(Aim.BEST_MOVE, before.needs)
    return _puzzle(position, goal, (yield from fork_at(prover, position, goal.moves)))


def _puzzle(position: Position, goal: Goal, root: Fork) -> Puzzle:
    return Puzzle(position, goal, plainest_line(root), theme_of(root), difficulty(root, goal.aim))


def _opens_well(root: Fork) -> bool:
    # A free move that does no harm only puts the question off.
    if any(choice.step.move.cost == 0 for choice in root.working):
        return False
    counted = sum(choice.step.move.cost for choice in root.choices)
    return len(root.choices) >= FEWEST_CHOICES and 3 * len(root.working) <= counted


def _can_win(
    prover: Prover, player: Callable[[Position], list[Move]], start: Position, moves: int
) -> Task[bool]:
    """Whether the player wins in time, given luck in every choice between its moves."""
    unexplored, seen = [(start, moves)], {start}
    while unexplored:
        position, left = unexplored.pop()
        if position.won:
            return True
        for move in player(position):
            after = play(position, move).after
            needs = (yield from prover.prove(after, counting=True)).needs
            if needs == left - move.cost and after not in seen:
                seen.add(after)
                unexplored.append((after, needs))
    return False
