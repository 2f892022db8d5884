"""Where in a deal to look for a puzzle. A deal gives at most one, and always the same."""

from collections.abc import Sequence
from random import Random

from bot.engine.comparing import layout_of
from bot.engine.moves import HOME, Move, Zone
from bot.engine.options import legal_moves
from bot.engine.position import Position
from bot.engine.rules import Step, play
from bot.solver.puzzles import criteria
from bot.solver.puzzles.model import Puzzle, cards_in_play
from bot.solver.puzzles.proofs import AT_A_GLANCE, Prover, Task
from bot.solver.search import solve

Find = tuple[tuple[Move, ...], Puzzle]  # the moves from the deal, and the puzzle that they reach

_LONGEST_WALK = 40


def near_the_end(prover: Prover, start: Position, moves: int, most_cards: int) -> Task[Find | None]:
    """Go back from the end of a win, through the positions that need just so many moves."""
    yield
    line = solve(start, AT_A_GLANCE).line
    for length in reversed(range(1, len(line))):
        if cards_in_play(line[length].before) > most_cards:
            break
        if sum(step.move.cost for step in line[length:]) < moves:
            continue
        needs = (yield from prover.prove(line[length].before, counting=True)).needs
        if needs is None or needs > moves:
            break
        if needs == moves and line[length].move.cost:
            opening = yield from _tidied(prover, line[:length], moves)
            if puzzle := (yield from criteria.win_in(prover, opening[-1].after, moves)):
                return tuple(step.move for step in opening), puzzle
    return None


def _tidied(prover: Prover, opening: Sequence[Step], moves: int) -> Task[Sequence[Step]]:
    """Go on with every free move that does no harm."""
    position = opening[-1].after
    for move in legal_moves(position):
        if move.to == HOME:
            step = play(position, move)
            if (yield from prover.prove(step.after, counting=True)).needs == moves:
                return (yield from _tidied(prover, [*opening, step], moves))
    return opening


def near_full_cells(prover: Prover, start: Position, chance: Random) -> Task[Find | None]:
    """Play carelessly, cells first, but never lose the win."""
    position, opening, seen = start, list[Move](), {layout_of(start)}
    while len(opening) < _LONGEST_WALK:
        moves = legal_moves(position)
        chance.shuffle(moves)
        moves.sort(key=lambda move: move.to.zone is not Zone.CELL)
        keeping = yield from _two_that_keep_the_win(prover, position, moves)
        narrow = len(keeping) == 1 and len(moves) >= criteria.FEWEST_CHOICES
        if opening and narrow and (puzzle := (yield from criteria.save_the_game(prover, position))):
            return tuple(opening), puzzle
        step = next((step for step in keeping if layout_of(step.after) not in seen), None)
        if step is None:
            break
        position = step.after
        opening.append(step.move)
        seen.add(layout_of(position))
    return None


def _two_that_keep_the_win(
    prover: Prover, position: Position, moves: list[Move]
) -> Task[list[Step]]:
    keeping = []
    for move in moves:
        step = play(position, move)
        if (yield from prover.prove(step.after, counting=False)).winnable:
            keeping.append(step)
            if len(keeping) == 2:
                break
    return keeping
