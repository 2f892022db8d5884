"""What time zones are called, by the zone database and by CLDR."""

import re
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from babel import Locale
from babel.core import get_global

from bot.dates.states import STATES
from bot.dates.text import folded

Names = dict[str, list[str]]  # from a name's key to the zones that it may mean
_Pairs = Iterable[tuple[str, list[str]]]  # a name and its zones

# Babel doesn't say where most people live. Each of these leads its country and its zone's name.
LEADING_ZONES = """
    UTC America/New_York America/Chicago America/Denver America/Los_Angeles Europe/London
    Europe/Paris Asia/Tokyo Australia/Sydney Asia/Kolkata Asia/Singapore America/Sao_Paulo
    Europe/Berlin Europe/Madrid Europe/Lisbon Europe/Dublin Europe/Athens Europe/Moscow
    America/Toronto America/Mexico_City America/Santiago America/Guayaquil America/Halifax
    Asia/Shanghai Asia/Seoul Asia/Jakarta Pacific/Auckland
""".split()  # noqa: SIM905
# What people say, and neither source has. The database knows some of the abbreviations as fixed
# offsets, but people mean the place's own clocks.
_SPOKEN_ZONES = {
    "UTC": "utc, gmt, z, greenwich mean, coordinated universal",
    "America/New_York": "est, east coast, boston, miami, atlanta, nyc, washington dc, georgia",
    "America/Chicago": "dallas, houston",
    "America/Denver": "mst",
    "America/Los_Angeles": "west coast, california, san francisco, seattle",
    "America/Toronto": "ottawa",
    "America/Mexico_City": "cdmx, guadalajara",
    "America/Bogota": "medellin, cali",
    "America/Guayaquil": "quito",
    "America/Sao_Paulo": "rio, belo horizonte, porto alegre, curitiba",
    "Europe/London": "bst",
    "Europe/Paris": "cet, cest, lyon, marseille, toulouse, heure francaise",
    "Europe/Berlin": "hamburg, munich, munchen, muenchen, cologne, koln, koeln, frankfurt,"
    " deutsche zeit",
    "Europe/Madrid": "barcelona, seville, sevilla, hora peninsular",
    "Europe/Lisbon": "porto",
    "Europe/Zurich": "bern, geneva, geneve, genf",
    "Asia/Tbilisi": "georgia",
    "Asia/Kolkata": "mumbai, bombay, delhi, new delhi, bengaluru, bangalore, chennai",
    "Asia/Shanghai": "beijing",
    "Asia/Singapore": "sgt",
    "Asia/Manila": "pht",
    "Australia/Sydney": "aest, aedt",
}
_SPOKEN_COUNTRIES = {
    "US": "us, usa, united states of america, eeuu, eua",
    "GB": "uk, britain, great britain, england, scotland, wales, northern ireland",
    "AE": "uae",
    "NL": "holland",
    "CZ": "czech republic",
}
_NOISE = re.compile(
    r"\(.*|^\s*(?:the|(?:hora|heure|horario) d(?:el?|[aou])) |[\s_.'’]|-(?!\d)", re.DOTALL
)
_TIME = re.compile(r"(?<=.)(?:standard|daylight|summer)?time(?:zone)?$")

_KNOWN = available_timezones() - {"localtime", "Factory"}
_COMING_WEEKS = [datetime.now(UTC) + timedelta(weeks=week) for week in range(53)]
_WELL_KNOWN = set(get_global("windows_zone_mapping").values())


def key_of(name: str) -> str:
    """The same for "St. John's time" as for "St_Johns"."""
    return _TIME.sub("", _NOISE.sub("", folded(name)).replace("&", "and"))


def likelihood(zone: str) -> tuple[int, bool]:
    """Sorts the likeliest zones first."""
    place = LEADING_ZONES.index(zone) if zone in LEADING_ZONES else len(LEADING_ZONES)
    return place, zone not in _WELL_KNOWN


def with_distinct_clocks(zones: Iterable[str]) -> list[str]:
    """The likeliest of each set of zones whose clocks agree, likeliest first."""
    leaders: dict[tuple[timedelta | None, ...], str] = {}
    for zone in sorted(zones, key=likelihood):
        leaders.setdefault(_clocks(zone), zone)
    return list(leaders.values())


def narrowed(zones: list[str], to: list[str]) -> list[str]:
    """Those of a region's zones that are a city's or, failing that, keep its time."""
    clocks = set(map(_clocks, to))
    return [zone for zone in zones if zone in to] or [z for z in zones if _clocks(z) in clocks]


@cache
def _clocks(zone: str) -> tuple[timedelta | None, ...]:
    return tuple(map(ZoneInfo(zone).utcoffset, _COMING_WEEKS))


def _current(zone: str) -> str:
    """Asia/Kolkata for Asia/Calcutta."""
    return str(get_global("zone_aliases").get(zone, zone))


def _names(*sources: _Pairs) -> Names:
    """A name means what the first source to have it says."""
    names: Names = {}
    for source in sources:
        own: Names = {}
        for name, zones in source:
            if known := [zone for zone in zones if zone in _KNOWN]:
                own.setdefault(key_of(name), []).extend(known)
        names = own | names
    return names


def _countries(names: Iterable[tuple[str, str]]) -> _Pairs:
    zones = get_global("territory_zones")
    return ((name, zones[code]) for code, name in names if code in zones)


def _cities(locale: Locale) -> _Pairs:
    zones = locale.time_zones.items()
    return ((names["city"], [_current(zone)]) for zone, names in zones if "city" in names)


def _regions(locale: Locale, width: str) -> _Pairs:
    """Names such as "Pacific Time" and "PST"."""
    regions = locale.meta_zones
    for region, zones in _META_ZONES.items():
        if region in regions and width in (names := regions[region]):
            yield from ((name, zones) for name in names[width].values())


def _zones_by_region() -> Names:
    """A region with a leading zone means that one: Eastern Time is New York's, not Panama's."""
    regions: Names = {}
    for zone, region in get_global("meta_zones").items():
        regions.setdefault(region, []).append(_current(zone))
    return {
        region: [zone for zone in LEADING_ZONES if zone in zones][:1] or zones
        for region, zones in regions.items()
    }


def _abbreviations() -> _Pairs:
    """The zone database's own, such as IST."""
    for zone in sorted({*LEADING_ZONES, *map(_current, _WELL_KNOWN)} & _KNOWN):
        names = set(map(ZoneInfo(zone).tzname, _COMING_WEEKS[::13]))
        yield from ((name, [zone]) for name in names if name and name.isalpha())


def _spoken(table: dict[str, str]) -> Iterable[tuple[str, str]]:
    return ((meant, name) for meant, names in table.items() for name in names.split(","))


def _states() -> _Pairs:
    for line in STATES.strip().splitlines():
        zones, _colon, states = line.partition(":")
        for state in states.split(","):
            yield from ((spelling, zones.split()) for spelling in state.split(maxsplit=1))


@cache
def names_in(language: str) -> Names:
    locale = Locale(language)
    countries = _countries(locale.territories.items())
    return _names(countries, _cities(locale), _regions(locale, "long"), _regions(locale, "short"))


_META_ZONES = _zones_by_region()
_LOCALE = Locale("en")
# Made on import, as it takes longer than a command may hold up the others.
ENGLISH_NAMES = _names(
    ((name, [zone]) for zone, name in _spoken(_SPOKEN_ZONES)),
    _countries(_spoken(_SPOKEN_COUNTRIES)),
    ((zone, [zone if "/" in zone else _current(zone)]) for zone in sorted(_KNOWN)),
    _countries(_LOCALE.territories.items()),
    _regions(_LOCALE, "short"),
    _abbreviations(),
    _regions(_LOCALE, "long"),
    ((zone.rpartition("/")[2], [_current(zone)]) for zone in sorted(_KNOWN)),
    _cities(_LOCALE),
)
# What may follow a city. A code has all its meanings: "CA" is both California and Canada.
REGIONS = _names([*_states(), *get_global("territory_zones").items()])
