"""Which date's challenge is open, where and when."""

from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from bot.features.daily.tables import Server

DAY = timedelta(days=1)
FIRST_DAY = date(2025, 1, 1)


def challenge_number(day: date) -> int:
    return (day - FIRST_DAY).days + 1


def opening(zone: str, opens_at: time, day: date) -> datetime:
    """When a date opens. A time that the clocks skip falls later; a repeated one is the first."""
    return datetime.combine(day, opens_at, ZoneInfo(zone)).astimezone(UTC)


def local_date(zone: str, now: datetime) -> date:
    return now.astimezone(ZoneInfo(zone)).date()


def day_by_clock(zone: str, opens_at: time, now: datetime) -> date:
    day = local_date(zone, now)
    while opening(zone, opens_at, day) > now:
        day -= DAY
    return day


def open_day(server: Server, now: datetime) -> date:
    """The date open on a server. A change of zone or time never turns it back."""
    return max(day_by_clock(server.zone, server.opens_at, now), server.last_day or date.min)


def next_opening(server: Server, now: datetime) -> datetime:
    return opening(server.zone, server.opens_at, open_day(server, now) + DAY)


def earliest_open_day(now: datetime) -> date:
    """No zone and no time of day can keep an earlier date open."""
    return day_by_clock("Etc/GMT+12", time(23, 59), now)
