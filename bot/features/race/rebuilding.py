"""Recalculating a server's ratings from its results, after a void or an exclusion.

No transaction may grow with a server's history, so results are replayed in batches, and the old
ratings stand until the last. The revised contests hold a token until then: it outlasts a kill,
and a new one makes a rebuild that is under way begin again.
"""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field, replace
from itertools import groupby
from secrets import randbits

import sqlalchemy as sa

from bot.features.race import queries, ratings
from bot.features.race.tables import ContestChanged, contests, entrants
from bot.features.race.tables import ratings as ratings_table
from bot.games.members import excluded_from
from bot.games.model import Transaction
from bot.games.store import Store
from bot.storage.database import Connection
from bot.storage.shards import Shards
from bot.storage.statements import lock_key

BATCH = 50  # contests
BATCH_ENTRIES = 2000  # the contest that brings a batch to so many is its last


@dataclass(frozen=True, slots=True)
class RebuildUnfinished:
    """The event, and how far the rebuild has come."""

    guild_id: int
    token: int | None = None
    replayed: int = 0  # the last `rated_order`
    skills: Mapping[int, ratings.Skill] = field(default_factory=dict)


def set_voided(tx: Transaction, guild_id: int, contest_id: int, user_id: int, voided: bool) -> bool:
    """Void or restore one member's result. False if this server has no such result."""
    lock_key(tx.db, guild_id)
    contest, one = queries.find(tx.db, contest_id), queries.entrant(tx.db, contest_id, user_id)
    if not contest or not one or contest.guild_id != guild_id or not contest.rated_order:
        return False
    queries.update_entrant(tx.db, one, voided=voided)
    rebuild(tx, guild_id, [contest_id])
    return True


def rebuild(tx: Transaction, guild_id: int, revised: Collection[int] = ()) -> None:
    """Begin from the first result. With no revised contest, only if a rebuild is under way."""
    lock_key(tx.db, guild_id)
    marked = contests.update().where(queries.AWAITS_REBUILD | contests.c.id.in_(revised))
    tx.db.execute(marked.filter_by(guild_id=guild_id).values(rebuild_token=randbits(62) + 1))
    if unfinished := replay_batch(tx, RebuildUnfinished(guild_id)):
        tx.publish(unfinished)


def replay_batch(tx: Transaction, progress: RebuildUnfinished) -> RebuildUnfinished | None:
    db, guild_id = tx.db, progress.guild_id
    lock_key(db, guild_id)
    if not (token := queries.rebuild_token(db, guild_id)):
        return None
    if token != progress.token:
        progress = RebuildUnfinished(guild_id, token)
    here, order = contests.c.guild_id == guild_id, contests.c.rated_order
    end = progress.replayed + BATCH
    entered = sa.select(order).join(entrants).where(here, order > progress.replayed, order <= end)
    end = db.scalar(entered.order_by(order).offset(BATCH_ENTRIES - 1).limit(1)) or end
    batch = queries.ENTRIES.where(here, order > progress.replayed, order <= end)
    skills, excluded = dict(progress.skills), excluded_from(db, guild_id)
    rows, changed = queries.entries(db, batch.order_by(order, entrants.c.seat)), []
    for contest, entries in groupby(rows, key=lambda row: row[0]):
        changed += ratings.apply(contest, [one for _, one in entries], excluded, skills)
    queries.save_rated(db, changed)
    if queries.last_rated_order(db, guild_id) > end:
        return replace(progress, replayed=end, skills=skills)
    db.execute(ratings_table.delete().filter_by(guild_id=guild_id))
    ratings.save(db, guild_id, skills)
    done = contests.update().where(here, queries.AWAITS_REBUILD).values(rebuild_token=None)
    for contest_id in db.scalars(done.returning(contests.c.id)).all():
        tx.publish(ContestChanged(contest_id))
    return None


def _unfinished_server(db: Connection, shards: Shards) -> int | None:
    mine = queries.AWAITS_REBUILD, shards.hold(contests.c.guild_id)
    return db.scalars(sa.select(contests.c.guild_id).where(*mine)).first()


async def finish_rebuilds(store: Store, shards: Shards, is_closing: Callable[[], bool]) -> None:
    while guild_id := await store.database.read(_unfinished_server, shards):
        progress: RebuildUnfinished | None = RebuildUnfinished(guild_id)
        while progress:
            if is_closing():
                return
            progress = await store.write(replay_batch, progress)
