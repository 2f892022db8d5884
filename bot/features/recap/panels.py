"""A recap, for one reader. These replay games, so they are made in a thread."""

from collections.abc import Iterator
from functools import partial

from bot.chat.fitting import add_in_rows
from bot.chat.layout import Panel, small
from bot.engine.comparing import choice_in, steps_in_common
from bot.engine.game import Game, MoveMade
from bot.features.daily.actions import ShowSolution
from bot.features.daily.modes import par_of, solution_of, title_of
from bot.features.leaderboard.lines import day_line
from bot.features.play import wording
from bot.features.recap import actions
from bot.features.recap.mistakes import choices_in
from bot.features.recap.picture import add_picture, chart_of
from bot.features.recap.queries import FEWEST_PLAYERS
from bot.features.recap.rules import RecapView
from bot.features.recap.tables import CommonMistake
from bot.features.study.panels import cost_of_mistake
from bot.features.study.steps import win_step_panel
from bot.games.actions import Button, Style
from bot.games.values import from_codes
from bot.locales import _, day_name, number
from bot.wording.moves import move_label
from bot.wording.purposes import reason_for
from bot.wording.scenes import deck_in, hint_of, scene_of


def mistaken_move(view: RecapView) -> tuple[CommonMistake, MoveMade] | None:
    if not (view.mistaken_game and (mistake := view.finding.mistake)):
        return None
    return mistake, view.mistaken_game.history()[mistake.number - 1]


def _model_win(view: RecapView) -> Game:
    """The best game without what was taken back or, if none may be shown, the solver's win."""
    if not view.best:
        return solution_of(view.challenge)
    game = view.best.game
    return Game.new(game.setup).play_all(step.move for step in game.line)


def _own_place(view: RecapView) -> str:
    if own := view.places.own:
        return _(
            "🐧 **Place {place} of {players}** · {moves}, {margin}",
            place=number(own.place),
            players=number(view.places.players),
            moves=wording.move_count(own.value),
            margin=wording.against_par(own.value, par_of(view.challenge)),
        )
    if view.own:
        return _("🐧 You began this one, and have no ranked win here.")
    if view.own_game:
        return _("Your game does not count on this server.")
    return _("You have no result in this one.")


def _mistake_lines(view: RecapView, mistake: CommonMistake, made: MoveMade) -> Iterator[str]:
    yield _("**The move that cost the most players**")
    played = _(
        "{move} was played in {n} of the {games} games that may be shown.",
        move=move_label(made.step.move),
        n=number(mistake.players),
        games=number(view.finding.games),
    )
    yield f"{played} {cost_of_mistake(mistake.extra, mistake.exact)}"
    if view.own_game and choice_in(made.step) in (one[0] for one in choices_in(view.own_game)):
        yield _("You played it too.")


def _why_no_mistake(view: RecapView) -> str:
    if not view.finding.is_current:
        return _("I am still looking for the move that cost the most players. Ask again soon.")
    if view.finding.games < FEWEST_PLAYERS:
        return _("Facts about moves need three finishers who allow it in /settings.")
    return _("I found no costly move that three of the games shown have in common.")


def _best_heading(view: RecapView) -> str:
    if not (best := view.best):
        if view.challenge.par_proved:
            return _("**The shortest win**")
        return _("**The best known win**")
    first = best.standing.place == 1
    heading = _("**The best game**") if first else _("**The best game that may be shown**")
    return f"{heading}\n{day_line(best.standing, best.names)}"


def _parting(view: RecapView, win: Game) -> tuple[int | None, str | None]:
    """The step of the win at which the reader's line left it, if it did, and the words for that."""
    is_own = view.best and view.own and view.best.id == view.own.game_id
    if is_own or not (view.own_game and view.own_game.depth):
        return None, None
    own, line = view.own_game.line, win.line
    at = steps_in_common(own, line)
    if at == len(line):
        return None, _("Your line was the same.")
    if at == len(own):
        return None, _("Your line was the same, as far as it went.")
    return at, _(
        "Your line left it at move {number}: you played {own} in place of {other}.",
        number=sum(step.move.cost for step in line[:at]) + 1,
        own=move_label(own[at].move),
        other=move_label(line[at].move),
    )


def _step_to(view: RecapView, step: int) -> actions.ShowBestGame:
    return actions.ShowBestGame(view.challenge.id, view.best.id if view.best else None, step)


def _back_button(view: RecapView) -> Button:
    return Button(_("Recap"), actions.ShowRecap(view.challenge.id, in_place=True))


def recap_panel(view: RecapView) -> Panel:
    """It names no better move, so that the reader can look for one first."""
    challenge, chart = view.challenge, chart_of(view.challenge, view.tallies, view.own)
    panel = Panel(f"**{title_of(challenge)}** · {day_name(challenge.day, 'MMMMd')}")
    if view.tallies:
        add_picture(panel, chart)
    panel.text(_own_place(view))
    if found := mistaken_move(view):
        asked = partial(actions.ShowCommonMistake, challenge.id, found[0].game_id, found[0].number)
        puzzle = Button(_("As a puzzle"), asked(), Style.PRIMARY)
        panel.text(*_mistake_lines(view, *found))
        add_in_rows(panel, puzzle, Button(_("Show me"), asked(True)))
    else:
        panel.text(small(_why_no_mistake(view)))
    win = _model_win(view)
    at, parted = _parting(view, win)
    panel.text(_best_heading(view), parted).in_deck(deck_in(win.setup.variant, view.reader.deck))
    return add_in_rows(
        panel,
        Button(_("Step through"), _step_to(view, 0), Style.PRIMARY),
        Button(_("Where I left it"), _step_to(view, at)) if at else None,
        Button(_("Solution"), ShowSolution(challenge.id)),
    )


def mistake_panel(
    view: RecapView, mistake: CommonMistake, made: MoveMade, revealed: bool, said: str | None
) -> Panel:
    """Once revealed, it shows the better move and its reason. Until then, it asks for it."""
    then, better, title = made.before, from_codes(mistake.better), title_of(view.challenge)
    hint = hint_of(better[0]) if revealed else None
    scene = scene_of(then.position, hint=hint, title=title, deck=view.reader.deck)
    panel = Panel(f"**{title}**").scene(scene, view.reader.text_board)
    panel.text(*_mistake_lines(view, mistake, made))
    if revealed:
        reason = reason_for(then.play_all(better).line[then.depth :])
        panel.text(said, f"{_('Better: **{move}**.', move=move_label(better[0]))} {reason}")
        return panel.buttons(_back_button(view))
    which = view.challenge.id, mistake.game_id, mistake.number
    panel.text(said or _("Can you find a better move?"))
    guess = partial(actions.GuessBetter, *which)
    panel.menu(_("Try a move"), wording.move_options(then.position), guess, then.position)
    reveal = Button(_("Show me"), actions.ShowCommonMistake(*which, True), Style.PRIMARY)
    return panel.buttons(reveal, _back_button(view))


def best_game_panel(view: RecapView, step: int) -> Panel:
    win, to = _model_win(view), partial(_step_to, view)
    panel = win_step_panel(title_of(view.challenge), win, step, view.reader, to)
    at, parted = _parting(view, win)
    paid_for_undos = view.best and view.best.standing.value > win.score
    panel.text(
        parted if at == step else None,
        _best_heading(view),
        small(_("Moves that were taken back are left out.")) if paid_for_undos else None,
    )
    return panel.buttons(_back_button(view))
