"""A server's standings."""

from dataclasses import dataclass
from datetime import date

from bot.engine.variants import Variant
from bot.services.results import Period
from bot.storage import challenges, servers, standings
from bot.storage.database import Database
from bot.storage.records import Challenge
from bot.storage.standings import Page, Standing

PAGE_SIZE = 10


@dataclass(frozen=True, slots=True)
class Recap:
    """What a post says of the one before."""

    challenge: Challenge
    podium: list[Standing]
    players: int
    group_streak: int


@dataclass(frozen=True, slots=True)
class Leaderboards:
    database: Database

    async def page(
        self,
        guild_id: int,
        variant: Variant,
        period: Period,
        day: date,
        number: int = 0,
        user_id: int | None = None,
    ) -> Page:
        """One page, from 0, of the period that holds this day, with the asker's own place."""
        rows = range(number * PAGE_SIZE, (number + 1) * PAGE_SIZE)
        async with self.database.read() as db:
            if period is not Period.TODAY:
                key = period.key(day)
                return await standings.of_period(db, guild_id, variant.id, key, rows, user_id)
            if challenge := await challenges.on_day(db, variant.id, day):
                return await standings.of_day(db, guild_id, challenge.id, rows, user_id)
        return Page([], 0, None)

    async def recap(self, guild_id: int, day: date) -> Recap | None:
        async with self.database.read() as db:
            post = await servers.post_before(db, guild_id, day)
            challenge = await challenges.get(db, post.challenge_id) if post else None
            if not challenge:
                return None
            top = await standings.of_day(db, guild_id, challenge.id, range(PAGE_SIZE))
            streak = await standings.group_streak(db, guild_id, day)
        return Recap(challenge, [row for row in top.rows if row.place <= 3], top.players, streak)
