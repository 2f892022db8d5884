"""The one keeper of messages: a feature says what one should show, and this makes Discord agree."""

from collections.abc import Awaitable, Callable
from datetime import timedelta
from functools import partial
from typing import Any, TypeVar

import discord
from cachetools import FIFOCache

from bot.chat import permissions, send_attempts
from bot.chat.failures import (
    DISCORD_FAILURES,
    THREAD_ARCHIVED,
    TOO_MANY_OLD_EDITS,
    UNKNOWN_CHANNEL,
    UNKNOWN_MESSAGE,
    UPLOADS_LIMITED,
    Refused,
    has_code,
    ignoring,
    refusal_in,
    unless_refused,
)
from bot.chat.layout import Panel, Rendered
from bot.chat.pacing import Pacer
from bot.chat.places import Place, RemoveMessage
from bot.chat.send_attempts import NONCE_MEMORY, Attempt
from bot.chat.uploads import deliver
from bot.chat.wanted import Sending, Wanted
from bot.games.model import Snapshot, Transaction
from bot.games.outbox import AnyJob, Job, Outbox, RetryLater, owe
from bot.games.store import Store
from bot.storage.shards import Shards
from bot.storage.statements import lock_key

_TOKEN_LIFE = timedelta(minutes=14)

Result = TypeVar("Result")
Describe = Callable[[Snapshot], Wanted | None]


class _MayBeSent(Exception):
    """The history is closed and Discord has forgotten the nonce, so a send could be a second."""


class Keeper:
    """Each try reads the newest facts, so a fault or a kill can only delay a message."""

    def __init__(
        self, client: discord.Client, store: Store, outbox: Outbox, pacer: Pacer, shards: Shards
    ) -> None:
        self._client, self._store, self._outbox = client, store, outbox
        self._pacer, self._shards = pacer, shards
        self.removed = FIFOCache[int | None, bool](1000)  # the messages that it removed last
        self.handle(RemoveMessage, self._remove)

    def keep(
        self, kind: type[AnyJob], describe: Callable[[Snapshot, AnyJob], Wanted | None]
    ) -> None:
        """`describe` gives None once there is nothing to show. Owe `RemoveMessage` to remove it."""
        self.handle(kind, lambda job: self._keep(job, lambda view: describe(view, job)))

    def handle(self, kind: type[AnyJob], work: Callable[[AnyJob], Awaitable[None]]) -> None:
        """Any job that needs Discord. A refusal ends it, and whatever may pass is retried."""

        async def attempt(job: AnyJob) -> None:
            await self._pacer.wait()
            try:
                with unless_refused():
                    await work(job)
            except discord.RateLimited as limit:
                raise RetryLater(limit.retry_after) from limit

        self._outbox.handle(kind, attempt)

    async def _keep(self, job: Job, describe: Describe) -> None:
        wanted = await self._store.read(describe)
        try:
            if not (wanted and wanted.place.message_id):
                if await self._send(job, describe, wanted):
                    await self._keep(job, describe)
                    return
            elif not await self._edit(job, wanted):
                return
        except _MayBeSent:
            await self._store.write(_note_doubt, job, describe, wanted)
        except discord.HTTPException as error:
            if not (refused := refusal_in(error)):
                raise
            await self._store.write(_note_refusal, job, wanted, refused)
        else:
            await self._finish(job, describe, wanted)

    async def _finish(self, job: Job, describe: Describe, shown: Wanted | None) -> None:
        if shown and shown.panel and not self._shards.are_all:
            # This may have landed on top of another process's later edit.
            now = await self._store.read(describe)
            if now and now.panel and now.panel.gist != shown.panel.gist:
                await self._store.write(owe, job)
                return
        if shown and shown.on_shown:
            await self._store.write(shown.on_shown)

    async def _edit(self, job: Job, wanted: Wanted) -> bool:
        """False if the message is to be sent afresh."""

        async def edit(content: Rendered) -> None:
            def changes() -> dict[str, Any]:  # an upload can be sent only once
                return content.to_edit() | {"content": None, "allowed_mentions": wanted.mentions}

            await self._reach(
                wanted.place,
                lambda hook, message_id: hook.edit_message(message_id, **changes()),
                lambda message: message.edit(**changes()),
                wanted.reopens_thread,
            )

        try:
            if wanted.panel:
                await self._deliver(wanted.panel, wanted.place, edit)
        except DISCORD_FAILURES as error:
            capped = isinstance(error, discord.RateLimited) or has_code(error, TOO_MANY_OLD_EDITS)
            if not (capped and wanted.forget):
                raise
            await self._store.write(_replace, job, wanted.place, wanted.forget)
            return False
        return True

    async def _send(self, job: Job, describe: Describe, wanted: Wanted | None) -> bool:
        """True if the job needs another look, as a message may show less than is wanted."""
        earlier = await self._store.database.read(send_attempts.of, job)
        found = await self._find(earlier, _would_repeat(earlier, wanted)) if earlier else None
        sending = wanted and wanted.sending
        if earlier and not (wanted and sending and wanted.place.channel_id == earlier.channel_id):
            await self._store.write(_end_attempt, earlier, found, None)
            return True
        if earlier and sending and sending.too_late:
            await self._store.write(_end_attempt, earlier, found, sending.record)
            return True
        if not wanted or not sending or sending.too_late:
            return False
        if not (attempt := await self._store.write(_begin_attempt, job, describe, wanted.place)):
            return True
        message_id = found or await self._post(wanted, sending, attempt.nonce)
        await self._store.write(_end_attempt, attempt, message_id, sending.record)
        return bool(wanted.panel and (earlier or sending.first_as))

    async def _find(self, attempt: Attempt, must_know: bool) -> int | None:
        allowed = permissions.granted(self._client, attempt.channel_id)
        if allowed is None or allowed.read_message_history:
            with unless_refused():
                with ignoring(UNKNOWN_CHANNEL):
                    return await send_attempts.find_sent(self._client, attempt)
                return None  # any message has gone with its channel
        if must_know and self._store.clock() - attempt.first_tried_at > NONCE_MEMORY:
            raise _MayBeSent
        return None

    async def _post(self, wanted: Wanted, sending: Sending, nonce: str) -> int:
        channel = self._client.get_partial_messageable(wanted.place.channel_id)
        send = partial(channel.send, nonce=nonce, allowed_mentions=wanted.mentions)
        if sending.first_as:
            return (await send(**sending.first_as.to_send())).id
        assert wanted.panel
        return (await self._deliver(wanted.panel, wanted.place, lambda c: send(**c.to_send()))).id

    async def _deliver(
        self, panel: Panel, place: Place, send: Callable[[Rendered], Awaitable[Result]]
    ) -> Result:
        can_attach = permissions.can_attach(self._client, place.channel_id)
        return await deliver(panel, place.channel_id, can_attach, send)

    async def _remove(self, job: RemoveMessage) -> None:
        self.removed[job.place.message_id] = True
        await self._reach(
            job.place,
            lambda hook, message_id: hook.delete_message(message_id),
            lambda message: message.delete(),
        )

    async def _reach(
        self,
        place: Place,
        by_token: Callable[[discord.Webhook, int], Awaitable[object]],
        by_channel: Callable[[discord.PartialMessage], Awaitable[object]],
        reopens_thread: bool = True,
    ) -> None:
        """A token reaches a private message too, and counts against no rate limit."""
        client, (channel_id, message_id, token, token_at) = self._client, place
        assert client.application_id and message_id
        if token and token_at and self._store.clock() - token_at < _TOKEN_LIFE:
            hook = discord.Webhook.partial(client.application_id, token, client=client)
            try:
                await by_token(hook, message_id)
                return
            except discord.HTTPException as error:
                # The channel could say only that the bot has no access to it.
                is_gone = has_code(error, UNKNOWN_MESSAGE) and not client.get_channel(channel_id)
                if is_gone or not refusal_in(error) or has_code(error, UPLOADS_LIMITED):
                    raise
        message = client.get_partial_messageable(channel_id).get_partial_message(message_id)
        if reopens_thread:
            with ignoring(THREAD_ARCHIVED):
                await by_channel(message)
                return
            if isinstance(thread := await client.fetch_channel(channel_id), discord.Thread):
                await thread.edit(archived=False)
        await by_channel(message)


def _begin_attempt(tx: Transaction, job: Job, describe: Describe, place: Place) -> Attempt | None:
    """None if the facts have changed, as when another process has just sent the message."""
    lock_key(tx.db, place.channel_id)
    wanted = describe(tx)
    if wanted and wanted.sending and wanted.place == place:
        marker = wanted.sending.marker
        text = marker if isinstance(marker, str) else marker.id
        return send_attempts.begin(tx, job, place.channel_id, text)
    return None


def _end_attempt(
    tx: Transaction,
    attempt: Attempt,
    message_id: int | None,
    record: Callable[[Transaction, int], bool] | None,
) -> None:
    if message_id and not (record and record(tx, message_id)):
        owe(tx, RemoveMessage(Place(attempt.channel_id, message_id)))
    lock_key(tx.db, attempt.channel_id)
    send_attempts.end(tx.db, attempt)


def _would_repeat(attempt: Attempt, wanted: Wanted | None) -> bool:
    to_send = wanted and wanted.sending and not wanted.sending.too_late
    return bool(wanted and to_send and wanted.place.channel_id == attempt.channel_id)


def _note_doubt(tx: Transaction, job: Job, describe: Describe, wanted: Wanted | None) -> None:
    """The attempt is kept while its message is wanted, so that asking again sends no second."""
    if wanted and wanted.on_refused:
        wanted.on_refused(tx, Refused(None))
    if (attempt := send_attempts.of(tx.db, job)) and not _would_repeat(attempt, describe(tx)):
        send_attempts.end(tx.db, attempt)


def _note_refusal(tx: Transaction, job: Job, wanted: Wanted | None, refused: Refused) -> None:
    if wanted and wanted.on_refused:
        wanted.on_refused(tx, refused)
    if attempt := send_attempts.of(tx.db, job):
        send_attempts.end(tx.db, attempt)


def _replace(
    tx: Transaction, job: Job, old: Place, forget: Callable[[Transaction], object]
) -> None:
    forget(tx)
    owe(tx, job)
    owe(tx, RemoveMessage(old))
