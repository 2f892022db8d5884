"""Rows, as the rest of the bot sees them."""

from dataclasses import dataclass
from datetime import date, datetime, time
from enum import StrEnum


class Kind(StrEnum):
    CASUAL = "casual"
    DAILY = "daily"
    PRACTICE = "practice"
    TABLE = "table"


class Status(StrEnum):
    PLAYING = "playing"
    WON = "won"
    RESIGNED = "resigned"


class ParState(StrEnum):
    PENDING = "pending"
    PROVED = "proved"
    BEST_KNOWN = "best_known"
    UNWINNABLE = "unwinnable"
    UNKNOWN = "unknown"


class Audience(StrEnum):
    DEFAULT = "default"  # a public game's own server; nobody, for a private game
    SHARED = "shared"
    NOBODY = "nobody"


@dataclass(frozen=True, slots=True)
class Preferences:
    deck: str = "four-colour"
    text_board: bool = False
    watchable: bool = True


@dataclass(frozen=True, slots=True)
class GameRecord:
    id: int
    user_id: int  # the player, or a table's host
    kind: Kind
    variant: str
    deal: int
    cells: int | None
    opening: str
    challenge_id: int | None
    log: str
    revision: int  # rises with every change of log or status
    status: Status
    score: int
    par: int | None
    par_state: ParState
    hinted: bool
    helped: bool
    hint_step: int  # how much of the hint has been given in this position
    plan: str  # the win that hints follow from this position
    plan_proved: bool
    private: bool
    audience: Audience
    peekable: bool  # those who have finished the challenge may see this board
    guild_id: int | None  # the server that sees the board
    channel_id: int | None
    message_id: int | None
    token: str | None  # edits the board for 15 minutes, where the channel cannot
    token_at: datetime | None
    updated_at: datetime
    # Joined in, so that a move needs one read.
    challenge_day: date | None
    is_current: bool
    preferences: Preferences
    shown_in: tuple[int, ...]  # channels with a live board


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


@dataclass(frozen=True, slots=True)
class Attempt:
    challenge_id: int
    user_id: int
    game_id: int | None
    finished: bool  # won, resigned or given up for a spoiler: no ranking is left to protect
    score: int | None  # only of a ranked win
    hinted: bool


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
    problem: str | None = None


@dataclass(frozen=True, slots=True)
class Post:
    guild_id: int
    day: date
    challenge_id: int
    channel_id: int
    message_id: int | None  # None between the claim and the record of its sending
    claimed_at: datetime
    lease_until: datetime


@dataclass(frozen=True, slots=True)
class LiveBoard:
    game_id: int
    channel_id: int
    guild_id: int
    message_id: int | None  # None while it is being posted
    opened_at: datetime
