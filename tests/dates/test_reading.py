from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo, available_timezones

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.dates.days import AmbiguousDate, UnreadableDate, WrongWeekday, read_date
from bot.dates.numbering import challenge_number
from bot.dates.times import UnreadableTime, read_time
from bot.dates.zones import SeveralZones, UnknownZone, read_zone, zones_like
from bot.games.refusals import Refusal

TODAY = date(2026, 3, 2)


def test_every_hour_and_every_minute_in_every_usual_form():
    for hour in range(24):
        clock_hour, half = (hour - 1) % 12 + 1, "ap"[hour // 12]
        for minute in range(60) if hour in (1, 12, 23) else (0, 5, 30, 59):
            forms = [f"{h}{mark}{minute:02}" for h in (hour, f"{hour:02}") for mark in ":.,h "]
            forms += [f"{hour:02}{minute:02}", f"{hour}:{minute:02}:00"]
            forms += [f"{clock_hour}{mark}{minute:02} {half}m" for mark in (":", ".", "")]
            if not minute:
                forms += [f"{hour}", f"{hour:02}", f"{hour}h", f"{clock_hour}{half}m"]
                forms += [f"{clock_hour} {half.upper()}.M.", f"{clock_hour}{half}"]
            assert {form: read_time(form) for form in forms} == dict.fromkeys(
                forms, time(hour, minute)
            )


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        (" 9 o’clock ", "09:00"),
        ("at 9", "09:00"),
        ("9.", "09:00"),
        ("0900 hrs", "09:00"),
        ("９：３０", "09:30"),
        ("\u200e9:30\u202fPM", "21:30"),
        ("21:30pm", "21:30"),
        ("7 in the evening", "19:00"),
        ("6.15 in the morning", "06:15"),
        ("Noon.", "12:00"),
        ("12:00 noon", "12:00"),
        ("at midnight", "00:00"),
        ("24:00", "00:00"),
    ],
)
def test_other_ways_to_give_a_time(typed, meant):
    assert read_time(typed) == time.fromisoformat(meant)


@pytest.mark.parametrize(
    "typed",
    ["", "25", "24:01", "9:60", "9.5", "13am", "0pm", "24pm", "1 2", "9-10am", "9 EST", "soon"],
)
def test_a_time_in_doubt_is_refused(typed):
    with pytest.raises(UnreadableTime, match=r"21\.30"):
        read_time(typed)


@pytest.mark.parametrize(
    ("typed", "zone"),
    [
        ("london", "Europe/London"),
        ("New York", "America/New_York"),
        ("São Paulo", "America/Sao_Paulo"),
        ("europe/berlin ", "Europe/Berlin"),
        ("EST", "America/New_York"),
        ("gmt", "UTC"),
        ("Asia/Tokyo (now 21:00)", "Asia/Tokyo"),
        *((typed, "America/Chicago") for typed in ("CST", "c.s.t.", "Central Standard Time")),
        *((typed, "America/Los_Angeles") for typed in ("Pacific Time", "PST", "Seattle, USA")),
        *((typed, "America/New_York") for typed in ("Eastern", "eastern time zone", "ET")),
        *((typed, "Asia/Kolkata") for typed in ("India", "Mumbai", "Pune, India", "Inde")),
        *((typed, "Europe/London") for typed in ("UK", "the U.K.", "BST", "UK time", "Londres")),
        *((typed, "Europe/Berlin") for typed in ("Germany", "Deutschland", "Alemanha")),
        *((typed, "Europe/Paris") for typed in ("CET", "Central European Summer Time", "MEZ")),
        *((typed, "America/Sao_Paulo") for typed in ("horario de Brasilia", "BRT", "Brasília")),
        ("MST", "America/Denver"),
        ("Manaus, Brazil", "America/Manaus"),
        ("St. John’s", "America/St_Johns"),
        ("Trinidad and Tobago", "America/Port_of_Spain"),
        ("Samoa", "Pacific/Apia"),
        ("Japan", "Asia/Tokyo"),
        ("KST", "Asia/Seoul"),
    ],
)
def test_zones_by_name(typed, zone):
    assert read_zone(typed) == zones_like(typed)[0] == zone


@pytest.mark.parametrize(
    ("typed", "first"),
    [
        ("IST", ["Asia/Kolkata", "Europe/Dublin", "Asia/Jerusalem"]),
        ("Brazil", ["America/Sao_Paulo"]),
        ("Brésil", ["America/Sao_Paulo"]),
        ("USA", ["America/New_York", "America/Chicago", "America/Denver", "America/Los_Angeles"]),
        ("España", ["Europe/Madrid", "Atlantic/Canary"]),
        ("Russia", ["Europe/Moscow"]),
        ("London, Canada", ["America/Toronto"]),
        ("Georgia", ["America/New_York", "Asia/Tbilisi"]),
    ],
)
def test_a_name_for_several_clocks_offers_each_once(typed, first):
    with pytest.raises(SeveralZones, match=first[0]) as caught:
        read_zone(typed)
    zones = caught.value.zones
    assert zones[: len(first)] == first
    assert zones_like(typed) == zones
    days = [datetime.now(UTC) + timedelta(days) for days in range(366)]
    assert 1 < len({tuple(map(ZoneInfo(zone).utcoffset, days)) for zone in zones}) == len(zones)


@pytest.mark.parametrize(
    ("typed", "zone"),
    [("indi", "Asia/Kolkata"), ("pacific t", "America/Los_Angeles"), ("allem", "Europe/Berlin")],
)
def test_half_a_name_is_completed(typed, zone):
    assert zones_like(typed)[0] == zone


@pytest.mark.parametrize(
    ("typed", "hours"),
    [
        ("UTC+2", 2),
        ("gmt −5", -5),
        ("+14:00", 14),
        ("utc-0", 0),
        ("UTC+5:30", 5.5),
        ("+0545", 5.75),
    ],
)
def test_an_offset_holds_all_year_with_the_sign_that_people_mean(typed, hours):
    for month in (1, 7):
        moment = datetime(2026, month, 1, tzinfo=ZoneInfo(read_zone(typed)))
        assert moment.utcoffset() == timedelta(hours=hours)


@pytest.mark.parametrize(
    "typed", ["", "lon", "Pune", "Paris, Narnia", "UTC+15", "+5:20", "../UTC", "localtime"]
)
def test_a_zone_in_doubt_is_refused(typed):
    with pytest.raises(UnknownZone, match="Which country"):
        read_zone(typed)


def test_every_zone_is_suggested_by_its_own_name():
    assert zones_like("lon")[0] == "Europe/London"
    for zone in available_timezones():
        if "/" in zone:
            assert zones_like(zone)[0] == read_zone(zone) == zone


def test_dates():
    day = TODAY - timedelta(1)
    number = challenge_number(day)
    forms = [
        "2026-03-01",
        "2026/3/1",
        "2026 3 1",
        "20260301",
        "Yesterday.",
        f"#{number}",
        f"{number}",
    ]
    assert {read_date(form, TODAY) for form in [*forms, f"#{number} · Sunday {day}"]} == {day}
    for doubtful in ("2026-02-30", "2026-111", "Monday", "", "30 Feb", "May 2025", "Penguin #3"):
        with pytest.raises(UnreadableDate, match="year first"):
            read_date(doubtful, TODAY)


@pytest.mark.parametrize(
    "typed",
    [
        *("1 December 2025", "Dec 1", "Monday 1 December", "Mon, Dec. 1st, 2025", "1dec"),
        *("the 1st of December", "Daily #335", "Penguin Daily #335", "daily 335"),
        *("Baker's Game Daily #335", "#335 · Mon 2025-12-01", "lunes, 1 de diciembre de 2025"),
        *("segunda-feira, 1º de dezembro", "le 1er décembre", "1 dec.", "Mo., 1. Dezember 2025"),
    ],
)
def test_a_date_in_words(typed):
    assert read_date(typed, TODAY) == date(2025, 12, 1)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("2 March", "2026-03-02"),
        ("3 March", "2025-03-03"),
        ("Saturday 1 March", "2025-03-01"),
        ("mar 4 mar", "2025-03-04"),
        ("Sept 9", "2025-09-09"),
        ("25/12/2025", "2025-12-25"),
        ("12/25/2025", "2025-12-25"),
        ("2.2.2026", "2026-02-02"),
        ("gestern", "2026-03-01"),
    ],
)
def test_a_date_with_only_one_likely_meaning(typed, meant):
    assert str(read_date(typed, TODAY)) == meant


def test_a_date_with_two_meanings_is_refused_by_name():
    with pytest.raises(AmbiguousDate, match="1 December 2025 or 12 January 2025"):
        read_date("1/12/2025", TODAY)
    with pytest.raises(WrongWeekday, match=r"Monday,? 1 December 2025"):
        read_date("Tuesday 1 December", TODAY)


@settings(derandomize=True, deadline=None, database=None)
@given(st.text(st.characters()) | st.text("0123456789:.-+#apmh ", max_size=10))
def test_no_text_is_a_crash(typed):
    for read in (read_time, read_zone, lambda text: read_date(text, TODAY)):
        try:
            assert read(typed) is not None
        except Refusal as refusal:
            assert str(refusal)
