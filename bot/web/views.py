"""A game as its player's page shows it, or a spectator's. Words and buttons are the chat's own."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.chat.layout import mention
from bot.engine.cards import Suit
from bot.engine.options import legal_moves
from bot.features.play import board_panel, controls, wording
from bot.features.play.actions import AskHint, Resign
from bot.features.watch import panels as live
from bot.games.actions import Button, Style
from bot.games.additions import Addition
from bot.games.model import SavedGame
from bot.games.values import Preferences, Status
from bot.games.views import GameView, Summary, player_view, public_view
from bot.locales import _
from bot.web import piles
from bot.web.ahead import taps_ahead
from bot.web.reading import Seen
from bot.web.text import Json
from render.scene import Deck

_NO_CARDS: Json = {
    "deck": Deck.FOUR_COLOUR,
    "piles": [],
    "marked": None,
    "moved": [],
    "hint": None,
    "rule": "",
}
_TO_TYPE = "`"  # marks a command, which means nothing on the page
_STATES = {Status.PLAYING: "playing", Status.WON: "won"}


class View(NamedTuple):
    """With its words still in markup, and its buttons not yet signed."""

    board: Json
    lines: Sequence[str | None]
    buttons: Sequence[Button | None]
    details: Sequence[str | None] = ()
    more: Sequence[Button | None] = ()
    hint: Button | None = None
    has_undo: bool = False


def view_of(seen: Seen, note: str | None, ahead: int) -> View:
    if seen.spectator:
        return _watched(seen.saved, seen.spectator)
    view = player_view(seen.saved)
    if seen.saved.playing:
        return _playing(seen.saved, view, seen.additions, note, ahead)
    return _ended(view, seen.additions, note)


def _board(game: Summary, cards: Json, watching: bool = False) -> Json:
    undos = None if watching or not game.playing else wording.slips_left(game)
    status = [wording.status_line(game), *wording.marks(game), undos]
    return cards | {
        "game": game.id,
        "revision": game.revision,
        "title": game.title,
        "status": " · ".join(filter(None, status)),
        "state": _STATES.get(game.status, "over"),
        "watching": watching,
        "moves": [],
        "undo": None,
        "redo": None,
    }


def _playing(
    saved: SavedGame, view: GameView, additions: list[Addition], note: str | None, ahead: int
) -> View:
    game, moves = view.summary, legal_moves(view.position)
    marked = next(filter(None, (one.marked for one in additions)), None)
    board = _board(game, piles.board_of(wording.scene(view, marked=marked)))
    board["moves"] = piles.moves_in(view.position, moves)
    if ahead:
        board["ahead"] = taps_ahead(view.position, ahead)
    if game.allows_undo:
        board |= piles.undo_and_redo(saved.game)
    lines = [
        *board_panel.hint_lines(view),
        *(line for one in additions for line in one.lead),
        note,
        *(line for one in additions for line in one.lines if _TO_TYPE not in line),
        *board_panel.state_lines(view, moves),
    ]
    standing = wording.standing(game, wording.slips_left(game))
    details = [standing, *(line for one in additions for line in one.details)]
    added = [button for one in additions for button in one.buttons]
    ways_out = [*controls.ways_out(view)] or [Button(_("Give up"), Resign(game.id, game.revision))]
    pressing = [controls.back_to_winnable(view), *(b for b in added if b.style is not Style.PLAIN)]
    more = [*(b for b in added if b.style is Style.PLAIN), controls.rules_button(game.variant)]
    (more if moves else pressing).extend(ways_out)
    hint = Button(_("Hint"), AskHint(game.id, game.revision)) if game.allows_help else None
    return View(board, lines, pressing, details, more, hint, game.allows_undo)


def _ended(view: GameView, additions: list[Addition], note: str | None) -> View:
    game = view.summary
    onward = next(filter(None, (one.onward for one in additions)), None)
    result = next(filter(None, (one.result for one in additions)), wording.result_line(game))
    lines = [note, result, *(line for one in additions for line in (*one.lines, *one.details))]
    buttons = [onward or board_panel.new_game_button(game)]
    buttons += (button for one in additions for button in one.buttons)
    more = [
        *(row for one in additions for row in one.last_rows),
        controls.rules_button(game.variant),
    ]
    board = _board(game, piles.board_of(wording.scene(view)))
    return View(board, lines, buttons, [wording.standing(game)], more)


def _watched(saved: SavedGame, reader: Preferences) -> View:
    """No more than its live board shows."""
    view = public_view(saved)
    game = view if isinstance(view, Summary) else view.summary
    whose = _("You are watching {player}.", player=mention(game.player_id))
    lines = [whose, None if game.playing else live.ending(game)]
    if isinstance(view, Summary):
        counts = " · ".join(f"{suit.symbol} {game.home[suit]}" for suit in Suit)
        hidden = _("The cards stay hidden here, so as not to spoil them for others.")
        cards, lines = _NO_CARDS, [*lines, _("Cards home: {counts}", counts=counts), hidden]
    else:
        cards = piles.board_of(wording.scene(view._replace(reader=reader)))
    buttons = list(live.live_buttons(game, isinstance(view, Summary), saved.peekable))
    return View(_board(game, cards, watching=True), lines, buttons)
