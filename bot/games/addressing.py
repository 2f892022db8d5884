"""Which game an action is for: the one that the member is looking at. In doubt, they are asked."""

import math
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

import sqlalchemy as sa

from bot.games import queries
from bot.games.model import SavedGame, Snapshot, Transaction
from bot.games.refusals import NoGame, NotYourGame, Refusal
from bot.games.values import Status
from bot.locales import N_

_PRIVATE_BOARD_LIFE = timedelta(hours=1)  # a client drops private messages when it reloads
_UNNOTICED = timedelta(minutes=5)  # for so long, a newcomer may not know that a table has ended

Row = sa.Row[Any]
MakesSense = Callable[[SavedGame], bool]  # whether what was said could be meant for this game


class WhichGame(Refusal):
    games: list[SavedGame]
    sentence = N_("Which game is that for?")


class GameIsPrivate(Refusal):
    sentence = N_("Your game is private, so I can't show it here. Use a command, such as /move.")


class TableOrPrivate(WhichGame):
    """Only the table is offered, since the whole channel sees the question."""

    sentence = N_("Was that for the table? Your own game is private, so use /move for it.")


@dataclass(frozen=True, slots=True)
class Turn:
    """Who wants to act, and where. A button names its game; a command or a text does not."""

    user_id: int
    channel_id: int | None = None  # None outside chat
    game_id: int | None = None
    revision: int | None = None
    in_public: bool = False  # the whole channel will see the answer
    overheard: bool = False  # channel chat, which counts only for a game shown there
    agreed: bool = False  # to what it costs


def any_game(saved: SavedGame) -> bool:
    return True


def addressed(view: Snapshot, turn: Turn, makes_sense: MakesSense = any_game) -> SavedGame:
    """The game that a turn is for, if this person may play it."""
    if turn.game_id is not None:
        saved = view.load(turn.game_id)
        if saved.player_id != turn.user_id and not saved.mode.shared:
            raise NotYourGame
        return saved
    meant = [view.load(row.id) for row in _meant(view, turn)]
    kept_private = turn.in_public and any(saved.private for saved in meant)
    if kept_private and (table_id := queries.shared_in(view.db, turn.channel_id or 0)):
        table = view.load(table_id)
        if makes_sense(table):
            raise TableOrPrivate([table])
    if not any(map(makes_sense, meant)):
        raise NoGame
    if kept_private:
        raise GameIsPrivate
    if len(meant) > 1:
        raise WhichGame(meant)
    return meant[0]


def _meant(view: Snapshot, turn: Turn) -> list[Row]:
    """One game, if the board lowest in this channel is also the game that they last touched."""
    rows = _candidates(view, turn)
    here = [row for row in rows if _is_shown_here(view, turn, row)]
    if turn.overheard and not any(row.status is Status.PLAYING for row in here):
        return []
    if here and (lowest := max(here, key=_depth)).is_current:
        return [lowest]
    # A table's end must not send what was meant for it to another game.
    rivals = [row for row in here if row.status is Status.PLAYING or view.modes[row.kind].shared]
    current = [row for row in rows if row.is_current]
    if not rivals:
        return current or rows
    # A first board may have arrived though its sending failed, or was cut short.
    unrecorded = [row for row in current if row.status is Status.PLAYING and not row.channel_id]
    return rivals if turn.overheard else rivals + unrecorded


def _candidates(view: Snapshot, turn: Turn) -> list[Row]:
    """Of tables, only this channel's latest counts."""
    shared = [name for name, mode in view.modes.items() if mode.shared]
    rows, counts = [], Counter[str]()
    for row in queries.within_reach(view.db, turn.user_id, turn.channel_id or 0, shared):
        counts[row.kind] += 1
        if row.kind in shared:
            lately_open = row.status is Status.PLAYING or view.now - row.updated_at < _UNNOTICED
            counted = row.is_latest_here and (row.is_current or lately_open)
        else:
            counted = row.is_current or counts[row.kind] <= view.modes[row.kind].listed
        rows += [row] if counted else []
    return sorted(rows, key=lambda row: row.kind not in shared)


def _is_shown_here(view: Snapshot, turn: Turn, row: Row) -> bool:
    faded = row.private and not row.is_current and view.now - row.updated_at > _PRIVATE_BOARD_LIFE
    channels = row.channel_id, row.moving_to
    return bool(turn.channel_id and turn.channel_id in channels and not faded)


def _depth(row: Row) -> float:
    """How far down its channel a board is. A new table's is on its way to the bottom."""
    return row.message_id or (math.inf if row.status is Status.PLAYING else 0)


def reopen(tx: Transaction, turn: Turn) -> SavedGame:
    """Make a game the one that the member last touched."""
    tx.lock(turn.user_id)
    saved = addressed(tx, turn)
    queries.make_current(tx.db, turn.user_id, saved.id)
    return saved
