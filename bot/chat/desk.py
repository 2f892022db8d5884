"""The one way in for every request: limits first, and an answer whatever happens."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from weakref import WeakValueDictionary

import aiohttp
import discord

from bot.chat.panel import Panel
from bot.chat.refusals import explain
from bot.chat.requests import InteractionRequest, Request
from bot.engine.errors import RuleError
from bot.metrics import Metrics
from bot.services.errors import Refusal
from bot.services.throttle import Throttle
from bot.storage.database import StorageError

log = logging.getLogger(__name__)

ACTION_BURST, ACTIONS_PER_SECOND = 150, 4
_AT_ONCE_PER_USER = 2  # so a flood takes little of the process, and one slow upload blocks nothing
_HEAD_START = 0.05  # seconds: enough for a move, and no search or slow upload is waited for

DISCORD_FAILURES = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)


def describe_failure(error: BaseException) -> str:
    """For the log. aiohttp's own messages can hold a URL, and so an interaction's token."""
    return type(error).__name__ if isinstance(error, aiohttp.ClientError) else repr(str(error))


class Desk:
    def __init__(self, metrics: Metrics) -> None:
        self._metrics = metrics
        self.closing = False
        self.in_hand: set[asyncio.Task[object]] = set()
        self.actions = Throttle(ACTION_BURST, ACTIONS_PER_SECOND)
        self.keystrokes = Throttle(burst=50, per_second=10)
        self._warnings = Throttle(burst=1, per_second=0.1)
        self._queues: WeakValueDictionary[int, asyncio.Semaphore] = WeakValueDictionary()

    async def serve(self, request: Request, handle: Callable[[], Awaitable[None]]) -> None:
        task = asyncio.current_task()
        assert task
        self.in_hand.add(task)
        try:
            with self._metrics.reply_seconds.time():
                try:
                    await self._answer(request, handle)
                finally:
                    await request.finish()
        except DISCORD_FAILURES as error:
            self.report(error)
        finally:
            self.in_hand.discard(task)

    async def _answer(self, request: Request, handle: Callable[[], Awaitable[None]]) -> None:
        try:
            try:
                await self._admit(request, handle)
            except (Refusal, RuleError) as refusal:
                await explain(request, refusal)
        except Exception as error:
            self.report(error)
            await request.send(Panel(_apology(error)))

    async def _admit(self, request: Request, handle: Callable[[], Awaitable[None]]) -> None:
        if self.closing:
            raise Refusal("I'm restarting, so that was not played. Try again in a moment.")
        if not self.actions.allows(request.user_id):
            # An interaction must be answered; a DM for each message of a flood would be another.
            if isinstance(request, InteractionRequest) or self._warnings.allows(request.user_id):
                raise Refusal("Too fast: that was not played. Slow down for a few seconds.")
            return
        async with self._queues.setdefault(request.user_id, asyncio.Semaphore(_AT_ONCE_PER_USER)):
            await handle()

    async def let_players_go_first(self) -> None:
        if self.in_hand:
            await asyncio.wait(self.in_hand, timeout=_HEAD_START)

    def report(self, error: BaseException) -> None:
        if isinstance(error, StorageError):
            kind = "database"
            log.error("The database failed: %s", error)
        elif isinstance(error, DISCORD_FAILURES):
            kind = "discord"
            log.warning("A request to Discord failed: %s", describe_failure(error))
        else:
            kind = "bug"
            log.error("Unexpected error", exc_info=error)
        self._metrics.errors.labels(kind).inc()


def _apology(error: Exception) -> str:
    if isinstance(error, StorageError):
        return (
            "My database is not answering, so nothing was changed. Your game is safe: try again"
            " in a moment."
        )
    cause = "Discord had trouble" if isinstance(error, DISCORD_FAILURES) else "Something broke"
    return f"{cause} while I was answering. Your game is saved, and /board shows where it stands."
