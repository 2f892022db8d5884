from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo, available_timezones

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.features.daily.calendar import challenge_number
from bot.features.daily.typed_times import (
    UnknownZone,
    UnreadableDate,
    UnreadableTime,
    read_date,
    read_time,
    read_zone,
    zones_like,
)
from bot.games.refusals import Refusal

TODAY = date(2026, 3, 2)


def test_every_minute_in_every_usual_form():
    for hour in range(24):
        clock_hour, half = (hour - 1) % 12 + 1, "ap"[hour // 12]
        for minute in range(60):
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
    ],
)
def test_zones_by_name(typed, zone):
    assert read_zone(typed) == zone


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


@pytest.mark.parametrize("typed", ["", "lon", "America", "UTC+15", "+5:20", "../UTC", "localtime"])
def test_a_zone_in_doubt_is_refused(typed):
    with pytest.raises(UnknownZone):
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
    for doubtful in ("01/03/2026", "2026-02-30", "2026-111", "Monday", ""):
        with pytest.raises(UnreadableDate, match="year first"):
            read_date(doubtful, TODAY)


@settings(derandomize=True, deadline=None, database=None)
@given(st.text() | st.text("0123456789:.-+#apmh ", max_size=10))
def test_no_text_is_a_crash(typed):
    for read in (read_time, read_zone, lambda text: read_date(text, TODAY)):
        try:
            assert read(typed) is not None
        except Refusal as refusal:
            assert str(refusal)
