"""Score cards, and the games that were dealt from them."""

from datetime import datetime
from typing import NamedTuple

import sqlalchemy as sa

from bot.chat.places import Place
from bot.games.tables import of_game
from bot.storage.tables import Utc, key, metadata, required

NO_SERVER = 0  # not NULL, which would let a card outlast its server

cards = sa.Table(
    "score_cards",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True),
    sa.Column("user_id", sa.BigInteger, nullable=False, index=True),
    sa.Column("game_id", sa.Integer, of_game(), nullable=False),
    sa.Column("guild_id", sa.BigInteger, nullable=False, index=True),
    required("channel_id", sa.BigInteger),
    sa.Column("message_id", sa.BigInteger),
    sa.Column("token", sa.Text),
    sa.Column("token_at", Utc),
    required("kept", sa.Boolean),
    sa.Index("score_cards_of_game", "game_id", "channel_id", unique=True),
    sqlite_autoincrement=True,  # buttons name cards by id
)

tries = sa.Table(
    "score_card_tries",
    metadata,
    key("game_id", sa.Integer, of_game()),
    key("card_id", sa.Integer, sa.ForeignKey(cards.c.id, ondelete="CASCADE")),
    sa.Column("user_id", sa.BigInteger, nullable=False, index=True),
    sa.Index("ix_score_card_tries_card_id", "card_id"),
)


class Card(NamedTuple):
    id: int
    user_id: int
    game_id: int
    guild_id: int
    channel_id: int
    message_id: int | None
    token: str | None
    token_at: datetime | None
    kept: bool  # the keeper sends or edits it, until Discord refuses

    @property
    def place(self) -> Place:
        return Place(self.channel_id, self.message_id, self.token, self.token_at)
