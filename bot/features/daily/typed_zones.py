"""Time zones, as people type them: a city, a country, a zone's name or an offset."""

import re

from bot.features.daily.typed_text import OTHER_LANGUAGES, squeezed
from bot.features.daily.zone_names import (
    ENGLISH_NAMES,
    LEADING_ZONES,
    Names,
    key_of,
    likelihood,
    names_in,
    with_distinct_clocks,
)
from bot.games.refusals import Refusal
from bot.locales import N_, _, listed

_MOST_ZONES = 25  # as many as a menu holds
_LONGEST_NAME = 100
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
        _zones_named(text)
        or _completions(key, ENGLISH_NAMES)
        or _completions(key, *map(names_in, OTHER_LANGUAGES))
    )


def _zones_named(text: str) -> list[str]:
    if len(text) > _LONGEST_NAME:
        return []
    if offset := _OFFSET.fullmatch(squeezed(text)):
        return _at_offset(offset[1], int(offset[2]), int(offset[3] or 0))
    # In "London, Canada" the country decides, and the city can only narrow it down.
    city, _comma, country = text.partition("(")[0].rpartition(",")
    zones = _look_up(country)
    in_city = [zone for zone in _look_up(city) if zone in zones] if city else []
    return with_distinct_clocks(in_city or zones)[:_MOST_ZONES]


def _at_offset(sign: str, hours: int, minutes: int) -> list[str]:
    if minutes:
        return _look_up(_PART_HOURS.get(f"{sign}{hours}:{minutes}", ""))
    # The database's own signs are the other way round.
    return _look_up(f"Etc/GMT{'-' if sign == '+' else '+'}{hours}")


def _look_up(name: str) -> list[str]:
    key = key_of(name)
    return ENGLISH_NAMES.get(key) or [
        zone for language in OTHER_LANGUAGES for zone in names_in(language).get(key, ())
    ]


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
