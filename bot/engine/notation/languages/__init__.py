"""Moves in other languages. The words are model-written: no native speaker has checked them."""

from collections.abc import Mapping
from dataclasses import replace
from typing import TypeVar

from bot.engine.notation.languages.french import FRENCH
from bot.engine.notation.languages.german import GERMAN
from bot.engine.notation.languages.portuguese import PORTUGUESE
from bot.engine.notation.languages.spanish import SPANISH
from bot.engine.notation.tidy import without_accents
from bot.engine.notation.vocabulary import ENGLISH, Kind, Vocabulary, spellings

_Key = TypeVar("_Key")


def vocabulary_for(language: str) -> Vocabulary:
    """English, with the words of a language such as ``es`` or ``pt-BR`` if there are any."""
    return _VOCABULARIES.get(language.lower().replace("_", "-").partition("-")[0], ENGLISH)


def _with_english(own: Vocabulary) -> Vocabulary:
    # Short words hide in ordinary ones, so only the names of cards are run together: "Herzdame".
    apart = [*own.keywords.values(), *own.verbs.values(), *own.valued[Kind.COUNT].values()]
    if not own.suit_first:
        apart += [words for values in own.valued.values() for words in values.values()]
    return replace(
        own,
        keywords=_merged(ENGLISH.keywords, own.keywords),
        valued={kind: _merged(ENGLISH.valued[kind], own.valued[kind]) for kind in ENGLISH.valued},
        ordinals=_merged(ENGLISH.ordinals, own.ordinals),
        before_count=_both(ENGLISH.before_count, own.before_count),
        after_count=_both(ENGLISH.after_count, own.after_count),
        after_one=_both(ENGLISH.after_one, own.after_one),
        articles=_both(ENGLISH.articles, own.articles),
        everyday=_both(ENGLISH.everyday, own.everyday),
        verbs=_merged(ENGLISH.verbs, own.verbs),
        command_padding=_both(ENGLISH.command_padding, own.command_padding),
        drops_accents=True,
        spaced=frozenset(spellings(without_accents(",".join(apart)))),
    )


def _merged(english: Mapping[_Key, str], own: Mapping[_Key, str]) -> dict[_Key, str]:
    return {key: _both(english.get(key, ""), own.get(key, "")) for key in {**english, **own}}


def _both(english: str, own: str) -> str:
    return f"{english}, {without_accents(own)}"


_VOCABULARIES = {
    "es": _with_english(SPANISH),
    "pt": _with_english(PORTUGUESE),
    "fr": _with_english(FRENCH),
    "de": _with_english(GERMAN),
}
