"""Keeping each contest's card current, and its result announced exactly once."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from functools import partial

import discord

from bot.chat import permissions
from bot.chat.layout import Panel, Rendered
from bot.chat.once import find_or_send
from bot.chat.pacing import Pacer
from bot.chat.uploads import deliver
from bot.features.race import announcing, queries, rules
from bot.features.race.actions import Rematch
from bot.features.race.announcing import LEASE, Claim
from bot.features.race.panels import ContestView, card_panel, pinging, result_panel, view_of
from bot.features.race.refusals import ContestGone
from bot.features.race.tables import LIVE, Contest, ContestChanged, Outcome, RacerMoved, Stage
from bot.games.background import Alarm, Background, Coalescer
from bot.games.store import Store
from bot.locales import speaking
from bot.storage.shards import Shards

_FRAME_SECONDS = 1.5  # within a channel's five edits in five seconds, with room for others
_RETRY_SECONDS = 10
_REFUSALS = 400, 403, 404  # archived, shut out or deleted: trying again would not help


class ContestMessages:
    """Any process shows what it has just changed. A server's own process retries endings."""

    def __init__(
        self,
        client: discord.Client,
        store: Store,
        background: Background,
        pacer: Pacer,
        shards: Shards,
    ) -> None:
        self._client, self._store, self._shards = client, store, shards
        self.alarm = Alarm(background, self._claim_due_endings, retry_after=_RETRY_SECONDS)
        self.frames = Coalescer(background, interval=_FRAME_SECONDS, pacer=pacer)
        self._endings = Coalescer(background, pacer=pacer)

    def on_changed(self, event: ContestChanged) -> None:
        self._redraw(event.contest_id)
        self.alarm.ring()

    def on_moved(self, event: RacerMoved) -> None:
        self._redraw(event.contest_id)

    async def on_deletion(self, event: discord.RawMessageDeleteEvent) -> None:
        if contest_id := await self._store.database.read(queries.shown_by, event.message_id):
            with suppress(ContestGone):
                await self._store.write(rules.card_lost, contest_id)

    async def _claim_due_endings(self) -> float | None:
        read = self._store.database.read
        for contest_id in await read(queries.awake, self._shards, self._store.clock(), live=False):
            await self._claim_ending(contest_id)
        waking = await read(queries.next_waking, self._shards, live=False)
        return (waking - self._store.clock()).total_seconds() if waking else None

    async def _claim_ending(self, contest_id: int) -> None:
        with suppress(ContestGone):
            if claim := await self._store.write(announcing.claim_ending, contest_id):
                self._endings.submit(contest_id, partial(self._show_ending, claim))

    async def _show_ending(self, claim: Claim) -> None:
        """If this fails, or the process dies, it is claimed again when the lease runs out."""
        with suppress(ContestGone):
            view = await self._store.read(view_of, claim.contest.id)
            if view.contest.stage is Stage.FINISHED and not view.contest.announced:
                message_id = await self._announce(view, claim.first_tried_at)
                await self._store.write(announcing.result_sent, view.contest.id, message_id)
            await self._draw_card(view)
            await self._store.write(announcing.all_shown, view.contest.id)
        self.alarm.ring()

    async def _announce(self, view: ContestView, first_tried_at: datetime | None) -> int | None:
        """None if it can't be sent, or can't be known not to have been. The card leads to it."""
        contest, client = view.contest, self._client

        async def send() -> discord.Message:
            with speaking(contest.locale):
                content = await result_panel(view).render()
            channel = client.get_partial_messageable(contest.channel_id)
            return await channel.send(**content.to_send(), nonce=f"contest-{contest.id}")

        button, now = Rematch(contest.id), self._store.clock()
        with _unless_refused():
            sent = await find_or_send(client, contest.channel_id, button, first_tried_at, now, send)
            return sent.id if sent else None
        return None

    def _redraw(self, contest_id: int) -> None:
        self.frames.submit(contest_id, partial(self._draw, contest_id))

    async def _draw(self, contest_id: int) -> None:
        try:
            view = await self._store.read(view_of, contest_id)
            if view.contest.stage not in LIVE and not view.contest.claimed_at:
                await self._claim_ending(contest_id)
                return
            if view.contest.result_id:
                with speaking(view.contest.locale):
                    await self._edit(view.contest, view.contest.result_id, result_panel(view))
            await self._draw_card(view)
        except ContestGone:
            pass
        except (discord.RateLimited, discord.DiscordServerError) as error:
            wait = getattr(error, "retry_after", LEASE.total_seconds())
            asyncio.get_running_loop().call_later(wait, self._redraw, contest_id)

    async def _draw_card(self, view: ContestView) -> None:
        contest = view.contest
        if not contest.card_id:
            return
        # An edit that allowed no mention would take away the invitation's ping.
        invited = (
            one.user_id for one in view.field if one.outcome is Outcome.INVITED and one.user_id
        )
        with speaking(contest.locale):
            shown = await self._edit(contest, contest.card_id, card_panel(view), *invited)
        if not shown:
            await self._store.write(rules.card_lost, contest.id)
        elif _gist(await self._store.read(view_of, contest.id)) != _gist(view):
            self._redraw(contest.id)  # this edit may have covered another process's later one

    async def _edit(self, contest: Contest, message_id: int, panel: Panel, *pinged: int) -> bool:
        channel = self._client.get_partial_messageable(contest.channel_id)

        async def edit(content: Rendered) -> None:
            changes = {**content.to_edit(), "allowed_mentions": pinging(*pinged)}
            # An invitation begins as plain text.
            await channel.get_partial_message(message_id).edit(content=None, **changes)

        with _unless_refused():
            await deliver(panel, channel.id, permissions.can_attach(self._client, channel.id), edit)
            return True
        return False


@contextmanager
def _unless_refused() -> Iterator[None]:
    try:
        yield
    except discord.HTTPException as error:
        if error.status not in _REFUSALS:
            raise


def _gist(view: ContestView) -> object:
    return view.contest.stage, [(one.user_id, one.outcome, one.home) for one in view.field]
