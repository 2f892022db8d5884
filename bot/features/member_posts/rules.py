"""A thing is posted once in a channel, and comes down with its member's data."""

from collections.abc import Callable
from typing import NamedTuple

import sqlalchemy as sa

from bot.chat.places import Place, RemoveMessage
from bot.features.member_posts.tables import MemberPost, member_posts
from bot.games.events import ErasingPlayer
from bot.games.members import Member
from bot.games.model import Snapshot, Transaction
from bot.games.outbox import Job, owe
from bot.games.refusals import Refusal
from bot.locales import N_
from bot.storage.database import Connection
from bot.storage.statements import insert_new


class KeepPost(Job, name="member post"):
    interval = 2
    post_id: int


class OnItsWay(Refusal):
    sentence = N_("Discord is not answering. I will post it as soon as I can.")


class AlreadyPosted(Refusal):
    link: str
    sentence = N_("That is [already posted]({link}).")


class Withdrawn(Refusal):
    sentence = N_("This post has been withdrawn. Start a game with /play.")


class Draft(NamedTuple):
    kind: str  # stored, so it never changes
    subject_id: int
    text: str | None = None


MakesDraft = Callable[[Snapshot], Draft]  # refuses what may not be posted


def find(db: Connection, /, **where: object) -> MemberPost | None:
    row = db.execute(member_posts.select().filter_by(**where)).first()
    return MemberPost(*row) if row else None


def owe_updates(tx: Transaction, *which: sa.ColumnElement[bool], **where: object) -> None:
    outdated = sa.select(member_posts.c.id).filter_by(**where).where(*which)
    for post_id in tx.db.scalars(outdated).all():
        owe(tx, KeepPost(post_id))


def check_earlier(tx: Transaction, make: MakesDraft, channel_id: int) -> KeepPost | None:
    """Only an edit tells whether an earlier post of the same thing is still there."""
    kind, subject_id, _text = make(tx)
    if not (earlier := find(tx.db, kind=kind, subject_id=subject_id, channel_id=channel_id)):
        return None
    owe(tx, job := KeepPost(earlier.id))
    return job


def open_post(
    tx: Transaction, make: MakesDraft, member: Member, channel_id: int, by_keeper: bool
) -> int:
    """The id of the thing's one post in this channel. Only one that is known gone is made again."""
    tx.lock(member.user_id)
    kind, subject_id, text = make(tx)
    where = {"kind": kind, "subject_id": subject_id, "channel_id": channel_id}
    whose = {"user_id": member.user_id, "guild_id": member.guild_id or 0}
    insert_new(tx.db, member_posts, **where, **whose, sending=False)
    post = find(tx.db, **where)
    assert post
    if post.message_id:
        raise AlreadyPosted(post.place.link(post.guild_id))
    if post.sending:
        raise OnItsWay
    _update(tx, post.id, **whose, text=text, token=None, sending=by_keeper)
    if by_keeper:
        owe(tx, KeepPost(post.id))
    return post.id


def _update(
    tx: Transaction, post_id: int, *where: sa.ColumnElement[bool], **values: object
) -> bool:
    its_row = member_posts.update().where(member_posts.c.id == post_id, *where)
    return bool(tx.db.execute(its_row.values(**values)).rowcount)


def record(tx: Transaction, post_id: int, place: Place) -> bool:
    """False if the post has gone, or has another message."""
    is_its_own = sa.func.coalesce(member_posts.c.message_id, place.message_id) == place.message_id
    return _update(tx, post_id, is_its_own, **place._asdict(), sending=False)


def record_reply(tx: Transaction, post_id: int, place: Place) -> None:
    if not record(tx, post_id, place):
        owe(tx, RemoveMessage(place))


def record_tap(tx: Transaction, post_id: int, place: Place) -> bool:
    """A tap finds a message that was never recorded, and its token reaches any."""
    if is_its_own := record(tx, post_id, place):
        owe(tx, KeepPost(post_id))
    return is_its_own


def record_refusal(tx: Transaction, seen: MemberPost, deleted: bool) -> None:
    """Unless a tap has brought a fresh token meanwhile."""
    unchanged = (member_posts.c[k].is_not_distinct_from(v) for k, v in seen.place._asdict().items())
    _update(tx, seen.id, *unchanged, sending=False, message_id=None if deleted else seen.message_id)


def take_down(tx: Transaction, event: ErasingPlayer) -> None:
    sent = member_posts.select().where(member_posts.c.message_id.is_not(None))
    for row in tx.db.execute(sent.filter_by(user_id=event.user_id)).all():
        owe(tx, RemoveMessage(MemberPost(*row).place))
