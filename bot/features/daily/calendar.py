"""Which date's challenge is open, where and when."""

from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from bot.features.daily.tables import Server

DAY = timedelta(days=1)
_LATEST_CLOCK = "Etc/GMT+12", time(23, 59)
_SHORTEST_CHALLENGE = timedelta(hours=6)
_TIME_TO_CORRECT = timedelta(minutes=15)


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


def is_held(server: Server, now: datetime) -> bool:
    """Whether the open challenge dates from before the server's settings were last saved."""
    return server.held_until is not None and now < server.held_until


def open_day(server: Server, now: datetime) -> date:
    """The date open on a server. A change of zone or time never turns it back, nor ends it."""
    if server.last_day and is_held(server, now):
        return server.last_day
    return max(day_by_clock(server.zone, server.opens_at, now), server.last_day or date.min)


def open_variant(server: Server, now: datetime) -> str:
    return server.held_variant if server.held_variant and is_held(server, now) else server.variant


def closing(server: Server, day: date) -> datetime:
    by_clock = opening(server.zone, server.opens_at, day + DAY)
    return max(by_clock, server.held_until or by_clock)


def next_opening(server: Server, now: datetime) -> datetime:
    return closing(server, open_day(server, now))


def promise(old: Server, new: Server, now: datetime) -> datetime | None:
    """The time until which members can count on the open challenge, as the settings change.

    It is the closing time from before the first change, so later changes leave no trace. Once a
    challenge has run well past that, it is the closing time that stands. Settings that have only
    just switched the daily on promise nothing, unless their correction would close it at once.
    """
    if is_held(old, now) and old.promised_until and now < old.promised_until + _TIME_TO_CORRECT:
        return old.promised_until
    day = open_day(old, now)
    just_on = old.switched_on_at and now - old.switched_on_at < _TIME_TO_CORRECT
    if just_on and day_by_clock(new.zone, new.opens_at, now) <= day:
        return None
    return closing(old, day)


def handover(server: Server, day: date, promised: datetime) -> datetime:
    """When a date that was promised until then gives way to the server's new clock.

    A date that would be left only a few hours, and so cost members their streaks, is skipped.
    """
    end = max(promised, opening(server.zone, server.opens_at, day + DAY))
    following = day_by_clock(server.zone, server.opens_at, end) + DAY
    after = opening(server.zone, server.opens_at, following)
    return after if after - end < _SHORTEST_CHALLENGE and after <= _last_closing(day) else end


def _last_closing(day: date) -> datetime:
    return opening(*_LATEST_CLOCK, day + DAY)


def earliest_open_day(now: datetime) -> date:
    """No zone and no time of day can keep an earlier date open."""
    return day_by_clock(*_LATEST_CLOCK, now)
