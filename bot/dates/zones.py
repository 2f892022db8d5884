"""Time zones, as people type them: a city, a country, a zone's name or an offset."""

import re
from collections.abc import Iterator

from bot.dates.text import languages_to_try, squeezed
from bot.dates.zone_names import (
    ENGLISH_NAMES,
    LEADING_ZONES,
    REGIONS,
    Names,
    key_of,
    likelihood,
    names_in,
    narrowed,
    with_distinct_clocks,
)
from bot.games.refusals import Refusal
from bot.locales import N_, _, listed

_MOST_ZONES = 25  # as many as a menu holds
_LONGEST_NAME, _LONGEST_CODE = 100, 3
_CITY_AND_REGION = re.compile(r"(.*\w)[\s/–-]+([\w.]+)")
_OFFSET = re.compile(r"(?:utc|gmt)?([+-])(\d{1,2})(?:[:.]?([0-5]\d))?(?:\(.*)?")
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


class UnknownZone(Refusal):
    sentence = N_(
        "I don't know that place or time zone. Which country is it in? Give the country, such as"
        " India, or a large city, such as London."
    )


class SeveralZones(Refusal):
    zones: list[str]  # likeliest first, each with different clocks

    def __str__(self) -> str:
        return _(
            "That could be any of several time zones: {zones}. Which do you mean?",
            zones=listed(self.zones),
        )


def read_zone(text: str) -> str:
    """The zone's name in the zone database."""
    match _zones_named(text):
        case []:
            raise UnknownZone
        case [zone]:
            return zone
        case zones:
            raise SeveralZones(zones)


def zones_like(text: str) -> list[str]:
    """Zones that the text may mean, or be the start of, the likeliest first."""
    if not (key := key_of(text[:_LONGEST_NAME])):
        return LEADING_ZONES[:_MOST_ZONES]
    if key not in ENGLISH_NAMES and any(name.startswith(key) for name in ENGLISH_NAMES):
        return _completions(key, ENGLISH_NAMES)
    return (
        _zones_named(text) or _completions(key, ENGLISH_NAMES) or _completions(key, *_other_names())
    )


def _zones_named(text: str) -> list[str]:
    if len(text) > _LONGEST_NAME:
        return []
    if offset := _OFFSET.fullmatch(squeezed(text)):
        return _at_offset(offset[1], int(offset[2]), int(offset[3] or 0))
    return with_distinct_clocks(_zones_of_place(text.partition("(")[0].strip()))[:_MOST_ZONES]


def _zones_of_place(text: str) -> list[str]:
    """In "London, ON" the state or country decides, and the city can only narrow it down."""
    city, comma, region = text.rpartition(",")
    if not comma:
        if zones := _look_up(text):
            return zones
        if not (parts := _CITY_AND_REGION.fullmatch(text)):
            return []
        city, region = parts.groups()
    zones, key = _look_up(region), key_of(region)
    if city and key in REGIONS:  # after a city, "CT" is Connecticut and not Central Time
        zones = REGIONS[key] + (zones if len(key) > _LONGEST_CODE else [])
    in_city = narrowed(zones, to=_zones_of_place(city)) if city else []
    return in_city or (zones if comma or (region.isupper() and key in REGIONS) else [])


def _at_offset(sign: str, hours: int, minutes: int) -> list[str]:
    if minutes:
        return _look_up(_PART_HOURS.get(f"{sign}{hours}:{minutes}", ""))
    # The database's own signs are the other way round.
    return _look_up(f"Etc/GMT{'-' if sign == '+' else '+'}{hours}")


def _look_up(name: str) -> list[str]:
    key = key_of(name)
    if zones := ENGLISH_NAMES.get(key):
        return zones
    state = REGIONS.get(key, []) if len(key) > _LONGEST_CODE else []
    return next((names[key] for names in _other_names() if key in names), state)


def _other_names() -> Iterator[Names]:
    """Each language is loaded only once it is needed."""
    return (names_in(language) for language in languages_to_try() if language != "en")


def _completions(key: str, *languages: Names) -> list[str]:
    found = [
        (not name.startswith(key), likelihood(zone), zone)
        for names in languages
        for name, zones in names.items()
        if key in name or _goes_on_to_time(key, name)
        for zone in zones
    ]
    return list(dict.fromkeys(zone for *_order, zone in sorted(found)))[:_MOST_ZONES]


def _goes_on_to_time(key: str, name: str) -> bool:
    """Whether this is on the way from "Pacific" to "Pacific Standard Time"."""
    endings = ("timezone", "standardtime", "daylighttime", "summertime")
    return key.startswith(name) and any(f"{name}{end}".startswith(key) for end in endings)
