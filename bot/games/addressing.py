"""Which game an action is for."""

from dataclasses import dataclass

from bot.games import queries
from bot.games.model import SavedGame, Snapshot, Transaction
from bot.games.refusals import NoGame, NotYourGame


@dataclass(frozen=True, slots=True)
class Turn:
    """Who wants to act on which game. Text goes to the current game, at whatever revision."""

    user_id: int
    channel_id: int
    game_id: int | None = None
    revision: int | None = None
    overheard: bool = False  # channel chat, which counts only as a move in a game shown there


def _current(view: Snapshot, turn: Turn) -> SavedGame:
    """The game last opened or, failing one in progress, this channel's shared game."""
    saved = view.find(queries.current_id(view.db, turn.user_id) or 0)
    if saved and saved.mode.shared and saved.channel_id != turn.channel_id:
        saved = next(iter(view.in_progress(turn.user_id)), None)
    if not saved or not saved.playing:
        saved = view.find(queries.shared_in(view.db, turn.channel_id) or 0) or saved
    if not saved:
        raise NoGame
    return saved


def addressed(view: Snapshot, turn: Turn) -> SavedGame:
    """The game that a turn is for, if this person may play it."""
    if turn.game_id is None:
        saved = _current(view, turn)
        shown_here = saved.channel_id == turn.channel_id and not saved.private
        if turn.overheard and not (shown_here and saved.playing):
            raise NoGame
        return saved
    saved = view.load(turn.game_id)
    if saved.player_id != turn.user_id and not saved.mode.shared:
        raise NotYourGame
    return saved


def reopen(tx: Transaction, turn: Turn) -> SavedGame:
    """Make a game the one that typed moves go to."""
    tx.lock(turn.user_id)
    saved = addressed(tx, turn)
    queries.make_current(tx.db, turn.user_id, saved.id)
    return saved
