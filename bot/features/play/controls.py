"""The buttons and the menu of a game in progress."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from discord import SelectOption

from bot.chat.layout import MENU_OPTIONS
from bot.engine.cards import Card
from bot.engine.moves import HOME, Move, Zone
from bot.engine.options import best_of, legal_moves
from bot.engine.position import Position
from bot.engine.variants import Variant
from bot.features.play import actions, wording
from bot.features.play.column_labels import cell_label, column_label
from bot.features.play.dig_menu import dig_options
from bot.games.actions import Button, Nothing, Style
from bot.games.values import ParState
from bot.games.views import GameView
from bot.locales import _, per_language


class OnOffer(NamedTuple):
    moves: list[Move]  # every legal one
    of_columns: list[Move | None]  # the most natural of each
    menu: list[SelectOption]  # every legal move, then as many digs as one menu has room for


@per_language(512)
def on_offer(position: Position) -> OnOffer:
    """Kept, since an undo, a hint and a par that arrives all show a position again."""
    moves = legal_moves(position)
    options = wording.move_options(position, moves)
    digs = dig_options(position, room=max(MENU_OPTIONS - len(options), 0))
    natural = [_most_natural(position, cards, moves) for cards in position.columns]
    return OnOffer(moves, natural, options + digs)


def _at(view: GameView) -> tuple[int, int]:
    return view.summary.id, view.summary.revision


def _is_lost(view: GameView) -> bool:
    """Whether a hint or the coach has said so, of a deal that could have been won."""
    hopeless = view.summary.par.state is ParState.UNWINNABLE
    return bool(view.hint and view.hint.needed is None and not hopeless)


def _move_button(view: GameView, label: str, move: Move, marked: Move | None) -> Button:
    style = Style.PLAIN if move.to.zone is Zone.CELL else Style.PRIMARY
    if move == marked if marked else move.to == HOME:
        style = Style.SUCCESS
    return Button(label, actions.PlayMoves(*_at(view), move.code), style)


def _most_natural(position: Position, cards: Sequence[Card], moves: list[Move]) -> Move | None:
    best = best_of(position, [move for move in moves if move.card in cards])
    return best[0] if best else None


def column_buttons(view: GameView, offer: OnOffer, marked: Move | None) -> Iterator[Button]:
    """One for every column, even if it has no move."""
    for slot, cards in enumerate(view.position.columns):
        if move := marked if marked and marked.card in cards else offer.of_columns[slot]:
            yield _move_button(view, column_label(slot, *move), move, marked)
        else:
            label = column_label(slot, cards[-1] if cards else None, None)
            yield Button(label, Nothing(str(slot + 1)), disabled=True)


def cell_buttons(view: GameView, moves: list[Move], marked: Move | None) -> Iterator[Button]:
    """A marked move comes first, so that it is sure of a place."""
    if marked and marked.card in view.position.cells:
        yield _move_button(view, cell_label(marked), marked, marked)
    for card in filter(None, view.position.cells):
        is_marked = marked and marked.card == card
        if not is_marked and (move := _most_natural(view.position, [card], moves)):
            yield _move_button(view, cell_label(move), move, marked)


def type_button(view: GameView) -> Button:
    return Button(_("Type"), actions.OpenMoveBox(*_at(view)))


def tools(view: GameView) -> Iterator[Button]:
    """Those that the mode has. Undo is disabled at the start, so that the others stay put."""
    game, hint, at = view.summary, view.hint, _at(view)
    if game.allows_undo:
        style = Style.SUCCESS if view.recent and _is_lost(view) else Style.PLAIN
        yield Button(_("Undo"), actions.Undo(*at), style, disabled=not view.recent)
    else:
        yield Button(_("Give up"), actions.Resign(*at))
    if game.allows_help:
        more_to_tell = hint and hint.needed is not None and not hint.move
        style = Style.PRIMARY if more_to_tell else Style.PLAIN
        yield Button(_("Hint"), actions.AskHint(*at), style)
    yield Button(_("More"), actions.ShowMore(game.id))


def rules_button(variant: Variant) -> Button:
    return Button(_("How to play"), actions.HowToPlay(variant.id))


def redo_button(view: GameView) -> Button | None:
    can_redo = view.summary.allows_undo and view.can_redo
    return Button(_("Redo"), actions.Redo(*_at(view))) if can_redo else None


def back_to_winnable(view: GameView) -> Button | None:
    if _is_lost(view) and view.summary.allows_undo and view.recent:
        back = actions.BackToWinnable(*_at(view))
        return Button(_("Back to winnable"), back, Style.SUCCESS)
    return None


def ways_out(view: GameView) -> Iterator[Button]:
    """Without undo there is only Give up, which is among the tools."""
    game = view.summary
    if game.allows_undo:
        yield Button(_("Restart"), actions.Restart(*_at(view)), disabled=not view.recent)
        label = _("Close table") if game.shared else _("Resign")
        yield Button(label, actions.Resign(*_at(view)), Style.DANGER)
