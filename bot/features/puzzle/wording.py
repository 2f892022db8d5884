"""Puzzles, goals and endings in words."""

from bot.engine.game import Game
from bot.features.puzzle.tables import Outcome, StoredPuzzle
from bot.locales import N_, _, ngettext
from bot.solver.puzzles.model import Aim, Goal, Standing, Theme
from bot.wording.moves import move_label

THEMES = {
    Theme.LEAVE_THE_BEAK: N_("Theme: leave the beak."),
    Theme.HOLD_BACK: N_("Theme: hold a card back."),
    Theme.EMPTY_A_COLUMN: N_("Theme: empty a column."),
    Theme.SPLIT_A_RUN: N_("Theme: split a run."),
    Theme.THERE_AND_BACK: N_("Theme: to a cell and back."),
    Theme.USE_THE_WRAP: N_("Theme: use the wrap, King on Ace."),
    Theme.REFUSE_A_BUILD: N_("Theme: refuse a build."),
    Theme.FREE_A_CELL: N_("Theme: free a cell."),
    Theme.MOVE_A_RUN: N_("Theme: move a run."),
    Theme.USE_THE_SPACE: N_("Theme: use the empty column."),
    Theme.FILL_THE_CELLS: N_("Theme: fill the cells."),
    Theme.DIG_FIRST: N_("Theme: dig before you build."),
}


def title_of(puzzle: StoredPuzzle) -> str:
    game = puzzle.setup.variant.name
    if puzzle.owner_id:
        return _("{game} Second Chance", game=game)
    return _("{game} Puzzle {number}", game=game, number=puzzle.id)  # "#" is for deals


def goal_name(goal: Goal) -> str:
    if goal.aim is Aim.WIN_IN:
        return _("Win in {n}", n=goal.moves)
    return _("Find a best move") if goal.aim is Aim.BEST_MOVE else _("Save the game")


def task(puzzle: StoredPuzzle) -> str:
    goal = puzzle.goal
    if goal.aim is Aim.WIN_IN:
        return _("🧩 **Win in {n}.** Moves home are free.", n=goal.moves)
    if goal.aim is Aim.BEST_MOVE:
        return _("🧩 **Find a best move:** one that begins a shortest win.")
    if puzzle.owner_id:
        return _("🧩 **Save the game:** find a move that keeps the win.")
    return _("🧩 **Save the game:** only one move keeps the win.")


def progress(puzzle: StoredPuzzle, game: Game) -> str:
    if not game.depth or puzzle.goal.aim is not Aim.WIN_IN:
        return task(puzzle)
    left = (puzzle.goal.moves or 0) - game.score
    return ngettext("✅ **Right.** {n} move to go.", "✅ **Right.** {n} moves to go.", left)


def theme_line(puzzle: StoredPuzzle) -> str | None:
    return _(THEMES[puzzle.theme]) if puzzle.theme else None


def ending(goal: Goal, game: Game, outcome: Outcome) -> str:
    if outcome.standing is Standing.REACHABLE or not game.last_step:
        return _("You gave this one up.")
    move = move_label(game.last_step.move)
    if outcome.standing is Standing.UNWINNABLE:
        return _("❌ After **{move}**, the game can't be won at all.", move=move)
    if outcome.standing is Standing.TOO_LONG:
        return ngettext(
            "❌ After **{move}**, the shortest win takes {n} move in all, not {goal}.",
            "❌ After **{move}**, the shortest win takes {n} moves in all, not {goal}.",
            (goal.moves or 0) + outcome.extra,
            move=move,
            goal=goal.moves,
        )
    if goal.aim is Aim.WIN_IN:
        return ngettext(
            "🎉 **Solved** in {n} move!", "🎉 **Solved** in {n} moves!", goal.moves or 0
        )
    if goal.aim is Aim.BEST_MOVE:
        return _("🎉 **Solved:** {move} begins a shortest win.", move=move)
    return _("🎉 **Solved:** {move} keeps the win.", move=move)


def rating_line(outcome: Outcome) -> str | None:
    if outcome.gain is None:
        return None
    gain = f"{'+' if outcome.solved else '−'}{abs(outcome.gain)}"
    return _("Your puzzle rating: **{rating}** ({gain})", rating=outcome.rating, gain=gain)
