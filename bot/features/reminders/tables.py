"""Who wants a DM before their streak lapses."""

import sqlalchemy as sa

from bot.storage.tables import Utc, key, metadata, required

streak_reminders = sa.Table(
    "streak_reminders",
    metadata,
    key("user_id", sa.BigInteger),
    required("wanted", sa.Boolean, False),
    sa.Column("due_at", Utc, index=True),  # when to look at the streak again
    sa.Column("sent_for", sa.Date),
    required("refused", sa.Boolean, False),  # Discord would not deliver the last one
)
