"""What each of Discord's errors means for whoever was sending."""

import logging
from collections.abc import Awaitable, Iterator
from contextlib import contextmanager
from http import HTTPStatus
from typing import NamedTuple

import aiohttp
import discord

log = logging.getLogger(__name__)

DISCORD_FAILURES = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)

UNKNOWN_CHANNEL, UNKNOWN_MEMBER, UNKNOWN_MESSAGE = 10003, 10007, 10008
TOO_MANY_OLD_EDITS = 30046
ANSWERED_ALREADY = 40060
MISSING_ACCESS, MISSING_PERMISSIONS = 50001, 50013
THREAD_ARCHIVED = 50083
NEEDS_TWO_FACTOR = 60003
HAS_A_THREAD = 160004
UPLOADS_LIMITED = 400001

_REFUSALS = (
    HTTPStatus.BAD_REQUEST,
    HTTPStatus.UNAUTHORIZED,
    HTTPStatus.FORBIDDEN,
    HTTPStatus.NOT_FOUND,
)


class Refused(NamedTuple):
    """Discord's no. Asking again would get the same, and count towards a ban."""

    code: int | None  # None if the bot gave up, as it could not tell whether it had already sent
    gone: bool = False  # the message or its channel has been deleted


def refusal_in(error: BaseException) -> Refused | None:
    """None for what may pass: a rate limit, a fault at Discord's end or a lost connection."""
    if isinstance(error, discord.HTTPException) and error.status in _REFUSALS:
        return Refused(error.code, gone=error.status == HTTPStatus.NOT_FOUND)
    return None


async def refusal_of(request: Awaitable[object]) -> Refused | None:
    """Make the request. None if Discord takes it."""
    try:
        await request
    except discord.HTTPException as error:
        if refused := refusal_in(error):
            return refused
        raise
    return None


@contextmanager
def unless_refused() -> Iterator[None]:
    try:
        yield
    except discord.HTTPException as error:
        if not refusal_in(error):
            raise


def has_code(error: BaseException, code: int) -> bool:
    return isinstance(error, discord.HTTPException) and error.code == code


@contextmanager
def ignoring(code: int) -> Iterator[None]:
    try:
        yield
    except discord.HTTPException as error:
        if error.code != code:
            raise


def report(error: BaseException) -> str | None:
    if not isinstance(error, DISCORD_FAILURES):
        return None
    # aiohttp's own messages can hold a URL, and so an interaction's token.
    hidden = isinstance(error, aiohttp.ClientError)
    log.warning(
        "A request to Discord failed: %s", type(error).__name__ if hidden else repr(str(error))
    )
    return "discord"
