"""Keeping each contest's time, its card current, and its result announced exactly once."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from functools import partial

import discord

from bot.chat import permissions
from bot.chat.background import Alarm, Background, Coalescer
from bot.chat.layout import Panel, Rendered
from bot.chat.once import find_or_send
from bot.chat.pacing import Pacer
from bot.chat.uploads import deliver
from bot.features.race import announcing, clocks, queries, rules
from bot.features.race.actions import Rematch
from bot.features.race.announcing import LEASE, Claim
from bot.features.race.panels import ContestView, card_panel, result_panel, view_of
from bot.features.race.refusals import ContestGone
from bot.features.race.tables import LIVE, Contest, ContestChanged, RacerMoved, Stage
from bot.games.events import Work
from bot.games.store import Store
from bot.locales import speaking
from bot.storage.shards import Shards

_FRAME_SECONDS = 1.5  # within a channel's five edits in five seconds, with room for others
_RETRY_SECONDS = 10
_REFUSALS = 400, 403, 404  # archived, shut out or deleted: trying again would not help


class Steward:
    """A server's own process keeps its clocks. Any process shows what it has just changed."""

    def __init__(
        self,
        client: discord.AutoShardedClient,
        store: Store,
        background: Background,
        pacer: Pacer,
        shards: Shards,
    ) -> None:
        self._client, self._store, self._shards = client, store, shards
        self._background, self._pacer = background, pacer
        self._started_at: datetime | None = store.clock()  # until the downtime is made good
        self.alarm = Alarm(background, self._attend_all_due, retry_after=_RETRY_SECONDS)
        self.frames = Coalescer(background, interval=_FRAME_SECONDS, pacer=pacer)
        self._endings = Coalescer(background, pacer=pacer)

    def on_changed(self, event: ContestChanged) -> None:
        self._redraw(event.contest_id)
        self.alarm.ring()

    def on_moved(self, event: RacerMoved) -> None:
        self._redraw(event.contest_id)

    def on_deletion(self, event: discord.RawMessageDeleteEvent) -> Work | None:
        """Every typed move deletes a board. An open contest always has the alarm set."""
        return None if self.alarm.is_off else self._look_for_card(event.message_id)

    async def _look_for_card(self, message_id: int) -> None:
        if contest_id := await self._store.database.read(queries.shown_by, message_id):
            with suppress(ContestGone):
                await self._store.write(rules.card_lost, contest_id)

    async def on_closing(self, _event: object) -> None:
        """A last look at the clocks, from which the time away will be measured."""
        if not self._started_at:
            for contest_id in await self._store.database.read(queries.in_play, self._shards):
                await self._attend(contest_id)

    async def _attend_all_due(self) -> float | None:
        cut_off = [number for number, shard in self._client.shards.items() if shard.is_closed()]
        if cut_off and self._started_at:
            return _RETRY_SECONDS
        if cut_off:  # nobody there can move, and the shard's return rings the alarm
            await self._store.write(clocks.stop, self._shards._replace(ids=cut_off))
        shards = self._shards._replace(ids=set(self._shards.ids).difference(cut_off))
        read = self._store.database.read
        by = None if self._started_at else self._store.clock()
        failed = False
        for contest_id in await read(queries.awake, shards, by):
            try:
                await self._attend(contest_id, self._started_at)
            except Exception as error:  # one contest's failure must not stop the others' clocks
                self._background.report(error)
                failed = True
        self._started_at = None
        if failed:
            return _RETRY_SECONDS
        waking = await read(queries.next_waking, shards)
        return (waking - self._store.clock()).total_seconds() if waking else None

    async def _attend(self, contest_id: int, restarted_at: datetime | None = None) -> None:
        with suppress(ContestGone):
            if claim := await self._store.write(announcing.attend, contest_id, restarted_at):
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
                await self._attend(contest_id)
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
        with speaking(contest.locale):
            shown = await self._edit(contest, contest.card_id, card_panel(view))
        if not shown:
            await self._store.write(rules.card_lost, contest.id)
        elif _gist(await self._store.read(view_of, contest.id)) != _gist(view):
            self._redraw(contest.id)  # this edit may have covered another process's later one

    async def _edit(self, contest: Contest, message_id: int, panel: Panel) -> bool:
        channel = self._client.get_partial_messageable(contest.channel_id)

        async def edit(content: Rendered) -> None:
            # An invitation begins as plain text.
            await channel.get_partial_message(message_id).edit(content=None, **content.to_edit())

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
