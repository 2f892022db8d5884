"""The games that were dealt from each card. A card is a member's post of a won game."""

import sqlalchemy as sa

from bot.features.member_posts.tables import member_posts
from bot.games.tables import of_game
from bot.storage.tables import key, metadata

KIND = "score"

tries = sa.Table(
    "score_card_tries",
    metadata,
    key("game_id", sa.Integer, of_game()),
    key("card_id", sa.Integer, sa.ForeignKey(member_posts.c.id, ondelete="CASCADE")),
    sa.Column("user_id", sa.BigInteger, nullable=False, index=True),
    sa.Index("ix_score_card_tries_card_id", "card_id"),
)
