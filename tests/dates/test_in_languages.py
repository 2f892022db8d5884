"""Dates, times and places, as speakers of each language type them."""

from datetime import date, timedelta

import pytest
from babel.dates import format_date

from bot.dates.days import AmbiguousDate, UnreadableDate, WrongWeekday, read_date
from bot.dates.times import UnreadableTime, read_time
from bot.dates.zones import SeveralZones, UnknownZone, read_zone
from bot.games.refusals import Refusal
from bot.locales import ENGLISH, LANGUAGES, speaking

TODAY = date(2026, 12, 29)  # a Tuesday


def cases(table):
    """Each line is what is meant, and the ways to type it."""
    lines = (line.split(" = ") for line in table.strip().splitlines())
    return [(meant.strip(), typed) for meant, ways in lines for typed in ways.split(" | ")]


def misread(table, read):
    def outcome(typed):
        try:
            return read(typed)
        except Refusal as refusal:
            return str(refusal)

    return {typed: outcome(typed) for meant, typed in cases(table) if outcome(typed) != meant}


DATES = {
    "de": """
        2026-12-05 = 05.12.2026 | 5.12.26 | 5.12. | 5. 12. 2026 | am 5.12. | Sa., 05.12.2026 | 5/12
        2026-12-24 = 24.12. | 24.12 | vom 24. Dezember | vor 5 Tagen | 12/24/2026 | „24.12.“
        2026-12-27 = vorgestern
        2025-12-30 = 30.12.
        2027-09-28 = #1.001
    """,
    "es": """
        2026-12-05 = 05/12/2026 | 5-12-26 | el 5/12 | sábado 5/12 | el día 5 de diciembre
        2026-12-01 = primero de diciembre | 1ro de diciembre | mar 1/12
        2026-12-27 = anteayer | antier | antes de ayer | hace 2 días
    """,
    "fr": """
        2026-12-05 = 05/12/2026 | le 5/12 | 05.12.26 | sam. 5/12
        2026-12-01 = le premier décembre | 1er/12
        2026-12-27 = avant-hier | il y a 2 jours
    """,
    "pt-BR": """
        2026-12-05 = 05/12/2026 | dia 5/12 | no dia 5 de dezembro | sábado, 05/12
        2026-12-01 = primeiro de dezembro | terça-feira, 1º/12
        2026-12-27 = anteontem | há 2 dias | 2 dias atrás
    """,
    "en-US": """
        2026-12-24 = 24/12 | 12/24 | 12/24/26 | 24.12. | 5 days ago
        2026-12-05 = Sat 5/12 | Saturday 12/5
        2026-12-27 = the day before yesterday
    """,
}


@pytest.mark.parametrize("locale", DATES)
def test_dates(locale):
    with speaking(locale):
        assert not misread(DATES[locale], lambda typed: str(read_date(typed, TODAY)))


@pytest.mark.parametrize("language", sorted({*LANGUAGES} - {ENGLISH}))
def test_every_date_of_a_year_as_the_language_writes_it(language):
    with speaking(language):
        for day in (TODAY - timedelta(days) for days in range(0, 365, 3)):
            for width in ("short", "medium", "long", "full"):
                assert read_date(format_date(day, width, language), TODAY) == day


@pytest.mark.parametrize("typed", ["05.12.2026", "5/12", "5/12/26"])
def test_english_has_two_orders(typed):
    with pytest.raises(AmbiguousDate, match="5 December 2026 or 12 May 2026"):
        read_date(typed, TODAY)


def test_a_date_in_doubt_is_refused():
    with speaking("de"):
        with pytest.raises(WrongWeekday):  # though 12 May is a Tuesday
            read_date("Dienstag, 5.12.2026", TODAY)
        for typed in ("31.02.", "13.13.", "5.12.202", "bald 5.12.", "5.12. Mai", "1.2.3.4"):
            with pytest.raises(UnreadableDate):
                read_date(typed, TODAY)


TIMES = """
    21:00 = 9 de la noche | a las nueve de la noche | 9 da noite | às 21h | 21 hs | 9 p. m.
    21:00 = 9 Uhr am Abend | 9 por la noche | vers 21 heures
    21:00 = 9h du soir | neuf heures du soir | 9 Uhr abends | abends um neun | nine at night
    09:00 = 9 de la mañana | 9 da manhã | à 9h du matin | morgens um 9 Uhr | 9 Uhr früh | nine am
    15:00 = 3 de la tarde | três da tarde | 3h de l’après-midi | 3 Uhr nachmittags | 15 de la tarde
    02:00 = 2 de la madrugada | 2 de la noche | 2 Uhr nachts | 2 at night | duas da manhã
    13:00 = la una de la tarde | uma da tarde | ein Uhr mittags | 1 del mediodía
    00:00 = 12 de la noche | a medianoche | à meia-noite | à minuit | 12 Uhr nachts | 12 midnight
    12:00 = 12 del mediodía | al mediodía | ao meio-dia | meio dia | à midi | 12 Uhr mittags
    12:30 = midi et demi | meio-dia e meia | halb eins mittags | 12 y media | midi 30
    00:30 = minuit et demi | meia-noite e meia | halb 1 nachts | half past midnight
    08:30 = halb 9 | halb neun | half past eight | half 8 | ocho y media | 8 e meia | 8 Uhr 30
    21:30 = 9 y media de la noche | 21h30min | 21 heures 30 | halb 10 abends | 21.30 Uhr
    08:45 = quarter to 9 | Viertel vor neun | dreiviertel 9 | 9 menos cuarto | 9h moins le quart
    09:15 = a quarter past nine | Viertel nach 9 | 9 y cuarto | 9 heures et quart | 9 e quinze
    08:50 = ten to nine | zehn vor neun | 9 menos diez | dez para as nove
    11:30 = halb 12 vormittags
"""


def test_times():
    assert not misread(TIMES, lambda typed: f"{read_time(typed):%H:%M}")


@pytest.mark.parametrize(
    "typed",
    [
        *("de la noche", "21 de la mañana", "9 de la madrugada", "viertel 10", "halb 9:30"),
        *("9 to 10", "9 y 10 y 11", "9 morgens abends", "mañana", "5 Uhr nachts", "9 am pm"),
    ],
)
def test_a_time_in_doubt_is_refused(typed):
    with pytest.raises(UnreadableTime):
        read_time(typed)


PLACES = """
    America/Toronto = Toronto, ON | toronto on | London, ON | Toronto, Ontario, Canada | Toronto, CA
    America/Toronto = Montréal, QC | Québec | Kingston ON
    America/Vancouver = Vancouver, BC | Vancouver, B.C.
    America/Los_Angeles = Los Angeles, CA | Portland, OR | Seattle, WA | Vancouver, Oregon
    America/New_York = Hartford, CT | Athens, Ohio | Washington, D.C. | Miami, FL | Atlanta, Georgia
    America/Chicago = Dallas, TX | Chicago IL | Birmingham, Alabama
    America/Sao_Paulo = São Paulo, SP | Campinas - SP | Niterói/RJ | Minas Gerais | Rio de Janeiro
    America/Manaus = Manaus, AM
    America/Mexico_City = CDMX | Guadalajara, Jal. | hora de Ciudad de México
    Australia/Perth = Perth, WA
    Europe/London = London, UK | Perth, Scotland | London England
    Europe/Berlin = Berlin, DE | München | Köln, Deutschland | deutsche Zeit
    Europe/Madrid = Madrid, ES | Barcelona | hora de Madrid
    Europe/Paris = Paris France | heure de Paris | Lyon
    Europe/Lisbon = Lisboa, PT | horário de Lisboa
    Asia/Tbilisi = Tbilisi, Georgia
"""


@pytest.mark.parametrize("language", LANGUAGES)
def test_places(language):
    with speaking(language):
        assert not misread(PLACES, read_zone)


def test_a_place_in_doubt_is_asked_about():
    with pytest.raises(SeveralZones) as texas:
        read_zone("Paris, Texas")
    assert texas.value.zones == ["America/Chicago", "America/Denver"]
    for typed in ("ON", "Little Italy", "Toronto, XX", "come on"):
        with pytest.raises(UnknownZone):
            read_zone(typed)
