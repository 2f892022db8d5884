"""Each post, and where its message is."""

from datetime import datetime
from typing import NamedTuple

import sqlalchemy as sa

from bot.chat.places import Place
from bot.storage.tables import Utc, metadata, required

member_posts = sa.Table(
    "member_posts",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True),
    required("kind", sa.Text),
    required("subject_id", sa.Integer),
    sa.Column("text", sa.Text),
    sa.Column("user_id", sa.BigInteger, nullable=False, index=True),
    sa.Column("guild_id", sa.BigInteger, nullable=False, index=True),
    required("channel_id", sa.BigInteger),
    sa.Column("message_id", sa.BigInteger),
    sa.Column("token", sa.Text),
    sa.Column("token_at", Utc),
    required("sending", sa.Boolean),
    sa.Index("member_posts_of_subject", "kind", "subject_id", "channel_id", unique=True),
    sqlite_autoincrement=True,  # buttons name posts by id
)


class MemberPost(NamedTuple):
    id: int
    kind: str
    subject_id: int  # a game's or a puzzle's, as its kind says
    text: str | None  # if its words are fixed when it is posted
    user_id: int
    guild_id: int  # 0 outside servers, since NULL would let a post outlast its server
    channel_id: int
    message_id: int | None
    token: str | None
    token_at: datetime | None
    sending: bool  # the keeper is to send it

    @property
    def place(self) -> Place:
        return Place(self.channel_id, self.message_id, self.token, self.token_at)
