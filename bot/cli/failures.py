"""Failures that an operator can mend, as one sentence and an exit code."""

from collections.abc import Iterator
from contextlib import contextmanager

import click


class NeedsMending(click.ClickException):
    """Starting again will not help, and the exit code tells a service manager so."""

    exit_code = 2


@contextmanager
def plain_failures() -> Iterator[None]:
    from bot.settings import SettingsError
    from bot.storage.database import StorageError, UnusableDatabase

    try:
        yield
    except (SettingsError, UnusableDatabase) as error:
        raise NeedsMending(str(error)) from None
    except StorageError as error:
        raise click.ClickException(f"The database cannot be used: {error}.") from None
