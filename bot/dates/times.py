"""Times of day, as people type them."""

import re
from collections.abc import Collection
from datetime import time

from bot.dates.text import folded, squeezed
from bot.games.refusals import Refusal
from bot.locales import N_

_LONGEST_TIME = 100
_HOUR, _DAY = 60, 24 * 60  # minutes
_HOURS_IN_WORDS = """
    one two three four five six seven eight nine ten eleven twelve
    una dos tres cuatro cinco seis siete ocho nueve diez once doce
    uma duas tres quatro cinco seis sete oito nove dez onze doze
    une deux trois quatre cinq six sept huit neuf dix onze douze
    eins? zwei drei vier fue?nf sechs sieben acht neun zehn elf zwoe?lf
"""
_NOON, _MIDNIGHT = (
    r"noon|midday|mediodia|meio.?dia|midi|mittag",
    r"midnight|media ?noche|meia.?noite|minuit|mitternacht",
)
_IN_FIGURES = {
    rf"(?:12(?:[:.]00)? ?)?(?:{_NOON})": "12h",
    rf"(?:12(?:[:.]00)? ?)?(?:{_MIDNIGHT})": "0h",
    **{
        word: str(hour)
        for language in _HOURS_IN_WORDS.strip().splitlines()
        for hour, word in enumerate(language.split(), 1)
    },
}
_HOURS_OF: dict[str, Collection[int]] = {  # each part of the day
    r"(?:in the )?morning|(?:du|le) matin|morgens|vormittags|am (?:morgen|vormittag)": range(12),
    r"(?:de|por|en) la manana|(?:da|de|pela) manha": range(1, 13),
    r"(?:de la|da|de) madrugada": range(7),
    r"del mediodia|do meio.?dia|mittags": range(11, 15),
    r"(?:in the )?afternoon|(?:de l.)?apres.?midi|nachmittags|am nachmittag": range(12, 22),
    r"(?:de|por|en) la tarde|(?:da|de|a) tarde": range(12, 22),
    r"(?:in the )?evening|(?:du|le) soir|abends|am abend": (*range(15, 24), 0),
    r"(?:at )?night|de la nuit|nachts": (*range(18, 24), *range(5)),
    r"(?:de|por|en) la noche|(?:da|de|a) noite": (*range(17, 24), *range(5)),
    r"a\.? ?m\.?|frue?h": range(12),
    r"p\.? ?m\.?": range(12, 24),
}
_AT = re.compile(r"^(?:a ?las?|las?|at|@|um|gegen|vers|a|as|al|ao)(?![a-z])")
_FRACTIONS = {
    **dict.fromkeys(("quarter", "aquarter", "cuarto", "quart", "lequart", "quinze", "viertel"), 15),
    **dict.fromkeys(("half", "media", "meia", "demie", "demi"), 30),
    **{str(minutes): minutes for minutes in range(5, 31, 5)},
}
_FRACTION = "|".join(_FRACTIONS)
_BEFORE_THE_HOUR = {"halb": -30, "half": 30, "dreiviertel": -15}  # "halb 9" is 8:30
_LEADS = {"past": 1, "after": 1, "nach": 1, "to": -1, "vor": -1, "paraas": -1, "paralas": -1}
_TRAILS = {"y": 1, "e": 1, "et": 1, "menos": -1, "moins": -1}
_UNIT = r"hr?s?|hours|o.?clock|uhr|heures?|horas?"
_TIME = re.compile(
    rf"(?:(?P<lead>{_FRACTION})(?P<lead_way>{'|'.join(_LEADS)})"
    rf"|(?P<before>{'|'.join(_BEFORE_THE_HOUR)}))?"
    rf"(?P<hour>\d{{1,2}}?)(?:(?:[:;.,]|{_UNIT})?(?P<minute>\d\d)(?::00|min)?)?(?:{_UNIT})?"
    rf"(?:(?P<trail_way>{'|'.join(_TRAILS)})(?P<trail>{_FRACTION}))?\.?"
)


class UnreadableTime(Refusal):
    sentence = N_("I can't read that time. Try 9, 9am, 09:00 or 21.30.")


def read_time(text: str) -> time:
    """A time in any of the languages, since none reads another's differently."""
    if len(text) > _LONGEST_TIME:
        raise UnreadableTime
    words = " ".join(folded(text).split()).strip(".\"'“”„«» ")
    words, hours = _without_part_of_day(re.sub(r"(?<=\d) ?([ap])$", r"\1m", words))
    for word, figures in _IN_FIGURES.items():
        words = re.sub(rf"\b(?:{word})\b", figures, words)
    if not (parts := _TIME.fullmatch(squeezed(_AT.sub("", words)))):
        raise UnreadableTime
    hour, minute, shift = int(parts["hour"]), int(parts["minute"] or 0), _shift(parts)
    if minute >= _HOUR or (hour, minute) > (24, 0) or (shift and parts["minute"]):
        raise UnreadableTime
    for half in (0, _DAY // 2) if hours and 1 <= hour <= 12 else (0,):
        meant = time(*divmod((hour * _HOUR + minute + shift + half) % _DAY, _HOUR))
        if not hours or meant.hour in hours:
            return meant
    raise UnreadableTime


def _without_part_of_day(words: str) -> tuple[str, Collection[int]]:
    for part, hours in _HOURS_OF.items():
        rest, found = re.subn(rf"(?<![a-z])(?:{part})(?![a-z])", "", words, count=1)
        if found:
            return rest.strip(", "), hours
    return words, ()


def _shift(parts: re.Match[str]) -> int:
    """The minutes that "quarter to" or "y media" adds to the hour."""
    lead = _FRACTIONS.get(parts["lead"], 0) * _LEADS.get(parts["lead_way"], 0)
    trail = _FRACTIONS.get(parts["trail"], 0) * _TRAILS.get(parts["trail_way"], 0)
    return lead + trail + _BEFORE_THE_HOUR.get(parts["before"], 0)
