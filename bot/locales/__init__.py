"""Translation. A request sets its language once, and every sentence is then made in it.

A message is a whole sentence with named placeholders: ``_("Move {card}.", card=card)``.
"""

import gettext
from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import date
from functools import cache, lru_cache, wraps
from io import BytesIO
from pathlib import Path
from typing import Any, Literal, ParamSpec, TypeVar, cast

from babel import Locale, dates, lists, numbers
from babel.messages import mofile, pofile

FOLDER = Path(__file__).parent
ENGLISH = "en_GB"
LANGUAGES = (ENGLISH, *sorted(file.stem for file in FOLDER.glob("*.po")))
_BY_PREFIX = {one[:2]: one for one in reversed(LANGUAGES)}  # the first of a prefix wins

_Facts = ParamSpec("_Facts")
_Words = TypeVar("_Words")

_language = ContextVar("language", default=ENGLISH)


def language_of(locale: str | None) -> str:
    """Ours for one of Discord's locales: ``es-419`` is Spanish, and an unknown one English."""
    return _BY_PREFIX.get((locale or "")[:2], ENGLISH)


def own_name(language: str) -> str:
    return (Locale.parse(language).language_name or language).capitalize()


def spoken() -> str:
    return _language.get()


def speak(language: str) -> None:
    """Change the language for the rest of the enclosing `speaking`."""
    _language.set(language)


@contextmanager
def speaking(locale: str | None) -> Iterator[None]:
    token = _language.set(language_of(locale))
    try:
        yield
    finally:
        _language.reset(token)


def per_language(most: int) -> Callable[[Callable[_Facts, _Words]], Callable[_Facts, _Words]]:
    """A cache for words that every board repeats. Its function takes positional arguments."""

    def decorate(make: Callable[_Facts, _Words]) -> Callable[_Facts, _Words]:
        kept = lru_cache(most)(lambda _catalogue, *facts: cast(Any, make)(*facts))

        @wraps(make)
        def words(*facts: Hashable) -> Any:
            return kept(catalogue(_language.get()), *facts)

        return cast(Callable[_Facts, _Words], words)

    return decorate


def load_catalogues() -> None:
    for language in LANGUAGES:
        catalogue(language)


@cache
def catalogue(language: str) -> gettext.NullTranslations:
    """Compiled in memory, so that a clone and a wheel need no build step."""
    if language == ENGLISH:
        return gettext.NullTranslations()
    compiled = BytesIO()
    with (FOLDER / f"{language}.po").open("rb") as source:
        mofile.write_mo(compiled, pofile.read_po(source))
    return gettext.GNUTranslations(BytesIO(compiled.getvalue()))


def _(message: str, /, **facts: object) -> str:
    return catalogue(_language.get()).gettext(message).format(**facts)


def pgettext(context: str, message: str, /, **facts: object) -> str:
    """For English words that have another sense elsewhere."""
    return catalogue(_language.get()).pgettext(context, message).format(**facts)


def ngettext(singular: str, plural: str, n: int, /, **facts: object) -> str:
    """A sentence that depends on a count, which it shows as ``{n}``."""
    message = catalogue(_language.get()).ngettext(singular, plural, n)
    return message.format(n=number(n), **facts)


def N_(message: str) -> str:
    """Mark a message that is translated later, when its reader is known."""
    return message


def number(value: int) -> str:
    return str(value) if value < 1000 else numbers.format_decimal(value, locale=_language.get())


def decimal(value: float, pattern: str) -> str:
    """A number in one of CLDR's patterns, such as ``+0.0;-0.0`` or ``0%``."""
    return numbers.format_decimal(value, pattern, locale=_language.get())


def listed(things: Iterable[object], style: Literal["standard", "or"] = "standard") -> str:
    return lists.format_list([str(thing) for thing in things], style, _language.get())


def day_name(day: date, skeleton: str) -> str:
    """The parts of a date that a CLDR skeleton, such as ``MMMMd``, asks for."""
    return dates.format_skeleton(skeleton, day, locale=_language.get())
