"""Translation. A request sets its locale once, and every sentence is then made under it.

A message is a whole sentence with named placeholders: ``_("Move {card}.", card=card)``.
"""

import gettext
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import date
from functools import cache
from pathlib import Path

from babel import dates, lists, numbers

ENGLISH = "en_GB"

_locale = ContextVar("locale", default=ENGLISH)


@contextmanager
def speaking(locale: str | None) -> Iterator[None]:
    """Make sentences in this locale, given in Discord's form, or else in English."""
    wanted = (locale or ENGLISH).replace("-", "_")
    token = _locale.set(wanted if _catalogue(wanted).info() else ENGLISH)
    try:
        yield
    finally:
        _locale.reset(token)


@cache
def _catalogue(locale: str) -> gettext.NullTranslations:
    return gettext.translation("penguin", Path(__file__).parent, [locale], fallback=True)


def _(message: str, /, **facts: object) -> str:
    return _catalogue(_locale.get()).gettext(message).format(**facts)


def ngettext(singular: str, plural: str, n: int, /, **facts: object) -> str:
    """A sentence that depends on a count, which it shows as ``{n}``."""
    message = _catalogue(_locale.get()).ngettext(singular, plural, n)
    return message.format(n=number(n), **facts)


def N_(message: str) -> str:
    """Mark a message that is translated later, when its reader is known."""
    return message


def number(value: int) -> str:
    return str(value) if value < 1000 else numbers.format_decimal(value, locale=_locale.get())


def listed(things: Iterable[object]) -> str:
    return lists.format_list([str(thing) for thing in things], locale=_locale.get())


def day_name(day: date, skeleton: str) -> str:
    """The parts of a date that a CLDR skeleton, such as ``MMMMd``, asks for."""
    return dates.format_skeleton(skeleton, day, locale=_locale.get())
