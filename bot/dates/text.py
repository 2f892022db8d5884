"""What typed times, zones and dates have in common."""

import re
import unicodedata

from bot.locales import LANGUAGES, spoken

_MARKS = re.compile(r"[\u0300-\u036f\u200b-\u200f\u202a-\u202e\u2060-\u2069]")


def languages_to_try() -> list[str]:
    """The member's own first, for a word that has another sense elsewhere."""
    return [language[:2] for language in dict.fromkeys([spoken(), *LANGUAGES])]


def folded(text: str) -> str:
    """Without case, accents, invisible marks or typographic dashes."""
    letters = _MARKS.sub("", unicodedata.normalize("NFKD", text.casefold()))
    return letters.replace("\u2212", "-").replace("\u2013", "-")


def squeezed(text: str) -> str:
    """Folded, without spaces, but numbers stay apart: "2026 1 11" is not the first of November."""
    return re.sub(r"[\s_]", "", re.sub(r"(?<=\d)\s+(?=\d)", ".", folded(text)))
