"""Which game an action is for: the one that the member is looking at. In doubt, they are asked."""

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
_IN_FLIGHT = timedelta(seconds=15)  # so long after a table is won, a move may still be meant for it

Row = sa.Row[Any]
MakesSense = Callable[[SavedGame], bool]  # whether what was said could be meant for this game


class WhichGame(Refusal):
    games: list[SavedGame]
    sentence = N_("Which game is that for?")


class GameIsPrivate(Refusal):
    sentence = N_("Your game is private, so I can't show it here. Use a command, such as /move.")


@dataclass(frozen=True, slots=True)
class Turn:
    """Who wants to act, and where. A button names its game; a command or a text does not."""

    user_id: int
    channel_id: int
    game_id: int | None = None
    revision: int | None = None
    in_public: bool = False  # the whole channel will see the answer
    overheard: bool = False  # channel chat, which counts only for a game shown there


def addressed(
    view: Snapshot, turn: Turn, makes_sense: MakesSense = lambda saved: True
) -> SavedGame:
    """The game that a turn is for, if this person may play it."""
    if turn.game_id is not None:
        saved = view.load(turn.game_id)
        if saved.player_id != turn.user_id and not saved.mode.shared:
            raise NotYourGame
        return saved
    meant = [view.load(row.id) for row in _meant(view, turn)]
    if not any(map(makes_sense, meant)):
        raise NoGame
    if turn.in_public and any(saved.private for saved in meant):
        raise GameIsPrivate
    if len(meant) > 1:
        raise WhichGame(meant)
    return meant[0]


def looked_back_on(view: Snapshot, turn: Turn) -> SavedGame:
    """The same, for a review or a replay, which may also be of a table that has ended here."""
    if turn.game_id is None:
        rows = queries.within_reach(view.db, turn.user_id, turn.channel_id)
        here = [row for row in rows if row.channel_id == turn.channel_id]
        if here and (lowest := _lowest(here)).is_current:
            return view.load(lowest.id)
    return addressed(view, turn)


def _meant(view: Snapshot, turn: Turn) -> list[Row]:
    """One game, if the board lowest in this channel is also the game that they last touched."""
    rows = [
        row for row in _candidates(view, turn) if row.is_current or row.status is Status.PLAYING
    ]
    here = [row for row in rows if _is_shown_here(view, turn, row)]
    if turn.overheard and not any(row.status is Status.PLAYING for row in here):
        return []
    if here and (lowest := _lowest(here)).is_current:
        return [lowest]
    if playing_here := [row for row in here if row.status is Status.PLAYING]:
        return playing_here
    return [row for row in rows if row.is_current] or rows


def _candidates(view: Snapshot, turn: Turn) -> list[Row]:
    """A table counts only in its own channel, and only while it is open."""
    own: dict[str, list[Row]] = {}
    tables = []
    for row in queries.within_reach(view.db, turn.user_id, turn.channel_id):
        mode = view.modes[row.kind]
        if not mode.shared:
            if row.is_current or len(own.get(row.kind, ())) < mode.listed:
                own.setdefault(row.kind, []).append(row)
        elif row.channel_id == turn.channel_id:
            just_won = row.status is Status.WON and view.now - row.updated_at < _IN_FLIGHT
            tables += [row] if row.status is Status.PLAYING or just_won else []
    return [*tables, *(row for rows in own.values() for row in rows)]


def _is_shown_here(view: Snapshot, turn: Turn, row: Row) -> bool:
    faded = row.private and not row.is_current and view.now - row.updated_at > _PRIVATE_BOARD_LIFE
    return bool(row.channel_id == turn.channel_id and not faded)


def _lowest(rows: list[Row]) -> Row:
    return max(rows, key=lambda row: row.message_id or 0)


def reopen(tx: Transaction, turn: Turn) -> SavedGame:
    """Make a game the one that the member last touched."""
    tx.lock(turn.user_id)
    saved = addressed(tx, turn)
    queries.make_current(tx.db, turn.user_id, saved.id)
    return saved
