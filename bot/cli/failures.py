"""Failures that an operator can mend, as one sentence and an exit code."""

from collections.abc import Iterator
from contextlib import contextmanager

import click

NO_TOKEN = (
    "DISCORD_TOKEN is not set: put your bot's token in the environment or in .env"
    " (or try `penguin demo`, which needs none)."
)
CLOSE_CODES = {
    4004: "Discord rejected DISCORD_TOKEN: copy a new one from the Developer Portal's Bot page.",
    4010: "Discord rejected SHARD_COUNT and SHARD_IDS.",
    4011: "The bot is in too many servers for its shards: raise SHARD_COUNT.",
    4014: (
        "MESSAGE_CONTENT is on, but the Message Content intent is off on the Developer Portal's"
        " Bot page."
    ),
}


def asks_to_wait(seconds: float) -> str:
    return f"Discord asks for a wait: try again in {seconds:,.0f} seconds."


class NeedsMending(click.ClickException):
    """Starting again will not help, and the exit code tells a service manager so."""

    exit_code = 2


@contextmanager
def plain_failures() -> Iterator[None]:
    from bot.settings import SettingsError
    from bot.storage.errors import StorageError, UnusableDatabase

    try:
        yield
    except (SettingsError, UnusableDatabase) as error:
        raise NeedsMending(str(error)) from None
    except StorageError as error:
        raise click.ClickException(f"The database cannot be used: {error}.") from None
