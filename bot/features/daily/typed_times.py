"""Times, zones and dates, as people type them."""

import re
from datetime import time

from bot.features.daily.typed_dates import read_date
from bot.features.daily.typed_text import squeezed
from bot.features.daily.typed_zones import SeveralZones, read_zone, zones_like
from bot.games.refusals import Refusal
from bot.locales import N_

__all__ = ["SeveralZones", "UnreadableTime", "read_date", "read_time", "read_zone", "zones_like"]

_TIME = re.compile(
    r"(?:at|@|um|a|as|alas?)?(\d{1,2}?)(?:[:;.,h]?(\d\d)(?::00)?)?(?:h|hrs?|hours|o.?clock|uhr|heures?|horas?)?"
    r"(?:([ap])\.?(?:m\.?)?)?\.?"
)
_HALVES_OF_DAY = {"inthemorning": "am", "intheafternoon": "pm", "intheevening": "pm"}
_NAMED_TIMES = {
    **dict.fromkeys(("noon", "midday", "mediodia", "meio-dia", "midi", "mittag"), time(12)),
    **dict.fromkeys(("midnight", "medianoche", "meia-noite", "minuit", "mitternacht"), time(0)),
}


class UnreadableTime(Refusal):
    sentence = N_("I can't read that time. Try 9, 9am, 09:00 or 21.30.")


def read_time(text: str) -> time:
    plain = squeezed(text)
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
