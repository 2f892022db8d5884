"""A puzzle from a position, if the position has a point."""

from bot.engine.moves import Move, Zone
from bot.engine.options import best_of, legal_moves
from bot.engine.position import Position
from bot.engine.rules import play
from bot.solver.puzzles.difficulty import difficulty
from bot.solver.puzzles.instinct import first_button, nearest_to_home
from bot.solver.puzzles.model import SAVE_THE_GAME, Aim, Goal, Puzzle, Unproved
from bot.solver.puzzles.proofs import Prover, Task, finish
from bot.solver.puzzles.solutions import Choice, Fork, can_solve, explore, fork_at, plainest_line
from bot.solver.puzzles.themes import theme_of

FEWEST_CHOICES = 5
_MOST_FREE_MOVES = 2  # in a solution: more are a chore
_LONGEST_REFUTATION = 300  # positions: beyond this, nobody could see why a move loses


def win_in(prover: Prover, position: Position, moves: int) -> Task[Puzzle | None]:
    """`moves` must be the position's proved minimum."""
    root = yield from fork_at(prover, position, moves)
    if not _opens_well(root) or (yield from _first_button_wins(prover, position, moves)):
        return None
    yield from explore(prover, root)
    if can_solve(root, _is_obvious) or can_solve(root, _only_digs):
        return None
    puzzle = _puzzle(position, Goal(Aim.WIN_IN, moves), root)
    return puzzle if puzzle.theme and len(puzzle.line) <= moves + _MOST_FREE_MOVES else None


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

    None if the move was no mistake, or if the answer to some move cannot be proved. Thread-safe.
    It takes up to a whole budget for each legal move.
    """
    try:
        return finish(_from_mistake(Prover(patient=True), position, mistake))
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


def _is_obvious(choice: Choice) -> bool:
    position = choice.step.before
    source, _pile = position.find(choice.step.move.card)
    return choice.oddness == 0 or source in nearest_to_home(position)


def _only_digs(choice: Choice) -> bool:
    return choice.step.move.to.zone is not Zone.COLUMN


def _first_button_wins(prover: Prover, position: Position, left: int) -> Task[bool]:
    for move in first_button(position):
        after, rest = play(position, move).after, left - move.cost
        if (yield from prover.prove(after, counting=True)).needs == rest and (
            yield from _first_button_wins(prover, after, rest)
        ):
            return True
    return position.won
