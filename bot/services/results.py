"""Turning a finished daily into places and points."""

from datetime import date, datetime
from enum import StrEnum

from bot.services import calendar
from bot.storage import challenges, games, servers, standings
from bot.storage.database import Connection
from bot.storage.records import Challenge, GameRecord, Status

PAR_POINTS, POINTS_PER_EXTRA_MOVE, LEAST_POINTS, HINT_DIVISOR = 100, 5, 20, 10


class Period(StrEnum):
    TODAY = "today"
    WEEK = "week"
    MONTH = "month"
    ALL = "all"

    def key(self, day: date) -> str:
        return {Period.WEEK: f"{day:%G-W%V}", Period.MONTH: f"{day:%Y-%m}"}.get(self, self.value)


def points(score: int, par: int, hinted: bool) -> int:
    """Always above nothing, so that playing another day never hurts."""
    earned = max(LEAST_POINTS, PAR_POINTS - POINTS_PER_EXTRA_MOVE * max(0, score - par))
    return earned // HINT_DIVISOR if hinted else earned


async def is_open(db: Connection, day: date, now: datetime) -> bool:
    """Whether a date's challenge can still be ranked anywhere. Without a server, it is UTC's."""
    if not calendar.earliest_open_day(now) <= day < now.date():
        return day >= now.date()
    openings = await servers.openings(db, not_past=day)
    return any(calendar.day_by_clock(zone, at, now) <= day for zone, at in openings)


async def record(db: Connection, game: GameRecord, now: datetime) -> None:
    assert game.challenge_id
    await games.lock_player(db, game.user_id)
    challenge = await challenges.get(db, game.challenge_id)
    attempt = await challenges.attempt(db, game.challenge_id, game.user_id)
    if not challenge or not attempt or attempt.finished:
        return
    ranked = game.status is Status.WON and await is_open(db, challenge.day, now)
    await challenges.save_attempt(
        db,
        challenge.id,
        game.user_id,
        finished=True,
        score=game.score if ranked else None,
        hinted=game.hinted,
    )
    if ranked:
        for guild_id in await standings.entered_in(db, challenge.id, game.user_id):
            if calendar.open_day(await servers.get(db, guild_id), now) <= challenge.day:
                await count_on(db, guild_id, challenge, game.user_id, game.score, game.hinted)


async def count_on(
    db: Connection, guild_id: int, challenge: Challenge, user_id: int, score: int, hinted: bool
) -> None:
    if await standings.rank(db, guild_id, challenge.id, user_id, score, hinted):
        periods = [period.key(challenge.day) for period in Period if period is not Period.TODAY]
        earned = points(score, challenge.par, hinted)
        await standings.add_points(db, guild_id, challenge.variant, periods, user_id, earned)
