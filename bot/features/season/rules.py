"""Which roles a server offers, and who should hold the champion's."""

from dataclasses import asdict, dataclass
from datetime import date
from typing import NamedTuple

import sqlalchemy as sa

from bot.features.daily import podiums, servers
from bot.features.season.tables import Obstacle, Offer, Purpose, champions, offered_roles
from bot.games.events import ErasingPlayer
from bot.games.model import Transaction
from bot.storage.database import Connection
from bot.storage.shards import Shards
from bot.storage.statements import put


class Crown(NamedTuple):
    guild_id: int
    user_id: int
    role_id: int


@dataclass(frozen=True, slots=True)
class CrownsOrphaned:
    crowns: list[Crown]


@dataclass(frozen=True, slots=True)
class Handover:
    offer: Offer | None
    week: date | None
    take: list[Crown]
    give: list[Crown]


def offer_of(db: Connection, guild_id: int, purpose: Purpose) -> Offer | None:
    """Leave to take the ping role is for one role, and ends if another is pinged."""
    row = db.execute(offered_roles.select().filter_by(guild_id=guild_id, purpose=purpose)).first()
    if not row or (purpose is Purpose.PING and row.role_id != servers.get(db, guild_id).role_id):
        return None
    return Offer(*row)


def make_offer(db: Connection, offer: Offer) -> None:
    """A role has one purpose, or pinging the champion's could revive an old leave to take it."""
    db.execute(offered_roles.delete().filter_by(guild_id=offer.guild_id, role_id=offer.role_id))
    put(db, offered_roles, **asdict(offer))


def withdraw_offer(db: Connection, guild_id: int, purpose: Purpose) -> None:
    db.execute(offered_roles.delete().filter_by(guild_id=guild_id, purpose=purpose))


def note_problem(db: Connection, offer: Offer, problem: Obstacle | None, week: date | None) -> None:
    """Unless another role has been chosen meanwhile."""
    same = {"guild_id": offer.guild_id, "purpose": offer.purpose, "role_id": offer.role_id}
    db.execute(offered_roles.update().filter_by(**same).values(problem=problem, problem_week=week))


def servers_with_champions(db: Connection, shards: Shards) -> list[int]:
    offering = sa.select(offered_roles.c.guild_id).filter_by(purpose=Purpose.CHAMPION)
    holding = sa.select(champions.c.guild_id).where(shards.hold(champions.c.guild_id))
    return list(
        db.scalars(sa.union(offering.where(shards.hold(offered_roles.c.guild_id)), holding))
    )


def handover(db: Connection, guild_id: int) -> Handover:
    """What would leave the role with the last week's winners, and with nobody else."""
    offer, week = offer_of(db, guild_id, Purpose.CHAMPION), podiums.last_week(db, guild_id)
    wanted = set[Crown]()
    if offer and week:
        if offer.problem_week == week:
            return Handover(offer, week, [], [])
        winners = podiums.winners_of_week(db, guild_id, week)
        wanted = {Crown(guild_id, user_id, offer.role_id) for user_id in winners}
    rows = db.execute(champions.select().filter_by(guild_id=guild_id))
    held = {Crown(*row[:3]): row.given for row in rows}
    give = sorted(crown for crown in wanted if not held.get(crown))
    return Handover(offer, week, sorted(held.keys() - wanted), give)


def is_noted(db: Connection, crown: Crown) -> bool:
    return db.execute(champions.select().filter_by(**crown._asdict())).first() is not None


def note_crown(db: Connection, crown: Crown, given: bool) -> None:
    put(db, champions, **crown._asdict(), given=given)


def forget_crown(db: Connection, crown: Crown) -> None:
    db.execute(champions.delete().filter_by(**crown._asdict()))


def note_erasure(tx: Transaction, event: ErasingPlayer) -> None:
    """The roles that they chose wait for another admin, and those that they won are taken back."""
    tx.db.execute(offered_roles.update().filter_by(user_id=event.user_id).values(user_id=None))
    held = sa.select(*champions.c[Crown._fields]).filter_by(user_id=event.user_id)
    tx.publish(CrownsOrphaned([Crown(*row) for row in tx.db.execute(held)]))
