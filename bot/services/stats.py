"""A player's records in one game."""

import asyncio
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, timedelta
from typing import NamedTuple

from bot.engine.variants import Variant
from bot.services import calendar
from bot.services.calendar import DAY, Clock
from bot.storage import challenges, outcomes, servers
from bot.storage.challenges import DayPlayed
from bot.storage.database import Database
from bot.storage.outcomes import Outcome
from render.scene import Day, StatsChart

_BANDS = {0: "par", 2: "+1–2", 5: "+3–5", 10: "+6–10", 20: "+11–20"}
_CALENDAR_WEEKS = 12


class Streak(NamedTuple):
    current: int
    best: int


def _streak(successes: Iterable[bool]) -> Streak:
    current = best = 0
    for success in successes:
        current = current + 1 if success else 0
        if current > best:
            best = current
    return Streak(current, best)


@dataclass(frozen=True, slots=True)
class Dailies:
    played: dict[date, DayPlayed]
    missed: set[date]  # offered, now closed, and not won in time
    today: date

    @property
    def won(self) -> set[date]:
        return {day for day, played in self.played.items() if played.score is not None}

    @property
    def streak(self) -> Streak:
        won = self.won
        return _streak(day in won for day in sorted(won | self.missed))

    def mark(self, day: date) -> Day:
        played = self.played.get(day)
        if not played:
            return (
                "missed" if day in self.missed and day > min(self.played, default=day) else "none"
            )
        if played.score is None:
            return "played"
        return "hinted" if played.hinted else "par" if played.score <= played.par else "won"


@dataclass(frozen=True, slots=True)
class PlayerStats:
    variant: Variant
    games: int
    wins: int
    assisted_wins: int
    win_streak: Streak
    over_par: list[int]
    pars_proved: bool
    dailies: Dailies

    def chart(self) -> StatsChart:
        limits, today = list(_BANDS), self.dailies.today
        labels = [*_BANDS.values(), f"+{limits[-1] + 1} up"]
        if not self.pars_proved:
            labels[0] = "best"
        wins = Counter(bisect_left(limits, over) for over in self.over_par)
        monday = today - timedelta(days=today.weekday(), weeks=_CALENDAR_WEEKS - 1)
        return StatsChart(
            title=self.variant.name,
            distribution=tuple((label, wins[band]) for band, label in enumerate(labels)),
            first_day=monday.isoformat(),
            days=tuple(
                self.dailies.mark(monday + DAY * n) for n in range((today - monday).days + 1)
            ),
        )


def _once_per_deal(games: list[Outcome]) -> list[Outcome]:
    """Each deal's first win or, failing that, its first game."""
    deals: dict[int, Outcome] = {}
    for outcome in games:
        first = deals.setdefault(outcome.deal, outcome)
        if outcome.won and not first.won:
            deals[outcome.deal] = outcome
    return list(deals.values())


@dataclass(frozen=True, slots=True)
class Stats:
    database: Database
    clock: Clock

    async def dailies(self, user_id: int, variant: Variant) -> Dailies:
        """A day can be missed only if it was offered where this person plays."""
        now = self.clock()
        async with self.database.read() as db:
            played = {row.day: row for row in await challenges.days_played(db, user_id, variant.id)}
            first_days = await challenges.servers_played_in(db, user_id)
            offered = await challenges.days_posted(db, first_days, variant.id)
            homes = await servers.get_all(db, list(first_days))
            if not offered:
                offered = await challenges.offered_days(db, variant.id)
        open_days = [calendar.open_day(server, now) for server in homes] or [now.date()]
        first_open = min(open_days)
        missed = {
            day
            for day in offered
            if day < first_open and (day not in played or played[day].score is None)
        }
        return Dailies(played, missed, max(*open_days, *played, date.min))

    async def _deals(self, user_id: int, variant: Variant) -> list[Outcome]:
        async with self.database.read() as db:
            return _once_per_deal(await outcomes.of_player(db, user_id, variant.id))

    async def of(self, user_id: int, variant: Variant) -> PlayerStats:
        deals, dailies = await asyncio.gather(
            self._deals(user_id, variant), self.dailies(user_id, variant)
        )
        wins = [deal for deal in deals if deal.won]
        return PlayerStats(
            variant=variant,
            games=len(deals),
            wins=len(wins),
            assisted_wins=sum(win.assisted for win in wins),
            win_streak=_streak(deal.won for deal in deals if deal.won is not None),
            over_par=[win.over_par for win in wins if win.over_par is not None],
            pars_proved=not any(win.par_unproved for win in wins),
            dailies=dailies,
        )
