"""Dates, as people type them and as the bot writes them."""

import re
from contextlib import suppress
from datetime import date
from functools import cache
from itertools import permutations

from babel import Locale

from bot.engine.variants import VARIANTS
from bot.features.daily.calendar import DAY, FIRST_DAY
from bot.features.daily.typed_text import OTHER_LANGUAGES, folded, squeezed
from bot.games.refusals import Refusal
from bot.locales import N_, _, day_name

_LONGEST_DATE = 100
_DAYS_AGO = {
    **dict.fromkeys(("today", "hoy", "hoje", "aujourdhui", "heute"), 0),
    **dict.fromkeys(("yesterday", "ayer", "ontem", "hier", "gestern"), 1),
}
_PADDING = {"the", "of", "on", "el", "de", "del", "feira", "le", "am", "den", "der"}
_ORDINAL_ENDING = re.compile(r"(?<=\d)(?:st|nd|rd|th|er|\.?o)\b")
# "335", "Penguin Daily #335", or a suggestion's whole label.
_CHALLENGE = re.compile(r"(?:(?P<title>[^\d#]*)#|\D*daily)?(?P<number>\d,\d{3}|\d{1,5})(?:·.*)?")
_DEAL_TITLES = {squeezed(variant.name) for variant in VARIANTS.values()}
_YEAR_FIRST = re.compile(r"(\d{4})(?:[-/.](\d\d?)[-/.](\d\d?)|(\d\d)(\d\d))")
_YEAR_LAST = re.compile(r"(\d\d?)[-/.](\d\d?)[-/.](\d{4})")


class UnreadableDate(Refusal):
    example: date
    sentence = N_(
        "I can't tell which day that is. Name the month, put the year first, as in {example}, or"
        " give the challenge's number or “yesterday”."
    )


class AmbiguousDate(Refusal):
    one: date
    other: date

    def __str__(self) -> str:
        return _(
            "That could be {one} or {other}. Name the month, or put the year first.",
            one=day_name(self.one, "yMMMMd"),
            other=day_name(self.other, "yMMMMd"),
        )


class WrongWeekday(Refusal):
    day: date

    def __str__(self) -> str:
        return _(
            "That date is {day}. Check it, or leave out the day of the week.",
            day=day_name(self.day, "yMMMMEEEEd"),
        )


def read_date(text: str, today: date) -> date:
    """A date, a challenge's number or "yesterday". Without a year, the latest such day so far."""
    days = _days(text, today) if len(text) <= _LONGEST_DATE else []
    match list(dict.fromkeys(days)):
        case [day]:
            return day
        case [one, other]:
            raise AmbiguousDate(one, other)
    raise UnreadableDate(today - DAY)


def _days(text: str, today: date) -> list[date]:
    plain = squeezed(text).strip(".*")
    if (ago := _DAYS_AGO.get(re.sub("['’]", "", plain))) is not None:
        return [today - DAY * ago]
    if (challenge := _CHALLENGE.fullmatch(plain)) and challenge["title"] not in _DEAL_TITLES:
        return [FIRST_DAY + DAY * (int(challenge["number"].replace(",", "")) - 1)]
    if parts := _YEAR_FIRST.fullmatch(plain):
        return _real(*map(int, filter(None, parts.groups())))
    if parts := _YEAR_LAST.fullmatch(plain):
        first, second, year = map(int, parts.groups())
        return _real(year, second, first) + _real(year, first, second)
    return _in_words(_ORDINAL_ENDING.sub("", folded(text)), today)


def _real(year: int, month: int, day: int) -> list[date]:
    with suppress(ValueError):
        return [date(year, month, day)]
    return []


def _in_words(text: str, today: date) -> list[date]:
    words = [word for word in re.findall(r"[^\W\d_]+", text) if word not in _PADDING]
    match sorted(re.findall(r"\d+", text), key=len):
        case [day] if len(day) <= 2:
            years = range(today.year, FIRST_DAY.year - 1, -1)
        case [day, year] if len(day) <= 2 and len(year) == 4:
            years = range(int(year), int(year) + 1)
        case _:
            return []
    if not (named := _month_and_weekday(words)):
        return []
    month, weekday = named
    days = [found for year in years for found in _real(year, month, int(day))]
    days = [found for found in days if found <= today] or days
    fitting = [found for found in days if weekday in (None, found.weekday())]
    if days and not fitting:
        raise WrongWeekday(days[0])
    return fitting[:1]


def _month_and_weekday(words: list[str]) -> tuple[int, int | None] | None:
    if len(words) not in (1, 2):
        return None
    for language in ("en", *OTHER_LANGUAGES):
        months, weekdays = _calendar_words(language)
        for month, *rest in permutations(reversed(words)):  # Spanish "mar" is Tuesday and March
            if month in months and all(word in weekdays for word in rest):
                return months[month], weekdays[rest[0]] if rest else None
    return None


@cache
def _calendar_words(language: str) -> tuple[dict[str, int], dict[str, int]]:
    """The months and the days of the week, whole or cut short: "Sep", "Sept", "Thurs"."""
    locale = Locale(language)
    months, weekdays = (
        {
            spelling: number
            for number, name in names["format"]["wide"].items()
            for spelling in _spellings(name, names["format"]["abbreviated"][number])
        }
        for names in (locale.months, locale.days)
    )
    return months, weekdays


def _spellings(name: str, abbreviation: str) -> list[str]:
    whole, short = folded(name).partition("-")[0], folded(abbreviation).rstrip(".")
    return [short, *(whole[:end] for end in range(len(short), len(whole) + 1))]
