"""The number by which each date's daily challenge is known."""

from datetime import date, timedelta

FIRST_DAY = date(2025, 1, 1)


def challenge_number(day: date) -> int:
    return (day - FIRST_DAY).days + 1


def day_numbered(number: int) -> date:
    return FIRST_DAY + timedelta(days=number - 1)
