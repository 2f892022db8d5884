"""Which roles a server offers, and who should hold the champion's."""

from dataclasses import asdict, dataclass
from datetime import date
from typing import NamedTuple

import sqlalchemy as sa

from bot.features.daily import servers
from bot.features.daily.revising import StandingsRevised
from bot.features.daily_post.rules import PostSent
from bot.features.leaderboard import podiums
from bot.features.roles.tables import Obstacle, Offer, Purpose, champions, offered_roles
from bot.games.events import ErasingPlayer
from bot.games.model import Transaction
from bot.games.outbox import Job, owe
from bot.storage.database import Connection
from bot.storage.statements import put


class Holder(NamedTuple):
    guild_id: int
    user_id: int
    role_id: int


class PassChampionRole(Job, name="champion"):
    guild_id: int


class TakeRoleBack(Job, name="take role back"):
    """From a member of whom nothing else is stored."""

    holder: Holder


@dataclass(frozen=True, slots=True)
class Handover:
    offer: Offer | None
    week: date | None
    take: list[Holder]
    give: list[Holder]


def offer_of(db: Connection, guild_id: int, purpose: Purpose) -> Offer | None:
    """Leave to take the ping role is for one role, and ends if another is pinged."""
    row = db.execute(offered_roles.select().filter_by(guild_id=guild_id, purpose=purpose)).first()
    if not row or (purpose is Purpose.PING and row.role_id != servers.get(db, guild_id).role_id):
        return None
    return Offer(*row)


def make_offer(tx: Transaction, offer: Offer) -> None:
    """A role has one purpose, or pinging the champion's could revive an old leave to take it."""
    tx.db.execute(offered_roles.delete().filter_by(guild_id=offer.guild_id, role_id=offer.role_id))
    put(tx.db, offered_roles, **asdict(offer))
    owe(tx, PassChampionRole(offer.guild_id))


def withdraw_offer(tx: Transaction, guild_id: int, purpose: Purpose) -> None:
    tx.db.execute(offered_roles.delete().filter_by(guild_id=guild_id, purpose=purpose))
    owe(tx, PassChampionRole(guild_id))


def note_problem(db: Connection, offer: Offer, problem: Obstacle | None, week: date | None) -> None:
    """Unless another role has been chosen meanwhile."""
    same = {"guild_id": offer.guild_id, "purpose": offer.purpose, "role_id": offer.role_id}
    db.execute(offered_roles.update().filter_by(**same).values(problem=problem, problem_week=week))


def owe_handover(tx: Transaction, event: PostSent | StandingsRevised) -> None:
    held = sa.select(sa.exists().where(champions.c.guild_id == event.guild_id))
    if offer_of(tx.db, event.guild_id, Purpose.CHAMPION) or tx.db.scalar(held):
        owe(tx, PassChampionRole(event.guild_id))


def handover(db: Connection, guild_id: int) -> Handover:
    """What would leave the role with the last week's winners, and with nobody else."""
    offer, week = offer_of(db, guild_id, Purpose.CHAMPION), podiums.last_week(db, guild_id)
    wanted = set[Holder]()
    if offer and week:
        if offer.problem_week == week:
            return Handover(offer, week, [], [])
        winners = podiums.winners_of_week(db, guild_id, week)
        wanted = {Holder(guild_id, user_id, offer.role_id) for user_id in winners}
    rows = db.execute(champions.select().filter_by(guild_id=guild_id))
    held = {Holder(*row[:3]): row.given for row in rows}
    give = sorted(holder for holder in wanted if not held.get(holder))
    return Handover(offer, week, sorted(held.keys() - wanted), give)


def is_noted(db: Connection, holder: Holder) -> bool:
    return db.execute(champions.select().filter_by(**holder._asdict())).first() is not None


def note_holder(db: Connection, holder: Holder, given: bool) -> None:
    put(db, champions, **holder._asdict(), given=given)


def forget_holder(db: Connection, holder: Holder) -> None:
    db.execute(champions.delete().filter_by(**holder._asdict()))


def note_erasure(tx: Transaction, event: ErasingPlayer) -> None:
    """The roles that they chose wait for another admin, and those that they won are taken back."""
    tx.db.execute(offered_roles.update().filter_by(user_id=event.user_id).values(user_id=None))
    held = sa.select(*champions.c[Holder._fields]).filter_by(user_id=event.user_id)
    for row in tx.db.execute(held).all():
        owe(tx, TakeRoleBack(Holder(*row)))
