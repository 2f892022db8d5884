"""Whatever a translation tells a member to type is understood."""

import re
from datetime import date, time

import pytest

from bot.dates.days import read_date
from bot.dates.numbering import challenge_number
from bot.dates.times import read_time
from bot.dates.zones import read_zone
from bot.engine.deals import deal
from bot.engine.notation import Ambiguous, Refused, read, vocabulary_for
from bot.engine.variants import PENGUIN
from bot.features.daily.calendar import DAY
from bot.locales import LANGUAGES, _, catalogue, day_name, speaking
from tests.locales.catalogues import template

TODAY = date(2026, 12, 25)
_QUOTED = re.compile(r"`([^`]+)`|[„“«]\s*([^„“”«»]+?)\s*[“”»]")
_WHOLE_MOVE = re.compile(r"\d\w?♣? (to|on) \w+|\d[cs]|dig \d.+")
_TIME = re.compile(r"\d+(?:[:.h]\d\d|h|am)?")


@pytest.fixture(params=LANGUAGES)
def language(request):
    with speaking(request.param):
        yield request.param


def english():
    return [one.id for one in template() if one.id and isinstance(one.id, str)]


def translated(language, start):
    (message,) = (one for one in english() if one.startswith(start))
    return catalogue(language).gettext(message)


def quoted(text):
    return ["".join(groups) for groups in _QUOTED.findall(text)]


def meaning(position, text, language):
    """The moves, or why there are none. Text that is not understood raises."""
    try:
        return read(position, text, vocabulary=vocabulary_for(language)).code
    except Refused as refusal:
        return refusal.reasons
    except Ambiguous as question:
        return [reading.code for reading in question.readings]


def test_a_quoted_move_means_what_the_english_does(language):
    examples = [("3 to cell", _("3 to cell"))]
    for message in english():
        if any(map(_WHOLE_MOVE.fullmatch, quoted(message))):
            pairs = zip(quoted(message), quoted(catalogue(language).gettext(message)), strict=True)
            examples += [pair for pair in pairs if _WHOLE_MOVE.fullmatch(pair[0])]
    assert len(examples) >= 9
    for position in (deal(PENGUIN, number) for number in range(1, 6)):
        for source, example in examples:
            assert meaning(position, example, language) == meaning(position, source, "en"), example


@pytest.mark.parametrize("start", ["When it opens, such as", "I can't read that time"])
def test_quoted_times(language, start):
    examples = _TIME.findall(translated(language, start))
    assert set(map(read_time, examples)) == {time(9), time(21, 30)}


@pytest.mark.parametrize(
    ("hour", "spellings"),
    [
        (9, ["9 Uhr", "um 9 Uhr", "à 9 heures", "a las 9", "às 9 horas"]),
        (0, ["Mitternacht", "minuit", "medianoche", "meia-noite"]),
        (12, ["Mittag", "midi", "mediodía", "meio-dia"]),
    ],
)
def test_times_in_words(hour, spellings):
    assert set(map(read_time, spellings)) == {time(hour)}


def test_quoted_places(language):
    name = r"([A-ZÀ-Ý]\w+(?: [A-Z]\w+)?)"
    places = re.findall(rf"{name} \(", translated(language, "A city or a zone"))
    advice = translated(language, "I don't know that place").rpartition("?")[2]
    places += re.findall(rf"\b(?:as|etwa|comme|exemple|como) {name}", advice)
    assert [read_zone(place).count("/") for place in places] == [1, 1, 1]


def test_the_quoted_setup(language):
    (example,) = quoted(translated(language, "Start it with `/setup"))
    when, where = re.search("time:(.+) timezone:(.+)", example).groups()
    assert read_time(when) == time(9)
    assert "/" in read_zone(where)


def test_a_day_can_be_typed_as_it_is_shown(language):
    day = TODAY - DAY
    shown = [
        *quoted(translated(language, "I can't tell which day")),
        _("{game} Daily #{number}", game=PENGUIN.name, number=challenge_number(day)),
        *(day_name(day, parts) for parts in ("MMMMd", "yMMMMd", "MMMMEEEEd", "yMMMMEEEEd")),
    ]
    assert [read_date(text, TODAY) for text in shown] == [day] * 6
