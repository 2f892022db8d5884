"""Moves in other languages. The words are model-written: no native speaker has checked them."""

from bot.engine.notation.languages.french import FRENCH
from bot.engine.notation.languages.german import GERMAN
from bot.engine.notation.languages.portuguese import PORTUGUESE
from bot.engine.notation.languages.spanish import SPANISH
from bot.engine.notation.vocabulary import ENGLISH, Vocabulary

_VOCABULARIES = {"es": SPANISH, "pt": PORTUGUESE, "fr": FRENCH, "de": GERMAN}


def vocabulary_for(language: str) -> Vocabulary:
    """The words that a language such as ``es`` or ``pt-BR`` adds to English, if there are any."""
    return _VOCABULARIES.get(language.lower().replace("_", "-").partition("-")[0], ENGLISH)
