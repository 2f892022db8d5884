"""Links that sign a browser in, and the sign-ins that they become. Secrets are stored hashed."""

import hashlib
import secrets
from collections.abc import Collection
from datetime import timedelta
from typing import NamedTuple

import sqlalchemy as sa

from bot.chat.requests import NO_CHANNEL
from bot.games.members import Member
from bot.games.model import Snapshot, Transaction
from bot.storage.statements import put
from bot.web.tables import sign_ins, visits

LINK_LIFE = timedelta(minutes=10)
SIGN_IN_LIFE = timedelta(days=30)
VISIT_LIFE = timedelta(days=1)  # after which they may have left that server, or that channel
_VISITS_KEPT = 10


class SignedOut(NamedTuple):
    user_id: int


class Visit(NamedTuple):
    member: Member
    channel_id: int


class SignIn(NamedTuple):
    token: str
    user_id: int
    signing_key: str
    visits: dict[int, Visit]  # by game, latest first

    def visit_for(self, game_id: int | None) -> Visit:
        """Where in Discord an action on this game counts as taken."""
        nowhere = Visit(Member(self.user_id, None, ""), NO_CHANNEL)
        return self.visits.get(game_id or 0) or next(iter(self.visits.values()), nowhere)


def _hashed(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def _in_force(view: Snapshot, *, redeemed: bool = True) -> sa.ColumnElement[bool]:
    return (sign_ins.c.redeemed == redeemed) & (sign_ins.c.expires_at > view.now)


def new_link(tx: Transaction, visit: Visit, game_id: int) -> str:
    """Its secret."""
    member, secret = visit.member, secrets.token_urlsafe(32)
    tx.lock(member.user_id)
    place = {"channel_id": visit.channel_id, "game_id": game_id}
    put(tx.db, visits, **member._asdict(), **place, expires_at=tx.now + VISIT_LIFE)
    link = sign_ins.insert().values(
        token=_hashed(secret),
        user_id=member.user_id,
        redeemed=False,
        signing_key=secrets.token_hex(32),
        expires_at=tx.now + LINK_LIFE,
    )
    tx.db.execute(link)
    return secret


def _is_link(view: Snapshot, secret: str) -> sa.ColumnElement[bool]:
    return (sign_ins.c.token == _hashed(secret)) & _in_force(view, redeemed=False)


def is_link(view: Snapshot, secret: str) -> bool:
    return bool(view.db.execute(sign_ins.select().where(_is_link(view, secret))).first())


def redeem(tx: Transaction, secret: str, cookie: str) -> str | None:
    """The browser's cookie from here on, or None if the link is used or old.

    A browser that the member has signed in before keeps its cookie, and so its open tabs.
    """
    taken = sign_ins.delete().where(_is_link(tx, secret))
    if not (link := tx.db.execute(taken.returning(sign_ins)).first()):
        return None
    before = find(tx, cookie)
    if before and before.user_id == link.user_id:
        key = before.signing_key
    else:
        cookie, key = secrets.token_urlsafe(32), link.signing_key
    row = {"user_id": link.user_id, "signing_key": key, "expires_at": tx.now + SIGN_IN_LIFE}
    put(tx.db, sign_ins, token=_hashed(cookie), redeemed=True, **row)
    return cookie


def find(view: Snapshot, cookie: str) -> SignIn | None:
    query = sign_ins.select().filter_by(token=_hashed(cookie)).where(_in_force(view))
    if not (row := view.db.execute(query).first()):
        return None
    recent = visits.select().filter_by(user_id=row.user_id).where(visits.c.expires_at > view.now)
    by_game = {
        one.game_id: Visit(Member(row.user_id, one.guild_id, one.name), one.channel_id)
        for one in view.db.execute(recent.order_by(visits.c.expires_at.desc()).limit(_VISITS_KEPT))
    }
    return SignIn(row.token, row.user_id, row.signing_key, by_game)


def still_in_force(view: Snapshot, tokens: Collection[str]) -> set[str]:
    query = sa.select(sign_ins.c.token).where(sign_ins.c.token.in_(tokens), _in_force(view))
    return set(view.db.scalars(query))


def browsers_of(view: Snapshot, user_id: int) -> int:
    query = sa.select(sa.func.count()).where(sign_ins.c.user_id == user_id, _in_force(view))
    return view.db.execute(query).scalar_one()


def sign_out(tx: Transaction, user_id: int) -> None:
    """Of every browser. Unused links end too."""
    tx.lock(user_id)
    for table in (sign_ins, visits):
        tx.db.execute(table.delete().filter_by(user_id=user_id))
    tx.publish(SignedOut(user_id))


def forget_expired(tx: Transaction) -> None:
    for table in (sign_ins, visits):
        tx.db.execute(table.delete().where(table.c.expires_at <= tx.now))
