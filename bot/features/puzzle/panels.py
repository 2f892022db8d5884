"""What a puzzle adds to its board and to a review, its solution, and its post."""

from bot.chat.layout import Panel, mention, small
from bot.engine.game import Game
from bot.engine.rules import Step
from bot.features.member_posts.tables import MemberPost
from bot.features.puzzle import actions, queries, sharing, wording
from bot.features.puzzle.modes import PuzzleTry, RatedTry
from bot.games.actions import Button, Style
from bot.games.additions import Addition
from bot.games.model import SavedGame, Snapshot
from bot.locales import _, ngettext
from bot.solver.puzzles.model import Aim
from bot.wording.moves import move_label
from bot.wording.purposes import reason_for
from bot.wording.scenes import hint_of, scene_of


def _retry(mode: PuzzleTry) -> Button:
    return Button(_("Retry"), actions.TryPuzzle(mode.puzzle.id))


def _share(saved: SavedGame, mode: PuzzleTry) -> list[Button]:
    shareable = mode.guild_id and not mode.puzzle.owner_id
    return [Button(_("Share"), actions.SharePuzzle(saved.id))] if shareable else []


def _next(saved: SavedGame) -> Button:
    return Button(_("Next puzzle"), actions.NextPuzzle(saved.variant.id), Style.SUCCESS)


def puzzle_addition(view: Snapshot, saved: SavedGame) -> Addition | None:
    mode = saved.mode
    if not isinstance(mode, PuzzleTry):
        return None
    puzzle, outcome = mode.puzzle, mode.outcome
    if not outcome:
        warning = [small(_("Rated: one wrong move ends it."))] if isinstance(mode, RatedTry) else []
        progress = [wording.progress(puzzle, saved.game)] if saved.game.depth else []
        return Addition(progress, lead=[wording.task(puzzle), *warning])
    solution = Button(_("Solution"), actions.ShowSolution(saved.id))
    theme = wording.theme_line(puzzle) if outcome.solved else None
    return Addition(
        lines=list(filter(None, [theme, wording.rating_line(outcome)])),
        # First, so that a second tap on it cannot land on the solution's Share.
        buttons=[solution, *(_share(saved, mode) if outcome.solved else [_retry(mode)])],
        onward=_next(saved),
        result=wording.ending(puzzle.goal, saved.game, outcome),
    )


def _steps_to_show(aim: Aim, line: tuple[Step, ...]) -> int:
    """The moves home that end a win need no showing."""
    if aim is not Aim.WIN_IN:
        return 1
    return max(place for place, step in enumerate(line, 1) if step.move.cost)


def solution_panel(saved: SavedGame, mode: PuzzleTry, index: int) -> Panel:
    puzzle, reader = mode.puzzle, saved.preferences
    line = Game.new(puzzle.setup).play_all(puzzle.line).line
    count = _steps_to_show(puzzle.goal.aim, line)
    index = min(max(index, 0), count - 1)
    step, title, is_last = line[index], wording.title_of(puzzle), index == count - 1
    scene = scene_of(
        step.before, hint=hint_of(step.move), title=title, status=mode.goal, deck=reader.deck
    )
    if count == 1:
        heading = _("**{title}** · solution", title=title)
    else:
        heading = _("**{title}** · step {number} of {n}", title=title, number=index + 1, n=count)
    rest_go_home = is_last and puzzle.goal.aim is Aim.WIN_IN and not step.after.won
    panel = Panel(heading).scene(scene, reader.text_board)
    if count > 1:  # above the words, whose length would move them from under the thumb
        panel.buttons(
            Button(_("◀ Earlier"), actions.ShowSolution(saved.id, index - 1), disabled=not index),
            Button(_("Later ▶"), actions.ShowSolution(saved.id, index + 1), disabled=is_last),
        )
    panel.text(
        f"**{move_label(step.move)}**",
        reason_for(line[index:]),
        _("Every card that is left can then go home.") if rest_go_home else None,
        wording.theme_line(puzzle) if is_last else None,
    )
    return panel.buttons(_retry(mode), *_share(saved, mode), _next(saved))


def post_panel(view: Snapshot, post: MemberPost) -> Panel:
    """The position and the goal, and nothing of anyone's moves."""
    puzzle = queries.puzzle(view.db, post.subject_id)
    assert puzzle
    title, (tried, solved) = wording.title_of(puzzle), sharing.tally(view.db, post)
    heading = _("**{title}** · shared by {player}", title=title, player=mention(post.user_id))
    scene = scene_of(puzzle.setup.start(), title=title, status=wording.goal_name(puzzle.goal))
    tally = ngettext(
        "Solved at the first try by {solved} of {n} member here.",
        "Solved at the first try by {solved} of {n} members here.",
        tried,
        solved=solved,
    )
    panel = Panel(heading).scene(scene)
    panel.text(wording.task(puzzle), small(tally) if tried else None)
    try_it = actions.TrySharedPuzzle(post.id, puzzle.id)
    return panel.buttons(Button(_("Try it in private"), try_it, Style.SUCCESS))
