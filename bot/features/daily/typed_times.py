"""Times, zones and dates, as people type them."""

import re
import unicodedata
from contextlib import suppress
from datetime import date, time, timedelta
from functools import cache
from zoneinfo import available_timezones

from bot.features.daily.calendar import DAY, FIRST_DAY
from bot.games.refusals import Refusal
from bot.locales import N_

_TIME = re.compile(
    r"(?:at|@)?(\d{1,2}?)(?:[:;.,h]?(\d\d)(?::00)?)?(?:h|hrs?|hours|o.?clock)?"
    r"(?:([ap])\.?(?:m\.?)?)?\.?"
)
_HALVES_OF_DAY = {"inthemorning": "am", "intheafternoon": "pm", "intheevening": "pm"}
_OFFSET = re.compile(r"(?:utc|gmt)?([+-])(\d{1,2})(?::?(\d\d))?")
_NAMED_TIMES = {"noon": time(12), "midday": time(12), "midnight": time(0)}
# The zone database knows some of these as fixed offsets, but people mean the place's own clocks.
_SHORT_NAMES = {
    "UTC": "utc gmt z",
    "America/New_York": "et est edt eastern",
    "America/Chicago": "ct cdt central",
    "America/Denver": "mt mst mdt mountain",
    "America/Los_Angeles": "pt pst pdt pacific",
    "Europe/London": "uk bst",
    "Europe/Paris": "cet cest",
    "Asia/Tokyo": "jst",
    "Australia/Sydney": "aest aedt",
}
# The database has fixed offsets only for whole hours. These places never change their clocks.
_PART_HOURS = {
    "-9:30": "Pacific/Marquesas",
    "+3:30": "Asia/Tehran",
    "+4:30": "Asia/Kabul",
    "+5:30": "Asia/Kolkata",
    "+5:45": "Asia/Kathmandu",
    "+6:30": "Asia/Yangon",
    "+8:45": "Australia/Eucla",
    "+9:30": "Australia/Darwin",
}
_COMMON_ZONES = [*_SHORT_NAMES, "Asia/Kolkata", "Asia/Singapore", "America/Sao_Paulo"]


class UnreadableTime(Refusal):
    sentence = N_("I can't read that time. Try 9, 9am, 09:00 or 21.30.")


class UnknownZone(Refusal):
    examples: str
    sentence = N_("I don't know that time zone. Name a city in it, such as {examples}.")


class UnreadableDate(Refusal):
    example: date
    sentence = N_(
        "I can't tell which day that is. Put the year first, as in {example}, or give the"
        " challenge's number or “yesterday”."
    )


def _plain(text: str) -> str:
    """Without case, accents, spaces, invisible marks or typographic dashes."""
    letters = unicodedata.normalize("NFKD", text.casefold()).translate({0x2212: "-", 0x2013: "-"})
    return re.sub(r"[\s_\u0300-\u036f\u200b-\u200f\u202a-\u202e\u2060-\u2069]", "", letters)


def _keeping_gaps(text: str) -> str:
    """Plain text in which numbers stay apart: "2026 1 11" is not the first of November."""
    return _plain(re.sub(r"(?<=\d)\s+(?=\d)", ".", text))


def read_time(text: str) -> time:
    plain = _keeping_gaps(text)
    if named := _NAMED_TIMES.get(re.sub(r"^(at)?(12([:.]00)?)?|\.$", "", plain)):
        return named
    for words, half in _HALVES_OF_DAY.items():
        plain = plain.replace(words, half)
    if match := _TIME.fullmatch(plain):
        hour, minute, half = int(match[1]), int(match[2] or 0), match[3]
        fits_half = hour in {"a": range(13), "p": range(1, 24), None: range(25)}[half]
        if half and hour <= 12:
            hour = hour % 12 + (12 if half == "p" else 0)
        if fits_half and minute < 60 and (hour, minute) <= (24, 0):
            return time(hour % 24, minute)
    raise UnreadableTime


@cache
def _zones() -> dict[str, str]:
    names = sorted(available_timezones() - {"localtime", "Factory"})
    zones = {_plain(name): name for name in names}
    zones |= {short: name for name, shorts in _SHORT_NAMES.items() for short in shorts.split()}
    return zones


def zones_like(text: str) -> list[str]:
    """Zones that the text may mean, the likeliest first."""
    plain = _plain(text)
    if not plain:
        return _COMMON_ZONES
    if (offset := _OFFSET.fullmatch(plain)) and int(offset[3] or 0):
        plain = _plain(_PART_HOURS.get(f"{offset[1]}{int(offset[2])}:{offset[3]}", plain))
    elif offset:
        # The database's own signs are the other way round.
        plain = f"etc/gmt{'-' if offset[1] == '+' else '+'}{int(offset[2])}"
    if plain in _zones():
        return [_zones()[plain]]
    found = [key for key in _zones() if plain in key]
    found.sort(key=lambda key: _zones()[key] not in _COMMON_ZONES)
    found.sort(key=lambda key: (not key.endswith(f"/{plain}"), f"/{plain}" not in key))
    return list(dict.fromkeys(_zones()[key] for key in found))


def read_zone(text: str) -> str:
    text = text.partition("(")[0]  # a client may send a suggestion's label: "UTC (now 09:00)"
    plain, candidates = _plain(text), zones_like(text)
    exact = plain in _zones() or _OFFSET.fullmatch(plain)
    if candidates and (exact or _plain(candidates[0]).endswith(f"/{plain}")):
        return candidates[0]
    raise UnknownZone(", ".join(candidates[:3] or ["Europe/London", "America/New_York"]))


def read_date(text: str, today: date) -> date:
    """A date in year-month-day order, a challenge's number, or "yesterday"."""
    plain = _keeping_gaps(text).rstrip(".")
    if plain in ("today", "yesterday"):
        return today if plain == "today" else today - DAY
    if number := re.fullmatch(r"#?(\d{1,5})(·.*)?", plain):  # or a suggestion's whole label
        return FIRST_DAY + timedelta(days=int(number[1]) - 1)
    parts = re.fullmatch(r"(\d{4})(?:[-/.](\d\d?)[-/.](\d\d?)|(\d\d)(\d\d))", plain)
    with suppress(ValueError):
        if parts:
            return date(*map(int, filter(None, parts.groups())))
    raise UnreadableDate(today - DAY)
