"""A game or a solution, one position at a time.

Earlier and Later come above the words, whose length varies, so that they stay under the thumb.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace

from bot.chat.layout import Panel
from bot.engine.game import Game, MoveMade
from bot.engine.moves import Move
from bot.features.play import wording
from bot.features.study import actions
from bot.features.study.review import Outlook
from bot.games.actions import Action, Button, Nothing, Style
from bot.games.values import Preferences
from bot.games.views import GameView
from bot.locales import _, ngettext
from bot.solver.results import Verdict
from bot.wording.moves import move_label
from bot.wording.purposes import reason_for
from bot.wording.scenes import hint_of, scene_of

StepTo = Callable[[int], Action]  # the button for a win's position after so many steps


@dataclass(frozen=True, slots=True)
class Moment:
    number: int  # as buttons name it
    game: Game
    coming: MoveMade | None  # None where the game stands


def moment_of(game: Game, number: int) -> Moment:
    """Before a numbered move; for any other number, as it stands. It replays the whole game."""
    if not 1 <= number <= game.moves_made:
        return Moment(game.moves_made + 1, game, None)
    made = game.history()[number - 1]
    spent = made.score - bool(made.number)  # half-way through a free slip, its own score is ahead
    return Moment(number, replace(made.before, score=spent), made)


def _when(coming: MoveMade | None, score: int) -> str:
    if not coming:
        return _("as it stands")
    if coming.number:
        return _("before move {number} of {n}", number=coming.number, n=score)
    return _("before a free undo") if coming.free_slip else _("before a free move home")


class PositionPanel(Panel):
    """A game before one of its moves."""

    def __init__(self, view: GameView, number: int, when: str, marked: Move | None) -> None:
        super().__init__(f"**{view.summary.title}** · {when}")
        self.number = number
        scene = wording.scene(view, wording.move_count(view.score), marked)
        self.scene(scene, view.reader.text_board)


def practise_button(game_id: int, number: int) -> Button:
    return Button(_("Play from here"), actions.PlayFromHere(game_id, number), Style.SUCCESS)


def _analysis(outlook: Outlook) -> str:
    if outlook.verdict is Verdict.UNWINNABLE:
        return _("This position cannot be won.")
    if outlook.needed is None or not outlook.move:
        return _("I found neither a win from here nor a proof that there is none.")
    move = move_label(outlook.move)
    best = _("Best move: **{move}**", move=move)
    advice = best if outlook.proved else _("My move: **{move}**", move=move)
    return f"{wording.still_winnable(outlook.needed, outlook.proved)}\n{advice}"


def _played_next(coming: MoveMade) -> str:
    move = move_label(coming.step.move)
    if coming.undone:
        return _("Played next, and later taken back: {move}", move=move)
    return _("Played next: {move}", move=move)


def position_panel(view: GameView, moment: Moment, outlook: Outlook | None) -> Panel:
    """A moment of a game, with the solver's view of it if one is given."""
    game_id, over, number, coming = view.summary.id, view.position.won, moment.number, moment.coming
    when = _when(coming, view.summary.score)
    panel = PositionPanel(view, number, when, outlook.move if outlook else None)
    earlier, later = (actions.ShowPosition(game_id, number + by, True) for by in (-1, 1))
    panel.buttons(
        Button(_("◀ Earlier"), earlier, disabled=number == 1),
        Button(_("Analysis"), actions.Analyse(game_id, number, in_place=True), disabled=over),
        Button(_("Later ▶"), later, disabled=not coming),
    )
    panel.text(
        _played_next(coming) if coming else wording.recount(view.recent[:1]),
        f"💡 {_analysis(outlook)}" if outlook and not over else None,
    )
    return panel.buttons(None if over else practise_button(game_id, number))


def win_step_panel(title: str, win: Game, step: int, reader: Preferences, to: StepTo) -> Panel:
    """A win after so many of its steps, with its next move and the reason. It replays the win."""
    step = max(0, min(step, win.depth))
    moment = moment_of(win, step + 1)
    then, coming = moment.game, moment.coming
    scene = scene_of(
        then.position,
        last_step=then.last_step,
        hint=hint_of(coming.step.move) if coming else None,
        title=title,
        status=wording.move_count(then.score),
        deck=reader.deck,
    )
    when = _when(coming, win.score) if coming else ngettext("Won in {n}", "Won in {n}", win.score)
    panel = Panel(f"**{title}** · {when}").scene(scene, reader.text_board)
    panel.buttons(
        Button(_("◀ Earlier"), to(step - 1) if step else Nothing(), disabled=not step),
        Button(_("Later ▶"), to(step + 1), Style.PRIMARY, disabled=not coming),
    )
    if coming:
        panel.text(f"**{move_label(coming.step.move)}**. {reason_for(win.line[step:])}")
    return panel
