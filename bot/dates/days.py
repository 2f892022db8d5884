"""Dates, as people type them and as the bot writes them."""

import re
from contextlib import suppress
from datetime import date, timedelta
from functools import cache
from itertools import permutations

from babel import Locale

from bot.dates.numbering import FIRST_DAY, day_numbered
from bot.dates.text import folded, languages_to_try, squeezed
from bot.engine.variants import VARIANTS
from bot.games.refusals import Refusal
from bot.locales import ENGLISH, N_, _, day_name, spoken

_LONGEST_DATE = 100
_DAYS_AGO = {
    **dict.fromkeys(("today", "hoy", "hoje", "aujourdhui", "heute"), 0),
    **dict.fromkeys(("yesterday", "ayer", "ontem", "hier", "gestern"), 1),
    **dict.fromkeys(("thedaybeforeyesterday", "daybeforeyesterday", "anteayer", "antesdeayer"), 2),
    **dict.fromkeys(("antier", "anteontem", "antesdeontem", "avanthier", "vorgestern"), 2),
}
_SOME_DAYS_AGO = re.compile(
    r"(?:hace|ha|faz|ilya|vor)(\d{1,3})(?:dias?|jours?|tag(?:en)?)|(\d{1,3})(?:days?ago|dias?atras)"
)
_PADDING = {"the", "of", "on", "el", "de", "del", "dia", "em", "no", "feira", "le", "du"}
_PADDING |= {"am", "den", "der", "dem", "vom"}
_ORDINAL_ENDING = re.compile(r"(?<=\d)(?:st|nd|rd|th|er|ro|\.?o)\b")
_FIRST = re.compile(r"\b(?:first|primero|primeiro|premier|erste[nr]?)\b")
# "335", "Penguin Daily #335", or a suggestion's whole label.
_CHALLENGE = re.compile(r"(?:(?P<title>[^\d#]*)#|\D*daily)?(?P<number>\d[,.]\d{3}|\d{1,5})(?:·.*)?")
_DEAL_TITLES = {squeezed(variant.name) for variant in VARIANTS.values()}
_YEAR_FIRST = re.compile(r"(\d{4})(?:[-/.](\d\d?)[-/.](\d\d?)|(\d\d)(\d\d))")
_YEAR_LAST = re.compile(r"\D*(\d\d?)[-/. ]+(\d\d?)(?:[-/. ]+(\d{4}|\d\d))?\W*")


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
    raise UnreadableDate(today - timedelta(days=1))


def _days(text: str, today: date) -> list[date]:
    plain = squeezed(text).strip(".*\"'“”„«»")
    letters = re.sub("['’]|(?<=[a-z])-(?=[a-z])", "", plain)
    if (ago := _DAYS_AGO.get(letters)) is not None:
        return [today - timedelta(days=ago)]
    if some := _SOME_DAYS_AGO.fullmatch(letters):
        return [today - timedelta(days=int(some[1] or some[2]))]
    if (challenge := _CHALLENGE.fullmatch(plain)) and challenge["title"] not in _DEAL_TITLES:
        return [day_numbered(int(re.sub("[,.]", "", challenge["number"])))]
    if parts := _YEAR_FIRST.fullmatch(plain):
        return _real(*map(int, filter(None, parts.groups())))
    text = _FIRST.sub("1", _ORDINAL_ENDING.sub("", folded(text)))
    words = [word for word in re.findall(r"[^\W\d_]+", text) if word not in _PADDING]
    return _in_figures(text, words, today) or _in_words(text, words, today)


def _real(year: int, month: int, day: int) -> list[date]:
    with suppress(ValueError):
        return [date(year, month, day)]
    return []


def _latest(year: str | None, month: int, day: int, today: date) -> list[date]:
    """The dates that fit, the likeliest first."""
    if year:
        return _real(int(year) + (2000 if len(year) == 2 else 0), month, day)
    years = range(today.year, FIRST_DAY.year - 1, -1)
    days = [found for one in years for found in _real(one, month, day)]
    return [found for found in days if found <= today] or days


def _on_weekday(weekday: int | None, *readings: list[date]) -> list[date]:
    """The likeliest date of each reading."""
    fitting = [[day for day in days if weekday in (None, day.weekday())] for days in readings]
    if not any(fitting) and (wrong := next(filter(None, readings), None)):
        raise WrongWeekday(wrong[0])
    return [days[0] for days in fitting if days]


def _in_figures(text: str, words: list[str], today: date) -> list[date]:
    """Only English is written with the month first as well, so only there can it be in doubt."""
    if not (parts := _YEAR_LAST.fullmatch(text)):
        return []
    weekday = _weekday(words[0]) if len(words) == 1 else None
    if words and weekday is None:
        return []
    first, second, year = int(parts[1]), int(parts[2]), parts[3]
    day_first, month_first = (
        _latest(year, second, first, today),
        _latest(year, first, second, today),
    )
    if day_first and spoken() != ENGLISH:
        month_first = []
    return _on_weekday(weekday, day_first, month_first)


def _in_words(text: str, words: list[str], today: date) -> list[date]:
    match sorted(re.findall(r"\d+", text), key=len):
        case [day] if len(day) <= 2:
            year = None
        case [day, year] if len(day) <= 2 and len(year) == 4:
            pass
        case _:
            return []
    if not (named := _month_and_weekday(words)):
        return []
    month, weekday = named
    return _on_weekday(weekday, _latest(year, month, int(day), today))


def _weekday(word: str) -> int | None:
    named = (_calendar_words(language)[1].get(word) for language in languages_to_try())
    return next((weekday for weekday in named if weekday is not None), None)


def _month_and_weekday(words: list[str]) -> tuple[int, int | None] | None:
    if len(words) not in (1, 2):
        return None
    for language in languages_to_try():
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
