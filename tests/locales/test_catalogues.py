import re
from collections import Counter
from string import Formatter

import pytest

from bot.chat.translator import NAME
from bot.locales import FOLDER, language_of, ngettext, speaking
from tests.locales.catalogues import TRANSLATED, extracted, read, template, translations_in

every_language = pytest.mark.parametrize("language", TRANSLATED)


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def placeholders(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name}


def markup(text):
    """What Discord or a picture acts on, and a translation must keep."""
    text = re.sub(r"https?://\S+", "", text)
    return Counter(re.findall(r"\*\*|\*|`|\]\(|(?<![\w/*}])/[a-z]+", text))


def test_the_languages_that_the_manual_names():
    assert TRANSLATED == ["de", "es", "fr", "pt_BR"]


@pytest.mark.parametrize(
    ("locale", "language"),
    [("es-419", "es"), ("es-ES", "es"), ("pt-BR", "pt_BR"), ("ja", "en_GB"), (None, "en_GB")],
)
def test_a_regional_locale_falls_back_to_its_language(locale, language):
    assert language_of(locale) == language


def test_plurals_and_numbers_follow_the_language():
    def moves(locale, count):
        with speaking(locale):
            return ngettext("{n} move", "{n} moves", count)

    assert [moves("fr", 0), moves("de", 1200), moves("en-US", 1200)] == [
        "0 coup",
        "1.200 Züge",
        "1,200 moves",
    ]


def test_a_message_with_a_plural_is_never_asked_for_without_its_count():
    """Or gettext gives the singular, whatever the number: "Sieg in 21 Zug"."""
    used = {message for _file, _line, message, *_ in extracted()}
    assert {message[0] for message in used if isinstance(message, tuple)} & used == set()


@every_language
def test_no_message_is_missing_or_stale(language):
    wanted = {(message.context, message.id) for message in template() if message.id}
    found = translations_in(language)
    assert found.keys() - wanted == set(), "stale: run python -m tests.locales.catalogues"
    assert wanted - {key for key, text in found.items() if all(forms(text))} == set()
    assert [message.id for message in read(language) if message.id and message.fuzzy] == []


@every_language
def test_placeholders_and_markup_are_kept(language):
    wrong = []
    for (_, source), text in translations_in(language).items():
        english = forms(source)[-1]
        for index, form in enumerate(forms(text)):
            may_drop = {"n"} if not isinstance(source, str) and index == 0 else set()
            given = placeholders(english) | (set() if isinstance(source, str) else {"n"})
            kept = placeholders(english) - may_drop <= placeholders(form) <= given
            if not kept or markup(form) != markup(english):
                wrong.append((english, form))
    assert wrong == []


@every_language
def test_names_are_ones_that_discord_takes(language):
    names = [text for (context, _), text in translations_in(language).items() if context == NAME]
    assert [
        one for one in names if not re.fullmatch(r"[-\w]{1,32}", one) or one != one.lower()
    ] == []


@every_language
def test_a_catalogue_says_who_wrote_it(language):
    assert "no native speaker" in (FOLDER / f"{language}.po").read_text(encoding="utf-8")[:200]
