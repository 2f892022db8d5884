"""The player's board, which keeps one height for the whole of a game.

A chat is anchored at its bottom, so a line or a row that came or went would move every button.
The board has a fixed number of each, and whatever has no room in them is under More.
"""

from collections.abc import Iterator, Sequence
from functools import partial

from bot.chat.fitting import add_in_rows, fill_row, in_lines
from bot.chat.layout import MENU_OPTIONS, Panel
from bot.engine.moves import HOME, Move
from bot.features.play import actions, controls, wording
from bot.games.actions import Button, Style
from bot.games.additions import Addition
from bot.games.values import ParState, Status
from bot.games.views import GameView, Summary
from bot.locales import _
from bot.wording.moves import move_label
from bot.wording.scenes import deck_in

_COLUMNS_IN_A_ROW = 2
_LINES = 4  # enough for a hint and its reason, in any language
_FULL_ROW = 5
_NEED = Style.SUCCESS, Style.PRIMARY, Style.PLAIN, Style.DANGER
_ROWS_OF_ONE = 10
_LAST_BUTTONS = 20


def board_panel(view: GameView, additions: Sequence[Addition], note: str | None = None) -> Panel:
    game = view.summary
    if not game.playing:
        return _ended(view, additions, note)
    offer = controls.on_offer(view.position)
    hinted = view.hint.move if view.hint else None
    marked = next(filter(None, (one.marked for one in additions)), hinted)
    panel = Panel(wording.title_line(game))
    panel.scene(wording.scene(view, marked=marked), view.reader.text_board)
    panel.text(*(line for addition in additions for line in addition.lead))
    for row in _rows(view, offer, marked, additions):
        panel.buttons(*row, in_a_row=_FULL_ROW)
    prompt = _("Every move, and digs") if offer.moves else _("No legal move")
    if len(offer.menu) > MENU_OPTIONS:
        prompt = _("Moves (the rest: More)")
    pick = partial(actions.PickMove, game.id, game.revision)
    panel.menu(prompt, offer.menu[:MENU_OPTIONS], pick)
    # Last, where unused lines pass for a margin.
    return panel.plain_text(in_lines(_LINES, _words(view, offer.moves, additions, note)))


def more_panel(view: GameView, additions: Sequence[Addition]) -> Panel:
    """The rules, the ways out, and all that may have had no room on the board."""
    game, offer = view.summary, controls.on_offer(view.position)
    panel = Panel(f"**{game.title}**", *_words(view, offer.moves, additions))
    panel.text(*(line for one in additions for line in one.details))
    panel.in_deck(deck_in(game.variant, view.reader.deck))
    add_in_rows(panel, controls.rules_button(game.variant), *controls.ways_out(view))
    added = (button for one in additions for button in one.buttons)
    add_in_rows(panel, controls.back_to_winnable(view), controls.redo_button(view), *added)
    if rest := offer.menu[MENU_OPTIONS:]:
        panel.menu(_("Pick a move"), rest, partial(actions.PickMove, game.id, game.revision))
    return panel


def _rows(
    view: GameView, offer: controls.OnOffer, marked: Move | None, additions: Sequence[Addition]
) -> list[list[Button]]:
    """What comes and goes stands beside Type, and cells' moves also beside an odd last column."""
    columns = list(controls.column_buttons(view, offer, marked))
    rows = [
        columns[at : at + _COLUMNS_IN_A_ROW] for at in range(0, len(columns), _COLUMNS_IN_A_ROW)
    ]
    cells = fill_row(rows[-1], controls.cell_buttons(view, offer.moves, marked))
    added = (button for one in additions for button in one.buttons)
    ways_out = () if offer.moves else controls.ways_out(view)
    spare = controls.back_to_winnable(view), *added, *cells, *ways_out
    by_need = sorted(filter(None, spare), key=lambda button: _NEED.index(button.style))
    redo, last = controls.redo_button(view), [controls.type_button(view)]
    if redo:
        by_need.insert(sum(button.style is Style.SUCCESS for button in by_need), redo)
    fill_row(last, by_need)
    return [*rows, last, list(controls.tools(view))]


def _words(
    view: GameView, moves: list[Move], additions: Sequence[Addition], note: str | None = None
) -> Iterator[str | None]:
    """The most pressing first."""
    yield from hint_lines(view)
    yield from (line for addition in additions for line in addition.lines[:1])
    yield from state_lines(view, moves)
    yield note or _last_action(view, additions)
    yield from (line for addition in additions for line in addition.lines[1:])
    yield wording.standing(view.summary, wording.slips_left(view.summary))


def _ended(view: GameView, additions: Sequence[Addition], note: str | None) -> Panel:
    game = view.summary
    panel = Panel(wording.heading(game)).scene(wording.scene(view), view.reader.text_board)
    onward = next(filter(None, (one.onward for one in additions)), new_game_button(game))
    result = next(filter(None, (one.result for one in additions)), wording.result_line(game))
    panel.text(note, result, *(line for one in additions for line in (*one.lines, *one.details)))
    added = (button for one in additions for button in one.buttons)
    rules = None if game.status is Status.WON else controls.rules_button(game.variant)
    add_in_rows(panel, *added, onward, rules)
    rows = [row for one in additions for row in one.last_rows][:_LAST_BUTTONS]
    return panel.buttons(*rows, in_a_row=1 if len(rows) <= _ROWS_OF_ONE else _FULL_ROW)


def _last_action(view: GameView, additions: Sequence[Addition]) -> str | None:
    if view.hint and view.hint.card:
        return None  # the hint needs the room
    if view.last_action:
        return wording.recount_action(view.last_action)
    instructed = any(addition.lines or addition.lead for addition in additions)
    return None if instructed else _("Tap a card's button to move it.")


def _is_hopeless(game: Summary) -> bool:
    return game.par.state is ParState.UNWINNABLE and not game.goal


def hint_lines(view: GameView) -> Iterator[str]:
    hint = view.hint
    if _is_hopeless(view.summary) and (hint or not view.recent):  # later, the standing says so
        yield _("⚠️ **This deal cannot be won.** Play it if you like: it stays out of your records.")
    elif hint and hint.needed is None:
        yield _("⚠️ **This position can no longer be won.**")
    elif hint and hint.move:
        yield _("💡 Play **{move}**. {reason}", move=move_label(hint.move), reason=hint.reason)
    elif hint and hint.needed is not None:
        if hint.card:
            yield "💡 " + _("Move **{card}**. Hint again says where.", card=hint.card)
        yield wording.still_winnable(hint.needed, hint.proved)


def state_lines(view: GameView, moves: list[Move]) -> Iterator[str]:
    game, beak = view.summary, view.position.beak
    if beak and Move(beak, HOME) in moves and not (game.goal or view.hint or _is_hopeless(game)):
        yield _("🐧 The beak, {card}, is free: send it home to start its foundation.", card=beak)
    if not moves and game.allows_undo:
        yield _("**No legal move is left.** Undo, or restart the deal.")
    elif not moves:
        yield _("**No legal move is left.**")


def new_game_button(after: Summary) -> Button:
    level = after.difficulty if after.difficulty_asked else None
    action = actions.DealNew(after.variant.id, after.private or None, None, after.cells, level)
    return Button(_("New game"), action, Style.SUCCESS)


def return_button(game: Summary) -> Button:
    return Button(_("Back to {title}", title=game.title), actions.Reopen(game.id))
