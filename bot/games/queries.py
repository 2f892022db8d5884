"""Queries on games and their players."""

from datetime import datetime
from functools import cache
from typing import Any

import sqlalchemy as sa

from bot.engine.game import Game, Setup
from bot.engine.variants import VARIANTS
from bot.games.model import Mode, NewGame, SavedGame
from bot.games.settings import COACH, DECK, TEXT_BOARD, WATCHABLE
from bot.games.tables import games, open_tables, players
from bot.games.values import HintPlan, HintStep, Par, Preferences, Status, from_codes, to_codes
from bot.storage.database import Connection
from bot.storage.statements import insert_new, put
from render.scene import Deck

Row = sa.Row[*tuple[Any, ...]]

_PREFERENCES = DECK, TEXT_BOARD, WATCHABLE, COACH
_BY_ID = (
    sa.select(games, players.c.current_game_id)
    .add_columns(*(setting.for_member(games.c.user_id) for setting in _PREFERENCES))
    .join_from(games, players, players.c.user_id == games.c.user_id)
    .where(games.c.id == sa.bindparam("game_id"))
)
_UPDATE = games.update().where(
    games.c.id == sa.bindparam("game_id"), games.c.revision == sa.bindparam("expected")
)
_REVISION = sa.select(games.c.revision).where(games.c.id == sa.bindparam("game_id"))
_CURRENT = sa.select(players.c.current_game_id).where(players.c.user_id == sa.bindparam("user_id"))
_LATEST_HERE = (
    sa.select(sa.func.max(games.c.id))
    .filter_by(channel_id=sa.bindparam("channel_id"))
    .where(games.c.kind.in_(sa.bindparam("kinds", expanding=True)))
    .correlate(None)
)
_WITHIN_REACH = (
    sa.select(
        *games.c["id", "kind", "status", "private", "channel_id", "message_id", "updated_at"],
        games.c.moving_to,
        (games.c.id == _CURRENT.scalar_subquery()).label("is_current"),
        (games.c.id == _LATEST_HERE.scalar_subquery()).label("is_latest_here"),
    )
    .where(
        games.c.id.in_(
            sa.union_all(
                _CURRENT,
                _LATEST_HERE,
                sa.select(games.c.id)
                .filter_by(user_id=sa.bindparam("user_id"), status=Status.PLAYING)
                .correlate(None),
            )
        )
    )
    .order_by(games.c.updated_at.desc(), games.c.id.desc())
)


@cache
def _by_id(tables: tuple[sa.Table, ...]) -> sa.Executable:
    return _BY_ID.add_columns(
        *(sa.exists().where(table.c.game_id == games.c.id).label(table.name) for table in tables)
    )


def row_of(db: Connection, game_id: int, look_in: tuple[sa.Table, ...]) -> Row | None:
    return db.execute(_by_id(look_in), {"game_id": game_id}).first()


def setup_in(row: Row) -> Setup:
    opening = from_codes(row.opening)
    return Setup(VARIANTS[row.variant], row.deal, row.cells, opening, row.free_slips, row.free_undo)


def _preferences_in(row: Row) -> Preferences:
    switches = (value == "on" for value in (row.text_board, row.watchable, row.coach))
    return Preferences(Deck(row.deck), *switches)


def saved_game_in(row: Row, mode: Mode, game: Game, look_in: tuple[sa.Table, ...]) -> SavedGame:
    return SavedGame(
        id=row.id,
        player_id=row.user_id,
        mode=mode,
        game=game,
        revision=row.revision,
        status=row.status,
        par=Par(row.par, row.par_state),
        difficulty=row.difficulty,
        difficulty_asked=row.difficulty_asked,
        hinted=row.hinted,
        helped=row.helped,
        plan=HintPlan(HintStep(row.hint_step), from_codes(row.plan), row.plan_proved),
        private=row.private,
        audience=row.audience,
        peekable=row.peekable,
        guild_id=row.guild_id,
        channel_id=row.channel_id,
        message_id=row.message_id,
        token=row.token,
        token_at=row.token_at,
        updated_at=row.updated_at,
        is_current=row.current_game_id == row.id,
        preferences=_preferences_in(row),
        rows_in=[table for table in look_in if getattr(row, table.name)],
    )


def _changeable(saved: SavedGame) -> dict[str, object]:
    return {
        "log": saved.game.log,
        "score": saved.game.score,
        "status": saved.status,
        "par": saved.par.moves,
        "par_state": saved.par.state,
        "difficulty": saved.difficulty,
        "hinted": saved.hinted,
        "helped": saved.helped,
        "hint_step": int(saved.plan.step),
        "plan": to_codes(saved.plan.line),
        "plan_proved": saved.plan.proved,
        "audience": saved.audience,
        "peekable": saved.peekable,
        "updated_at": saved.updated_at,
    }


def update(db: Connection, before: SavedGame, after: SavedGame) -> bool:
    """Write only what differs, and only if the game is still at the earlier revision."""
    was = _changeable(before)
    changes = {name: value for name, value in _changeable(after).items() if value != was[name]}
    at = {"game_id": before.id, "expected": before.revision, "revision": after.revision}
    return bool(db.execute(_UPDATE, changes | at).rowcount)


def create(db: Connection, new: NewGame, now: datetime) -> int:
    statement = games.insert().values(
        user_id=new.player_id,
        kind=new.mode.name,
        variant=new.setup.variant.id,
        deal=new.setup.deal,
        cells=new.setup.cells,
        opening=to_codes(new.setup.opening),
        par=new.par.moves,
        par_state=new.par.state,
        free_slips=0 if new.mode.free_undo else new.setup.free_slips,
        free_undo=new.mode.free_undo,
        difficulty=new.difficulty,
        difficulty_asked=new.difficulty is not None,
        private=new.private,
        channel_id=new.channel_id,
        updated_at=now,
    )
    game_id: int = db.execute(statement.returning(games.c.id)).scalar_one()
    return game_id


def revision(db: Connection, game_id: int) -> int | None:
    return db.scalars(_REVISION, {"game_id": game_id}).first()


def unfinished(db: Connection, user_id: int) -> list[Row]:
    """The id and mode of each of the player's games in progress, latest first."""
    query = sa.select(games.c.id, games.c.kind).order_by(games.c.updated_at.desc())
    return list(
        db.execute(query.where(games.c.user_id == user_id, games.c.status == Status.PLAYING))
    )


def within_reach(db: Connection, user_id: int, channel_id: int, kinds: list[str]) -> list[Row]:
    """Their games in progress, the one last touched, and this channel's latest of these kinds."""
    where = {"user_id": user_id, "channel_id": channel_id, "kinds": kinds}
    return list(db.execute(_WITHIN_REACH, where))


def current_game(db: Connection, user_id: int) -> int | None:
    return db.scalars(_CURRENT, {"user_id": user_id}).first()


def make_current(db: Connection, user_id: int, game_id: int) -> None:
    put(db, players, user_id=user_id, current_game_id=game_id)


def preferences(db: Connection, user_id: int) -> Preferences:
    member = sa.literal(user_id, sa.BigInteger)
    query = sa.select(*(setting.for_member(member) for setting in _PREFERENCES))
    return _preferences_in(db.execute(query).one())


def shared_in(db: Connection, channel_id: int) -> int | None:
    return db.scalars(sa.select(open_tables.c.game_id).filter_by(channel_id=channel_id)).first()


def claim_channel(db: Connection, channel_id: int, game_id: int) -> bool:
    return insert_new(db, open_tables, channel_id=channel_id, game_id=game_id)


def free_channel(db: Connection, game_id: int) -> None:
    db.execute(open_tables.delete().where(open_tables.c.game_id == game_id))
