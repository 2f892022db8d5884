"""The one way in for every request: limits first, and an answer whatever happens."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any

from bot.chat import uploads
from bot.chat.escaping import escaped
from bot.chat.failures import DISCORD_FAILURES, UPLOADS_LIMITED, has_code
from bot.chat.layout import Panel
from bot.chat.requests import Declined, MessageRequest, Request
from bot.engine.errors import RuleError
from bot.games.background import Background
from bot.games.languages import Languages
from bot.games.limits import Limits
from bot.games.locks import Locks
from bot.games.refusals import Refusal
from bot.games.throttle import Throttle
from bot.locales import _, speak, speaking
from bot.metrics import Metrics
from bot.storage.errors import CommitUnsure, StorageError
from bot.wording.refusals import why

Handle = Callable[[Any], Awaitable[None]]  # given the request


class Dispatcher:
    def __init__(
        self, background: Background, metrics: Metrics, languages: Languages, limits: Limits
    ) -> None:
        self._background, self._metrics = background, metrics
        self.languages, self._limits = languages, limits
        self.in_hand: dict[asyncio.Task[Any], float] = {}  # each with the time it came
        self.explainers: dict[type, Callable[[Request, Any], Awaitable[None]]] = {}
        self._warnings = Throttle(burst=1, per_second=0.1)
        # Each is held from before its member sees another board until that is recorded. A command
        # or a text is for the board that they see, so it waits for this.
        self.switching_boards = Locks()

    async def serve(self, request: Request, handle: Handle) -> None:
        task = asyncio.current_task()
        assert task
        self.in_hand[task] = asyncio.get_running_loop().time()
        try:
            with self._metrics.reply_seconds.time(), speaking(request.asker.locale):
                try:
                    await self._answer(request, handle)
                finally:
                    await request.finish()
        except DISCORD_FAILURES as error:
            self._background.report(error)
        finally:
            del self.in_hand[task]

    async def _answer(self, request: Request, handle: Handle) -> None:
        try:
            try:
                await self._admit(request, handle)
            except RuleError as error:
                await request.send(Panel(escaped(why(error))))  # it may quote what was typed
            except Refusal as refusal:
                explain = self.explainers.get(type(refusal))
                await (explain(request, refusal) if explain else request.send(Panel(str(refusal))))
        except Exception as error:
            self._background.report(error)
            if not request.may_be_chat:
                await request.send(Panel(_apology(error, request.channel_id)))

    async def _admit(self, request: Request, handle: Handle) -> None:
        if self._background.closing:
            if request.may_be_chat:
                return
            raise Declined(_("I'm restarting, so that was not played. Try again in a moment."))
        if not self._limits.actions.allows(request.user_id):
            # A tap must be answered; an answer to each message of a flood is another.
            if not isinstance(request, MessageRequest) or (
                not request.may_be_chat and self._warnings.allows(request.user_id)
            ):
                raise Declined(_("Too fast: that was not played. Slow down for a few seconds."))
            return
        async with self._limits.slot(request.user_id):
            language, request.shared_language = await self.languages.of(request.asker)
            speak(language)
            if not request.pressed:  # a button names its game
                async with self.switching_boards[request.user_id]:
                    pass
            await handle(request)


def _apology(error: Exception, channel_id: int) -> str:
    if isinstance(error, CommitUnsure):
        return _(
            "I lost my database at the last moment, so I can't tell whether that was saved."
            " Look at /board before you try again."
        )
    if isinstance(error, StorageError):
        return _("My database is not answering, so nothing was changed. Try again in a moment.")
    if has_code(error, UPLOADS_LIMITED):
        return uploads.why_no_file(channel_id)
    if isinstance(error, DISCORD_FAILURES):
        return _(
            "Discord had trouble while I was answering. Your game is saved, and /board shows where"
            " it stands."
        )
    return _(
        "Something broke while I was answering. Your game is saved, and /board shows where it"
        " stands."
    )
