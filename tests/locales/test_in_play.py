"""Members do anything at all, in a pseudo-locale and in the real ones."""

import gettext
import re
from zoneinfo import available_timezones

from babel import Locale

from bot import locales
from bot.engine.variants import VARIANTS
from bot.games.languages import LANGUAGE_NAMES
from tests.anything.stage import MEMBERS, SERVERS
from tests.anything.walker import SAMPLES, WORDS, walk
from tests.locales.catalogues import commands

_CYRILLIC = str.maketrans(
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ",
    "абцдефгхийклмнопщрстувшжызАБЦДЕФГХИЙКЛМНОПЩРСТУВШЖЫЗ",
)
_COMMANDS = "|".join(f"`/{command.name}`" for command in commands())
_NOT_WORDS = re.compile(rf"<[@#:t][^>]*>|https?://\S+|“[^”]*”|{_COMMANDS}")


def disguised(message):
    parts = re.split(r"(\{[^}]*\})", message)
    return "".join(part if part.startswith("{") else part.translate(_CYRILLIC) for part in parts)


class Pseudo(gettext.NullTranslations):
    """Leaves no Latin letter in a message, so any that is shown has come another way."""

    def gettext(self, message):
        return disguised(message)

    def pgettext(self, context, message):
        return disguised(message)

    def ngettext(self, singular, plural, n):
        return disguised(singular if n == 1 else plural)


def words_in(*texts):
    return set(re.findall(r"[a-zà-ÿ]{3,}", " ".join(map(str, texts)).lower()))


def never_translated():
    german = Locale("de")
    formats = german.months["format"], german.days["format"]
    calendar = (names[width].values() for names in formats for width in ("wide", "abbreviated"))
    return words_in(
        *(*MEMBERS, *SERVERS, "everyone", "und", *LANGUAGE_NAMES.values(), *available_timezones()),
        *(variant.name for variant in VARIANTS.values()),
        *(name for names in calendar for name in names),
    )


async def test_no_sentence_bypasses_the_catalogue(monkeypatch):
    real = locales.catalogue
    monkeypatch.setattr(locales, "catalogue", lambda one: Pseudo() if one == "de" else real(one))
    monkeypatch.setattr("bot.games.languages._Stored.language", "de")  # whatever anyone chooses
    allowed, typed = never_translated(), words_in(*WORDS, *SAMPLES["date"], "cell foundation")
    strays, shown = {}, set()

    def look(showing, step):
        for kind, words in showing.fresh:
            shown.add(words)
            echoes = typed if kind == "suggestion" else set()
            for word in words_in(_NOT_WORDS.sub("", words)) - allowed - echoes:
                strays.setdefault(word, words)

    await walk(4, 150, locales=dict.fromkeys([*MEMBERS, *SERVERS], "de"), on_shown=look, checks=())
    assert strays == {}
    assert len(shown) > 300


async def test_every_rule_and_limit_holds_among_members_of_many_languages():
    names = [*MEMBERS, *SERVERS]
    spoken = dict(zip(names, ["de", "fr", "es-419", "pt-BR"] * 3, strict=False))
    labels = set()
    await walk(5, 100, locales=spoken, on_shown=lambda shown, step: labels.update(shown.texts))
    assert len({words for kind, words in labels if kind == "button"} & {"Mehr", "Plus", "Más"}) > 1
