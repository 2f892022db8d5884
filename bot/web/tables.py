"""Who is signed in, and from where in Discord they came."""

import sqlalchemy as sa

from bot.games.tables import of_game
from bot.storage.tables import Utc, key, metadata, required

# A row starts as a link, and becomes a browser's sign-in when the link is redeemed.
sign_ins = sa.Table(
    "sign_ins",
    metadata,
    key("token", sa.Text),  # the hash of the link's secret, and then of the cookie
    sa.Column("user_id", sa.BigInteger, nullable=False, index=True),
    required("redeemed", sa.Boolean),
    required("signing_key", sa.Text),  # never leaves the server
    sa.Column("expires_at", Utc, nullable=False, index=True),
)

# Each press of Full screen. Discord showed the member that game in that channel.
visits = sa.Table(
    "visits",
    metadata,
    key("user_id", sa.BigInteger),
    sa.Column("game_id", sa.Integer, of_game(), primary_key=True, autoincrement=False, index=True),
    sa.Column("guild_id", sa.BigInteger),
    required("channel_id", sa.BigInteger),
    required("name", sa.Text),
    sa.Column("expires_at", Utc, nullable=False, index=True),
)
