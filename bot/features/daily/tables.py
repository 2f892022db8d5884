"""The daily's tables, and their rows."""

from dataclasses import dataclass
from datetime import date, datetime, time
from enum import StrEnum, auto

import sqlalchemy as sa

from bot.storage.tables import ERASED_BY_ITS_FEATURE, Utc, choice, key, metadata, required


@dataclass(frozen=True, slots=True)
class Challenge:
    id: int
    variant: str
    day: date
    deal: int
    line: str
    par: int
    par_proved: bool
    offered: bool  # posted or played somewhere


challenges = sa.Table(
    "challenges",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True),
    required("variant", sa.Text),
    required("day", sa.Date),
    required("deal", sa.Integer),
    required("line", sa.Text),
    required("par", sa.Integer),
    required("par_proved", sa.Boolean),
    required("offered", sa.Boolean, False),
    sa.Index("challenges_by_day", "variant", "day", unique=True),
)


class Problem(StrEnum):
    CHANNEL_GONE = auto()
    ARCHIVED = auto()
    NOT_ALLOWED = auto()
    REFUSED = auto()
    INTERRUPTED = auto()  # and the channel's history could not be read


@dataclass(frozen=True, slots=True)
class Server:
    guild_id: int
    channel_id: int | None = None
    opens_at: time = time(0)
    zone: str = "UTC"
    role_id: int | None = None
    variant: str = "penguin"
    enabled: bool = False
    last_day: date | None = None  # the latest date opened here, whatever the zone and time become
    next_post_at: datetime | None = None  # None while off, or paused by a problem
    failures: int = 0
    problem: Problem | None = None
    problem_code: int | None = None  # Discord's
    held_until: datetime | None = None  # `last_day` runs to this, though the settings have changed
    held_variant: str | None = None  # and is of this game
    promised_until: datetime | None = None  # no change of settings closes `last_day` before this
    switched_on_at: datetime | None = None


servers = sa.Table(
    "servers",
    metadata,
    key("guild_id", sa.BigInteger),
    sa.Column("channel_id", sa.BigInteger),
    required("opens_at", sa.Time),
    required("zone", sa.Text),
    sa.Column("role_id", sa.BigInteger),
    required("variant", sa.Text),
    required("enabled", sa.Boolean),
    sa.Column("last_day", sa.Date),
    sa.Column("next_post_at", Utc, index=True),
    required("failures", sa.Integer),
    sa.Column("problem", choice(Problem)),
    sa.Column("problem_code", sa.Integer),
    sa.Column("held_until", Utc),
    sa.Column("held_variant", sa.Text),
    sa.Column("promised_until", Utc),
    sa.Column("switched_on_at", Utc),
)


@dataclass(frozen=True, slots=True)
class Post:
    guild_id: int
    day: date
    challenge_id: int
    channel_id: int
    message_id: int | None = None  # None until it is known to have been sent
    role_id: int | None = None  # that it pinged


posts = sa.Table(
    "posts",
    metadata,
    key("guild_id", sa.BigInteger),
    key("day", sa.Date),
    sa.Column("challenge_id", sa.Integer, sa.ForeignKey("challenges.id"), nullable=False),
    required("channel_id", sa.BigInteger),
    sa.Column("message_id", sa.BigInteger),
    sa.Column("role_id", sa.BigInteger),
)


@dataclass(frozen=True, slots=True)
class Attempt:
    user_id: int
    challenge_id: int
    game_id: int | None = None
    finished: bool = False  # won, resigned or given up: no ranking is left to protect
    score: int | None = None  # only of a ranked win
    hinted: bool = False
    gave_up: bool = False  # its ranking, to see a spoiler
    guild_id: int | None = None  # the server where it was last opened
    opened_at: datetime | None = None  # this and the next two: None in the first format
    seconds: int | None = None  # from opening it to its end
    inputs: int | None = None  # turns taken, each of which may hold many moves


attempts = sa.Table(
    "attempts",
    metadata,
    key("user_id", sa.BigInteger),
    key("challenge_id", sa.Integer, sa.ForeignKey("challenges.id")),
    sa.Column("game_id", sa.Integer, index=True),
    required("finished", sa.Boolean, False),
    sa.Column("score", sa.Integer),
    required("hinted", sa.Boolean, False),
    required("gave_up", sa.Boolean, False),
    sa.Column("guild_id", sa.BigInteger),
    sa.Column("opened_at", Utc),
    sa.Column("seconds", sa.Integer),
    sa.Column("inputs", sa.Integer),
    info=ERASED_BY_ITS_FEATURE,
)

# An attempt as one server counts it. It has no score until it is ranked there.
server_results = sa.Table(
    "server_results",
    metadata,
    key("user_id", sa.BigInteger),
    key("challenge_id", sa.Integer, sa.ForeignKey("challenges.id")),
    key("guild_id", sa.BigInteger),
    sa.Column("score", sa.Integer),
    required("hinted", sa.Boolean, False),
    sa.Column("sort_key", sa.Integer),  # higher is better; None while voided
    required("voided", sa.Boolean, False),
    sa.Index("server_results_in_order", "guild_id", "challenge_id", "sort_key", "user_id"),
)

# Kept up to date with each result, so that no leaderboard has to add up history.
totals = sa.Table(
    "totals",
    metadata,
    key("user_id", sa.BigInteger),
    key("guild_id", sa.BigInteger),
    key("variant", sa.Text),
    key("period", sa.Text),
    required("points", sa.Integer),
    required("days", sa.Integer),
    sa.Index("totals_by_points", "guild_id", "variant", "period", "points", "user_id"),
)

# The dates with which a server began new all-time tables.
fresh_starts = sa.Table(
    "fresh_starts", metadata, key("guild_id", sa.BigInteger), key("day", sa.Date)
)
