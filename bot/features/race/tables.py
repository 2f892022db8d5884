"""Contests, those who enter them, and each server's ratings."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum
from typing import NamedTuple

import sqlalchemy as sa

from bot.features.race.kinds import FORMATS, Format, Kind
from bot.games.tables import games
from bot.games.values import Par, ParState
from bot.solver.results import Difficulty
from bot.storage.tables import ERASED_BY_ITS_FEATURE, Utc, choice, key, metadata, required


class Stage(StrEnum):
    WAITING = "waiting"
    PLAYING = "playing"
    FINISHED = "finished"
    LAPSED = "lapsed"
    DECLINED = "declined"
    CALLED_OFF = "called_off"


class Outcome(StrEnum):
    INVITED = "invited"
    PLAYING = "playing"  # or about to
    WON = "won"
    TIMED_OUT = "timed_out"
    RESIGNED = "resigned"
    ABSENT = "absent"


LIVE = Stage.WAITING, Stage.PLAYING
UNPLAYED = Stage.LAPSED, Stage.DECLINED, Stage.CALLED_OFF
_LONGEST_RATED_OUTAGE = 15  # seconds

contests = sa.Table(
    "contests",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True),
    required("guild_id", sa.BigInteger),
    required("channel_id", sa.BigInteger),
    sa.Column("locale", sa.Text),
    required("kind", choice(Kind)),
    required("variant", sa.Text),
    sa.Column("difficulty", choice(Difficulty)),
    required("minutes", sa.Integer),
    required("stage", choice(Stage)),
    required("due_at", Utc),
    sa.Column("wake_at", Utc, index=True),
    required("seen_at", Utc),
    sa.Column("card_id", sa.BigInteger),
    sa.Column("closed_at", Utc),
    sa.Column("rated_order", sa.Integer),
    required("announced", sa.Boolean, False),
    sa.Column("result_id", sa.BigInteger),
    sa.Column("rematch_id", sa.Integer),
    sa.Column("outage_seconds", sa.Double, nullable=False, server_default="0"),
    sa.Column("rebuild_token", sa.BigInteger, index=True),
    sa.Column("call_id", sa.BigInteger),
    sa.Column("card_lost", sa.Boolean, nullable=False, server_default=sa.false()),
    sa.Column("call_owed", sa.Boolean, nullable=False, server_default=sa.false()),
    sa.Column("deal_count", sa.Integer, nullable=False, server_default="1"),
    sa.Column("repeat_at", Utc),
    sa.Index("contests_by_server", "guild_id", "rated_order"),
    sqlite_autoincrement=True,  # buttons name contests by id
)


def _of_contest() -> sa.Column[int]:
    return key("contest_id", sa.Integer, sa.ForeignKey("contests.id", ondelete="CASCADE"))


contest_deals = sa.Table(
    "contest_deals",
    metadata,
    _of_contest(),
    key("number", sa.Integer),  # from 1, in the order of play
    sa.Column("deal", sa.Integer, nullable=False, index=True),
    sa.Column("par_moves", sa.Integer),
    required("par_state", choice(ParState)),
)

entrants = sa.Table(
    "entrants",
    metadata,
    _of_contest(),
    key("seat", sa.Integer),
    sa.Column("user_id", sa.BigInteger),
    required("outcome", choice(Outcome)),
    sa.Column("game_id", sa.Integer, sa.ForeignKey("games.id", ondelete="SET NULL"), index=True),
    sa.Column("started_at", Utc),
    sa.Column("active_at", Utc),
    required("score", sa.Integer, 0),
    required("home", sa.Integer, 0),
    sa.Column("tenths", sa.Integer),
    required("voided", sa.Boolean, False),
    required("weight", sa.Double, 0),
    sa.Column("mu", sa.Double),
    sa.Column("sigma", sa.Double),
    sa.Column("rating", sa.Integer),
    sa.Column("rating_change", sa.Integer),
    sa.Column("played", sa.Integer, nullable=False, server_default="0"),
    sa.Column("wins", sa.Integer, nullable=False, server_default="0"),
    sa.Column("over_par", sa.Integer, nullable=False, server_default="0"),
    sa.Index("entrants_by_member", "user_id", "contest_id"),
    sa.Index("entrants_by_progress", "contest_id", "played", "seat"),
)

contest_games = sa.Table(
    "contest_games",
    metadata,
    key("game_id", sa.Integer, sa.ForeignKey("games.id", ondelete="CASCADE")),
    sa.Column(
        "contest_id", sa.Integer, sa.ForeignKey("contests.id", ondelete="CASCADE"), nullable=False
    ),
    required("seat", sa.Integer),
    required("number", sa.Integer),
    required("outcome", choice(Outcome)),
    sa.Column("won_in", sa.Integer),
    sa.Index("contest_games_by_outcome", "contest_id", "outcome", "number", "won_in"),
    sa.Index("contest_games_by_seat", "contest_id", "seat"),
)

organisers = sa.Table(
    "organisers",
    metadata,
    _of_contest(),
    sa.Column("user_id", sa.BigInteger, nullable=False, index=True),
)

# Those who deleted their data in a tournament, until it ends. They have seen its deals.
withdrawals = sa.Table(
    "withdrawals",
    metadata,
    _of_contest(),
    key("user_id", sa.BigInteger),
    info=ERASED_BY_ITS_FEATURE,
)

ratings = sa.Table(
    "ratings",
    metadata,
    key("guild_id", sa.BigInteger),
    sa.Column("user_id", sa.BigInteger, primary_key=True, autoincrement=False, index=True),
    required("mu", sa.Double),
    required("sigma", sa.Double),
    required("rating", sa.Integer),
    required("contests", sa.Integer),
    sa.Index("ratings_in_order", "guild_id", "rating", "user_id"),
)

# Ratings as they stood when their server started afresh.
past_ratings = sa.Table(
    "past_ratings",
    metadata,
    key("guild_id", sa.BigInteger),
    key("era", sa.Integer),
    sa.Column("user_id", sa.BigInteger, primary_key=True, autoincrement=False, index=True),
    required("rating", sa.Integer),
    required("contests", sa.Integer),
    sa.Index("past_ratings_in_order", "guild_id", "era", "rating", "user_id"),
)

sa.Index("games_by_deal", games.c.guild_id, games.c.status, games.c.deal)  # for the score to beat


@dataclass(frozen=True, slots=True)
class Contest:
    id: int
    guild_id: int
    channel_id: int
    locale: str | None
    kind: Kind
    variant: str
    difficulty: Difficulty | None
    minutes: int  # on each player's clock
    stage: Stage
    due_at: datetime  # when it lapses or, once begun, when the last clock must run out
    wake_at: datetime | None  # its next check: of its deadlines, or for dropping it if unplayed
    seen_at: datetime  # its last check or heartbeat
    card_id: int | None  # the public message that follows it
    closed_at: datetime | None
    rated_order: int | None  # among the results from which its server's ratings are made
    announced: bool  # its ending, whatever `result_id` says, needs no new message
    result_id: int | None
    rematch_id: int | None
    outage_seconds: float  # in all, while it was racing
    rebuild_token: int | None  # while the ratings have yet to follow a revision of its result
    call_id: int | None  # the message that pinged its racers
    card_lost: bool  # deleted or refused, so it is left alone until the contest ends
    call_owed: bool  # unless `call_id` says that it has been sent
    deal_count: int
    repeat_at: datetime | None  # when another like it opens, if it has ended by then

    @property
    def format(self) -> Format:
        return FORMATS[self.kind]

    @property
    def takes_entries(self) -> bool:
        """While it does, its card is the way in."""
        return self.stage in LIVE if self.format.open_entry else self.stage is Stage.WAITING

    @property
    def is_racing(self) -> bool:
        return self.format.timed and self.stage is Stage.PLAYING

    @property
    def interrupted(self) -> bool:
        """Racers could study their boards with the clocks stopped, so it is not rated."""
        return self.outage_seconds > _LONGEST_RATED_OUTAGE

    @property
    def allowed(self) -> timedelta:
        return timedelta(minutes=self.minutes)

    @property
    def latest_start(self) -> datetime:
        """When the clocks start of those who have not opened their boards."""
        return self.due_at - self.allowed


class Draw(NamedTuple):
    deal: int
    par: Par


@dataclass(frozen=True, slots=True)
class Entrant:
    contest_id: int
    seat: int  # the host's is the first
    user_id: int | None  # None once they have deleted their data
    outcome: Outcome
    game_id: int | None  # their latest
    started_at: datetime | None
    active_at: datetime | None
    score: int  # of all their games
    home: int
    tenths: int | None  # of a second, that a win took
    voided: bool
    weight: float  # how much of the usual change of rating this result brings
    mu: float | None  # with `sigma`, their skill before it
    sigma: float | None
    rating: int | None  # after it
    rating_change: int | None
    played: int  # deals that they have won or resigned
    wins: int
    over_par: int  # in all, on the deals that they won

    @property
    def playing(self) -> bool:
        return self.outcome is Outcome.PLAYING

    def deadline(self, contest: Contest) -> datetime:
        if contest.format.open_entry or not self.started_at:
            return contest.due_at
        return self.started_at + contest.allowed


class ContestGame(NamedTuple):
    game_id: int
    contest_id: int
    seat: int
    number: int  # of its deal in the contest
    outcome: Outcome
    won_in: int | None


@dataclass(frozen=True, slots=True)
class ContestChanged:
    contest_id: int


@dataclass(frozen=True, slots=True)
class RepeatDue:
    contest: Contest
