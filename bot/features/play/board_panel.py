"""The player's board, which at its fullest stays within the 40 components that Discord allows."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from discord import ButtonStyle

from bot.chat.actions import Nothing
from bot.chat.layout import Button, Panel
from bot.engine.moves import HOME, Move
from bot.engine.options import best_of, legal_moves
from bot.features.play import actions, wording
from bot.games.values import ParState
from bot.games.views import GameView, GivenHint, Summary
from bot.locales import _
from bot.wording.moves import move_label

_TAPS_IN_A_ROW = 5  # a phone wraps five as three and two, where three could leave one alone
_EXTRA_BUTTONS = 4


@dataclass(frozen=True, slots=True)
class Addition:
    """What a feature puts on a board."""

    lines: Sequence[str] = ()
    buttons: Sequence[Button] = ()
    onward: Button | None = None  # takes the place of New game, once the game is over
    result: str | None = None  # takes the place of the usual line about how it ended
    last_rows: Sequence[Button] = ()  # long labels, one to a row


def board_panel(view: GameView, additions: Sequence[Addition], note: str | None = None) -> Panel:
    game = view.summary
    panel = Panel(wording.heading(game)).scene(wording.scene(view), view.reader.text_board)
    added_lines = [line for addition in additions for line in addition.lines]
    added = [button for addition in additions for button in addition.buttons]
    if not game.playing:
        onward = next(filter(None, (one.onward for one in additions)), new_game_button(game))
        result = next(filter(None, (one.result for one in additions)), wording.result_line(game))
        panel.text(note, result, *added_lines).buttons(*added, onward)
        return panel.buttons(*(row for one in additions for row in one.last_rows), in_a_row=1)

    moves, at = legal_moves(view.position), (game.id, game.revision)
    panel.text(note or wording.recount(view.recent[:1]), *_state_lines(view, moves), *added_lines)
    undo = Button(_("Undo"), actions.Undo(*at), disabled=not view.recent)
    hint = Button(_hint_label(view.hint), actions.AskHint(*at))
    taps = list(_taps(view, moves))
    extras = [*_hint_buttons(view, taps), *added]
    if view.can_redo:
        extras.append(Button(_("Redo"), actions.Redo(*at)))
    if not moves:
        restart = Button(_("Restart"), actions.Restart(*at), disabled=not view.recent)
        panel.buttons(undo, restart, hint)
        return panel.buttons(*extras, Button(_("Resign"), actions.Resign(*at)))
    if game.shared:
        extras.append(Button(_("Close table"), actions.Resign(*at)))
    panel.buttons(*taps, in_a_row=_TAPS_IN_A_ROW)
    options = wording.move_options(view.position)
    panel.menu(_("Every legal move"), options, partial(actions.PickMove, *at))
    panel.buttons(undo, hint, Button(_("Type"), actions.OpenMoveBox(*at)))
    return panel.buttons(*extras[:_EXTRA_BUTTONS], in_a_row=_EXTRA_BUTTONS)


def _taps(view: GameView, moves: list[Move]) -> Iterator[Button]:
    """Each column's most natural move, then each cell card's."""
    position = view.position
    for number, cards in enumerate(position.columns, 1):
        if best := best_of(position, [move for move in moves if move.card in cards]):
            yield _move_button(view, best[0])
        else:
            label = str(cards[-1]) if cards else _("{column}: empty", column=number)
            yield Button(label, Nothing(str(number)), disabled=True)
    for card in position.cells:
        if best := best_of(position, [move for move in moves if move.card == card]):
            yield _move_button(view, best[0])


def _move_button(view: GameView, move: Move) -> Button:
    hinted = view.hint and view.hint.move
    obvious = move == hinted if hinted else move.to == HOME
    # Never grey: phones draw ♣ and ♠ as dark emoji, which vanish on it.
    style = ButtonStyle.success if obvious else ButtonStyle.primary
    action = actions.PlayMoves(view.summary.id, view.summary.revision, move.code)
    return Button(move_label(move), action, style)


def _hint_label(hint: GivenHint | None) -> str:
    if not hint or hint.needed is None or hint.move:
        return _("Hint")
    return _("Where to?") if hint.card else _("Which card?")


def _hint_buttons(view: GameView, taps: list[Button]) -> Iterator[Button]:
    game, hint = view.summary, view.hint
    if hint and hint.move and (hinted := _move_button(view, hint.move)) not in taps:
        yield hinted
    if hint and hint.needed is None and game.par.state is not ParState.UNWINNABLE:
        back = actions.BackToWinnable(game.id, game.revision)
        yield Button(_("Back to winnable"), back, ButtonStyle.success)


def _state_lines(view: GameView, moves: list[Move]) -> Iterator[str]:
    beak = view.position.beak
    if view.summary.par.state is ParState.UNWINNABLE:
        yield _("⚠️ **This deal cannot be won.** Play it if you like: it stays out of your records.")
    elif view.hint:
        yield f"💡 {_hint_text(view.hint)}"
    elif beak and Move(beak, HOME) in moves:
        yield _("🐧 The beak, {card}, is free: send it home to start its foundation.", card=beak)
    if not moves:
        yield _("**No legal move is left.** Undo, or restart the deal.")


def _hint_text(hint: GivenHint) -> str:
    if hint.needed is None:
        return _("This position can no longer be won.")
    if hint.move:
        return _("Play **{move}**.", move=move_label(hint.move))
    if hint.card:
        return _("Move **{card}**.", card=hint.card)
    return wording.still_winnable(hint.needed, hint.proved)


def new_game_button(after: Summary) -> Button:
    level = after.difficulty if after.difficulty_asked else None
    action = actions.DealNew(after.variant.id, after.private, None, after.cells, level)
    return Button(_("New game"), action, ButtonStyle.success)


def return_button(game: Summary) -> Button:
    return Button(_("Back to {title}", title=game.title), actions.Reopen(game.id))
