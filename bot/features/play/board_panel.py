"""The player's board. Down to Undo it keeps one shape all game; whatever varies comes below.

At its fullest it has the 40 components that Discord allows: two for the title and the picture,
15 for ten columns, five for the tools, one of text, six for three menus, and 11 for the rest.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from discord import ButtonStyle

from bot.chat.layout import Button, Panel
from bot.engine.moves import HOME, Move
from bot.features.play import actions, controls, wording
from bot.features.play.column_labels import COLUMNS_IN_A_ROW
from bot.games.values import ParState
from bot.games.views import GameView, GivenHint, Summary
from bot.locales import _
from bot.wording.moves import move_label

_FULL_ROW = 5
_SPARE_BUTTONS = 9  # in two rows
_ADDED_BUTTONS = 5  # which leaves room for Redo, a hint's button and a dead end's two
_ROWS_OF_ONE = 10
_LAST_BUTTONS = 20


@dataclass(frozen=True, slots=True)
class Addition:
    """What a feature puts on a board."""

    lines: Sequence[str] = ()  # the first comes straight under the controls
    buttons: Sequence[Button] = ()  # those for which a game in progress has no room go under More
    onward: Button | None = None  # takes the place of New game, once the game is over
    result: str | None = None  # takes the place of the usual line about how it ended
    last_rows: Sequence[Button] = ()  # long labels, one to a row once the game is over
    lead: Sequence[str] = ()  # over the controls, so it must keep its height all game
    marked: Move | None = None  # gets an arrow and a green button, as a hint's move does


def board_panel(view: GameView, additions: Sequence[Addition], note: str | None = None) -> Panel:
    game = view.summary
    if not game.playing:
        return _ended(view, additions, note)
    offer = controls.on_offer(view.position)
    hinted = view.hint.move if view.hint else None
    marked = next(filter(None, (one.marked for one in additions)), hinted)
    panel = Panel(wording.title_line(game))
    panel.scene(wording.scene(view, marked=marked), view.reader.text_board)
    lead = [line for addition in additions for line in addition.lead]
    panel.text(*lead)
    panel.buttons(*controls.column_buttons(view, offer, marked), in_a_row=COLUMNS_IN_A_ROW)
    panel.buttons(*controls.tools(view), in_a_row=_FULL_ROW)
    words = (
        *(line for addition in additions for line in addition.lines[:1]),
        *_state_lines(view, offer.moves),
        note or _last_action(view, additions),
        *(line for addition in additions for line in addition.lines[1:]),
        wording.standing(game, wording.slips_left(game)),
    )
    spare = _spare_buttons(view, offer.moves, marked, additions)
    if lead:  # which may name a spare button, and has taken the room that the words would
        panel.buttons(*spare, in_a_row=_FULL_ROW).hold_still().text(*words)
    else:
        panel.text(*words).hold_still().buttons(*spare, in_a_row=_FULL_ROW)
    pick = partial(actions.PickMove, game.id, game.revision)
    return panel.menu(_("Every move, and digs"), offer.menu, pick)


def _ended(view: GameView, additions: Sequence[Addition], note: str | None) -> Panel:
    game = view.summary
    panel = Panel(wording.heading(game)).scene(wording.scene(view), view.reader.text_board)
    onward = next(filter(None, (one.onward for one in additions)), new_game_button(game))
    result = next(filter(None, (one.result for one in additions)), wording.result_line(game))
    panel.text(note, result, *(line for one in additions for line in one.lines))
    added = (button for one in additions for button in one.buttons)
    panel.buttons(*added, onward, controls.rules_button(game.variant))
    rows = [row for one in additions for row in one.last_rows][:_LAST_BUTTONS]
    return panel.buttons(*rows, in_a_row=1 if len(rows) <= _ROWS_OF_ONE else _FULL_ROW)


def _added(additions: Sequence[Addition]) -> list[Button]:
    return [button for one in additions for button in (*one.buttons, *one.last_rows)]


def crowded_out(additions: Sequence[Addition]) -> list[Button]:
    return _added(additions)[_ADDED_BUTTONS:]


def _spare_buttons(
    view: GameView, moves: list[Move], marked: Move | None, additions: Sequence[Addition]
) -> list[Button]:
    """Cells' moves give way, since the menu has them too."""
    first = [one for one in (controls.redo_button(view), controls.hint_button(view)) if one]
    added = _added(additions)[:_ADDED_BUTTONS]
    own = controls.cell_buttons(view, moves, marked) if moves else controls.ways_out(view)
    return [*first, *list(own)[: _SPARE_BUTTONS - len(first) - len(added)], *added]


def _last_action(view: GameView, additions: Sequence[Addition]) -> str | None:
    if view.hint and view.hint.card:
        return None  # the hint needs the room
    if view.last_action:
        return wording.recount_action(view.last_action)
    instructed = any(addition.lines for addition in additions)
    return None if instructed else _("Tap a card's button to move it.")


def _state_lines(view: GameView, moves: list[Move]) -> Iterator[str]:
    game, beak = view.summary, view.position.beak
    if game.par.state is ParState.UNWINNABLE and not game.goal:
        yield _("⚠️ **This deal cannot be won.** Play it if you like: it stays out of your records.")
    elif view.hint:
        yield from _hint_lines(view.hint)
    elif beak and Move(beak, HOME) in moves and not game.goal:
        yield _("🐧 The beak, {card}, is free: send it home to start its foundation.", card=beak)
    if not moves and game.allows_undo:
        yield _("**No legal move is left.** Undo, or restart the deal.")
    elif not moves:
        yield _("**No legal move is left.**")


def _hint_lines(hint: GivenHint) -> Iterator[str]:
    if hint.needed is None:
        yield _("⚠️ **This position can no longer be won.**")
    elif hint.move:
        yield _("💡 Play **{move}**. {reason}", move=move_label(hint.move), reason=hint.reason)
    else:
        yield f"💡 {wording.still_winnable(hint.needed, hint.proved)}"
        if hint.card:
            yield _("Move **{card}**. Hint again says where.", card=hint.card)


def new_game_button(after: Summary) -> Button:
    level = after.difficulty if after.difficulty_asked else None
    action = actions.DealNew(after.variant.id, after.private, None, after.cells, level)
    return Button(_("New game"), action, ButtonStyle.success)


def return_button(game: Summary) -> Button:
    return Button(_("Back to {title}", title=game.title), actions.Reopen(game.id))
