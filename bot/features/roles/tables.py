"""The roles that the bot hands out, and who holds them."""

from dataclasses import dataclass
from datetime import date
from enum import StrEnum, auto

import sqlalchemy as sa

from bot.storage.tables import ERASED_BY_ITS_FEATURE, choice, key, metadata, required


class Purpose(StrEnum):
    CHAMPION = auto()
    PING = auto()


class Obstacle(StrEnum):
    """Why a role is not handed out."""

    GONE = auto()
    NOT_ASSIGNABLE = auto()
    MODERATES = auto()
    BEYOND_CHOOSER = auto()
    BOT_NOT_ALLOWED = auto()
    ABOVE_BOT = auto()
    TWO_FACTOR = auto()
    REFUSED = auto()


@dataclass(frozen=True, slots=True)
class Offer:
    guild_id: int
    purpose: Purpose
    role_id: int
    user_id: int | None  # who chose it, and on whose authority it is given
    problem: Obstacle | None = None
    problem_week: date | None = None  # whose winners are not tried again


offered_roles = sa.Table(
    "offered_roles",
    metadata,
    key("guild_id", sa.BigInteger),
    key("purpose", choice(Purpose)),
    required("role_id", sa.BigInteger),
    sa.Column("user_id", sa.BigInteger, index=True),
    sa.Column("problem", choice(Obstacle)),
    sa.Column("problem_week", sa.Date),
    info=ERASED_BY_ITS_FEATURE,
)

# A row is written before the role is given, so that no crash leaves a holder unknown.
champions = sa.Table(
    "champions",
    metadata,
    key("guild_id", sa.BigInteger),
    sa.Column("user_id", sa.BigInteger, primary_key=True, autoincrement=False, index=True),
    key("role_id", sa.BigInteger),
    required("given", sa.Boolean),
)
