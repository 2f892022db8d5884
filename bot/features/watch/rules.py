"""Who may watch a game, where it is shown, and what spectators suggest."""

from dataclasses import replace
from datetime import datetime, timedelta

from bot.chat.places import Place, RemoveMessage
from bot.engine import rules
from bot.engine.moves import Move
from bot.features.play.board_messages import RefreshBoard
from bot.features.watch import queries
from bot.features.watch.queries import LiveBoard
from bot.games.addressing import Turn, addressed
from bot.games.events import ErasingPlayer, GameAmended, TurnTaken
from bot.games.model import SavedGame, Snapshot, Transaction
from bot.games.outbox import Job, owe
from bot.games.refusals import GameOver, Refusal
from bot.games.values import Audience
from bot.locales import N_
from bot.storage.statements import lock_key

BOARDS_PER_GAME = 25
BOARDS_PER_CHANNEL = 5
IDLE = timedelta(minutes=30)
_LISTED_FOR = timedelta(days=1)


class RefreshLiveBoard(Job, name="refresh live board"):
    interval = 1
    game_id: int
    channel_id: int


class AlreadyShared(Refusal):
    sentence = N_("A table is already open to everyone in its channel.")


class WatchingOff(Refusal):
    sentence = N_("You have turned watching off. Turn it on in /settings to share a game.")


class OpponentStillPlaying(Refusal):
    sentence = N_("You can't share this game while an opponent could still use what they saw.")


class GameFull(Refusal):
    limit: int
    sentence = N_("That game is already on {limit} live boards, the limit.")


class ChannelFull(Refusal):
    limit: int
    sentence = N_("This channel has {limit} live boards, the limit.")


class OwnGame(Refusal):
    sentence = N_("This is your own game: play your move on your board, or with /move.")


class NoLongerShown(Refusal):
    sentence = N_("That game is no longer being shown.")


class NoSuggestions(Refusal):
    sentence = N_("That game takes no suggestions while its deal is a secret.")


class Lapsed(Refusal):
    sentence = N_("The player has moved on, so that suggestion has lapsed.")


def watchable(
    view: Snapshot, guild_id: int, channel_id: int, user_id: int | None = None
) -> list[SavedGame]:
    """The games that this channel may watch, and the server's tables, latest move first."""
    found = queries.seen_in(view.db, guild_id, channel_id, user_id or view.now - _LISTED_FOR)
    return [
        saved for saved in map(view.find, found) if saved and (saved.on_show or saved.mode.shared)
    ]


def is_public_in(saved: SavedGame, guild_id: int) -> bool:
    return saved.on_show and not saved.private and saved.guild_id == guild_id


def share(tx: Transaction, turn: Turn) -> SavedGame:
    tx.lock(turn.user_id)
    saved = addressed(tx, turn)
    if not saved.playing:
        raise GameOver(saved)
    if saved.mode.shared:
        raise AlreadyShared
    if not saved.preferences.watchable:
        raise WatchingOff
    if not saved.mode.may_be_watched:
        raise OpponentStillPlaying
    return tx.save(saved, saved._replace(audience=Audience.SHARED))


def stop_showing(tx: Transaction, turn: Turn) -> SavedGame:
    tx.lock(turn.user_id)
    saved = addressed(tx, turn)
    return tx.save(saved, saved._replace(audience=Audience.NOBODY, peekable=False))


def let_finishers_look(tx: Transaction, turn: Turn, allowed: bool) -> SavedGame:
    tx.lock(turn.user_id)
    saved = addressed(tx, turn)
    return tx.save(saved, saved._replace(peekable=allowed))


def _check_room(view: Snapshot, saved: SavedGame, channel_id: int) -> None:
    channels = [board.channel_id for board in queries.boards_of_game(view.db, saved.id)]
    if channel_id in channels:
        return
    if len(channels) >= BOARDS_PER_GAME:
        raise GameFull(BOARDS_PER_GAME)
    if queries.boards_in_channel(view.db, channel_id) >= BOARDS_PER_CHANNEL:
        raise ChannelFull(BOARDS_PER_CHANNEL)


def open_board(tx: Transaction, saved: SavedGame, guild_id: int, channel_id: int) -> LiveBoard:
    """This channel's one board for the game, which is then posted or refreshed."""
    tx.lock(saved.player_id)
    lock_key(tx.db, channel_id)
    if not tx.load(saved.id).on_show:
        raise NoLongerShown
    _check_room(tx, saved, channel_id)
    old = queries.board_in(tx.db, saved.id, channel_id)
    board = LiveBoard(saved.id, channel_id, guild_id, old.message_id if old else None, tx.now)
    queries.save_board(tx.db, board)
    owe(tx, RefreshLiveBoard(saved.id, channel_id))
    return board


def _locked(tx: Transaction, seen: LiveBoard) -> LiveBoard | None:
    """The board as it is now, which then cannot change."""
    if saved := tx.find(seen.game_id):
        tx.lock(saved.player_id)
    return queries.board_in(tx.db, seen.game_id, seen.channel_id)


def record_message(tx: Transaction, seen: LiveBoard, message_id: int | None) -> bool:
    """False if the board has closed, or has been given another message meanwhile."""
    board = _locked(tx, seen)
    if not board or board.message_id not in (seen.message_id, message_id):
        return False
    queries.save_board(tx.db, replace(board, message_id=message_id))
    owe(tx, RefreshBoard(board.game_id))  # which says where it is shown
    return True


def close_board(tx: Transaction, seen: LiveBoard, *, remove: bool = False) -> None:
    """Sharing ends with the last live board, as does whatever was suggested there.

    `remove` is for one that could not be edited, and so would go on looking live.
    """
    board = _locked(tx, seen)
    if not board or board.opened_at != seen.opened_at:  # it has been opened again
        return
    if seen.message_id not in (None, board.message_id):  # or posted afresh
        return
    queries.drop_board(tx.db, board)
    if remove and board.message_id:
        owe(tx, RemoveMessage(Place(board.channel_id, board.message_id)))
    if not (saved := tx.load(seen.game_id)).playing:
        return
    if not queries.boards_of_game(tx.db, saved.id):
        queries.drop_votes(tx.db, saved.id)
        if saved.audience is Audience.SHARED:
            tx.save(saved, saved._replace(audience=Audience.DEFAULT, peekable=False))
    owe(tx, RefreshBoard(saved.id))


def is_idle(board: LiveBoard, last_move_at: datetime, now: datetime) -> bool:
    return now - max(last_move_at, board.opened_at) >= IDLE


def shown_in(view: Snapshot, saved: SavedGame) -> list[int]:
    """The channels with a live board of the game."""
    boards = queries.boards_of_game(view.db, saved.id) if saved.on_show else []
    return sorted(board.channel_id for board in boards)


def open_to_suggestions(view: Snapshot, turn: Turn) -> SavedGame:
    saved = view.load(turn.game_id or 0)
    if saved.player_id == turn.user_id:
        raise OwnGame
    if not saved.playing or turn.channel_id not in shown_in(view, saved):
        raise NoLongerShown
    if saved.mode.sealed:
        raise NoSuggestions
    if turn.revision not in (None, saved.revision):
        raise Lapsed
    return saved


def suggest(tx: Transaction, turn: Turn, move: Move) -> SavedGame:
    tx.lock(turn.user_id)
    saved = open_to_suggestions(tx, turn)
    rules.play(saved.game.position, move)
    queries.vote(tx.db, saved, turn.user_id, move)
    owe(tx, RefreshBoard(saved.id))
    return saved


def after_change(tx: Transaction, event: TurnTaken | GameAmended) -> None:
    """All that a change means to spectators. Most games have none, and cost one query."""
    if not (boards := queries.boards_of_game(tx.db, event.saved.id)):
        return
    if isinstance(event, TurnTaken):
        _mark_helped(tx, event)
    if event.ended or not event.saved.on_show:
        queries.drop_votes(tx.db, event.saved.id)
    for board in boards:
        owe(tx, RefreshLiveBoard(board.game_id, board.channel_id))


def _mark_helped(tx: Transaction, event: TurnTaken) -> None:
    """Playing a suggested move is help, by whichever button or words, and into whichever cell."""
    before, after = event.before, event.saved
    played = after.game.moves_made - before.game.moves_made
    if not played or after.helped or not before.on_show:
        return
    suggested = {move.text for move, votes in queries.votes(tx.db, before)}
    if suggested and after.game.line[-played].move.text in suggested:
        tx.save(after, after._replace(helped=True))


def remove_erased_boards(tx: Transaction, event: ErasingPlayer) -> None:
    for place in queries.messages_of_player(tx.db, event.user_id):
        owe(tx, RemoveMessage(place))
    for game_id in queries.games_voted_on(tx.db, event.user_id):
        owe(tx, RefreshBoard(game_id))
