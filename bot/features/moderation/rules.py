"""Voiding results and excluding members."""

import sqlalchemy as sa

from bot.features.daily import revising
from bot.features.moderation.queries import Source
from bot.features.race import ratings, rebuilding
from bot.features.race.tables import contests, entrants
from bot.games.events import ErasingPlayer
from bot.games.members import exclusions
from bot.games.model import Transaction
from bot.games.refusals import Refusal
from bot.locales import N_
from bot.storage.statements import insert_new, lock_key

_CONTESTS_REDRAWN = 25


class NoSuchResult(Refusal):
    sentence = N_("That result has been deleted, or belongs to ratings that have been closed.")


class AlreadyFresh(Refusal):
    sentence = N_("That table has only just begun, so there is nothing to close.")


def set_voided(
    tx: Transaction, guild_id: int, user_id: int, source: Source, source_id: int, voided: bool
) -> None:
    tx.lock(user_id)
    change = revising.set_voided if source is Source.DAILY else rebuilding.set_voided
    if not change(tx, guild_id, source_id, user_id, voided):
        raise NoSuchResult


def set_excluded(tx: Transaction, guild_id: int, user_id: int, excluded: bool) -> None:
    """Their results are kept, and go on being kept, so readmitting loses nothing."""
    tx.lock(user_id)
    lock_key(tx.db, guild_id)
    who = {"guild_id": guild_id, "user_id": user_id}
    if excluded:
        changed = insert_new(tx.db, exclusions, **who)
    else:
        changed = bool(tx.db.execute(exclusions.delete().filter_by(**who)).rowcount)
    if not changed:
        return
    revising.redo_posts_of(tx, guild_id, user_id)
    rated = sa.select(contests.c.id).join(entrants).where(entrants.c.user_id == user_id)
    rated = rated.where(contests.c.guild_id == guild_id, contests.c.rated_order.is_not(None))
    latest = tx.db.scalars(rated.order_by(contests.c.id.desc()).limit(_CONTESTS_REDRAWN)).all()
    rebuilding.rebuild(tx, guild_id, latest)


def start_afresh(tx: Transaction, guild_id: int, source: Source) -> None:
    start = revising.start_afresh if source is Source.DAILY else ratings.start_afresh
    if not start(tx, guild_id):
        raise AlreadyFresh


def keep_excluded(tx: Transaction, event: ErasingPlayer) -> None:
    """Their entries are about to lose their id, and would then count against opponents again."""
    servers = sa.select(exclusions.c.guild_id).filter_by(user_id=event.user_id)
    there = entrants.c.contest_id.in_(
        sa.select(contests.c.id).where(contests.c.guild_id.in_(servers))
    )
    tx.db.execute(
        entrants.update().filter_by(user_id=event.user_id).where(there).values(voided=True)
    )
