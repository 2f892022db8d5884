"""Sending each server's daily post exactly once, and keeping its standings current."""

import asyncio
import logging
from datetime import timedelta
from functools import partial

import discord

from bot.chat import permissions
from bot.chat.background import Alarm, Background, Coalescer
from bot.chat.layout import Rendered
from bot.chat.pacing import Pacer
from bot.features.daily import calendar, posting, queries, results, servers
from bot.features.daily.actions import PlayChallenge
from bot.features.daily.challenges import Challenges
from bot.features.daily.panels import PostView, post_panel
from bot.features.daily.posting import LEASE, Claim
from bot.features.daily.results import Period, StandingsChanged
from bot.features.daily.tables import Post, Problem
from bot.games.store import Store
from bot.metrics import Metrics
from bot.storage.database import Connection
from bot.storage.shards import Shards

log = logging.getLogger(__name__)

_AT_ONCE = 8
_LONGEST_SLEEP = 3600  # seconds; bounds the harm of a suspended machine or a changed clock
_SEND_SECONDS = LEASE.total_seconds() * 2 / 3  # a send must end well before its claim does
_NONCE_MEMORY = timedelta(minutes=2)
_CLOCK_SKEW = timedelta(minutes=1)
_PROBLEMS = {10003: Problem.CHANNEL_GONE, 50083: Problem.ARCHIVED}


def _view_of(db: Connection, post: Post) -> PostView:
    challenge = queries.challenge(db, post.challenge_id)
    today = results.leaderboard(db, post.guild_id, challenge.variant, Period.TODAY, post.day)
    recap = results.recap(db, post.guild_id, post.day)
    return PostView(servers.get(db, post.guild_id), challenge, today, recap)


class Poster:
    def __init__(
        self,
        client: discord.Client,
        store: Store,
        challenges: Challenges,
        background: Background,
        pacer: Pacer,
        shards: Shards,
        metrics: Metrics,
    ) -> None:
        self._client, self._store, self._database = client, store, store.database
        self._challenges, self._shards, self._metrics = challenges, shards, metrics
        self._background, self._pacer = background, pacer
        self.alarm = Alarm(background, self._post_all_due, retry_after=LEASE.total_seconds())
        self.standings = Coalescer(background, interval=3, pacer=pacer)

    async def _post_all_due(self) -> float:
        started = self._store.clock()
        waiting = iter(await self._database.read(servers.due, started, self._shards))

        async def work() -> None:
            for guild_id in waiting:
                if not self._background.closing:
                    await self._pacer.wait()
                    await self.post(guild_id)

        await asyncio.gather(*(work() for _ in range(_AT_ONCE)))
        await self._database.write(queries.drop_bare_attempts, calendar.earliest_open_day(started))
        next_due = await self._database.read(servers.next_due, self._shards)
        if next_due is None:
            return _LONGEST_SLEEP
        if next_due <= started:  # it could not even be claimed
            return LEASE.total_seconds()
        return min(_LONGEST_SLEEP, (next_due - self._store.clock()).total_seconds())

    async def post(self, guild_id: int) -> None:
        """Make one server's post if it is due. Its failure is its own, and is tried again later."""
        try:
            claim = await posting.claim_post(self._store, self._challenges, guild_id)
            outcome = await self._settle(claim) if claim else None
        except Exception as error:
            self._background.report(error)
            outcome = "failed"
        if outcome:
            log.info("Daily post for server %d: %s", guild_id, outcome)
            self._metrics.daily_posts.labels(outcome).inc()

    async def _settle(self, claim: Claim) -> str:
        try:
            async with asyncio.timeout(_SEND_SECONDS):
                message_id = await self._find_or_send(claim)
        except discord.HTTPException as error:
            if error.status not in (400, 403, 404):
                raise
            lacking = permissions.missing(self._client, claim.server.channel_id or 0)
            problem = _PROBLEMS.get(error.code, Problem.NOT_ALLOWED if lacking else Problem.REFUSED)
            await self._database.write(posting.refused, claim, problem, error.code)
            return "refused"
        if message_id is None:
            await self._database.write(posting.refused, claim, Problem.INTERRUPTED)
            return "refused"
        await self._database.write(posting.sent, claim, message_id)
        return "posted"

    async def _find_or_send(self, claim: Claim) -> int | None:
        post, role_id = claim.post, claim.server.role_id
        if claim.maybe_sent:
            allowed = permissions.granted(self._client, post.channel_id)
            if allowed is None or allowed.read_message_history:
                if found := await self._find(post):
                    return found
            elif self._store.clock() - post.claimed_at > _NONCE_MEMORY:
                return None
            if post.channel_id != claim.server.channel_id:
                post = await self._database.write(posting.redirect, claim)
        await self._pacer.wait()
        message = await self._client.get_partial_messageable(post.channel_id).send(
            **(await self._content(post)).to_send(),
            nonce=f"{post.guild_id:x}-{post.day.toordinal():x}",
            allowed_mentions=discord.AllowedMentions(
                everyone=role_id == post.guild_id,
                roles=[discord.Object(role_id)] if role_id else False,
            ),
        )
        return message.id

    async def _find(self, post: Post) -> int | None:
        """The message, if it went out: it is the bot's own, with this challenge's Play button."""
        wanted = PlayChallenge(post.challenge_id).id
        channel = self._client.get_partial_messageable(post.channel_id)
        await self._pacer.wait()
        try:
            async for message in channel.history(limit=1000, after=post.claimed_at - _CLOCK_SKEW):
                rows = (row for row in message.components if isinstance(row, discord.ActionRow))
                ids = [item.custom_id for row in rows for item in row.children]
                if message.author == self._client.user and wanted in ids:
                    return message.id
        except discord.NotFound:
            pass  # the channel has gone, and any post with it
        return None

    async def _content(self, post: Post) -> Rendered:
        panel = post_panel(await self._database.read(_view_of, post))
        return await panel.render(permissions.can_attach(self._client, post.channel_id))

    def on_standings_changed(self, event: StandingsChanged) -> None:
        self.standings.submit(event, partial(self._edit, event))

    async def _edit(self, event: StandingsChanged) -> None:
        post = await self._database.read(servers.post_on, event.guild_id, event.day)
        if not post or not post.message_id:
            return
        channel = self._client.get_partial_messageable(post.channel_id)
        content = await self._content(post)
        try:
            await channel.get_partial_message(post.message_id).edit(**content.to_edit())
        except (discord.NotFound, discord.Forbidden):
            pass  # the post is gone; /leaderboard still has the standings
        except discord.RateLimited as error:
            asyncio.get_running_loop().call_later(
                error.retry_after, self.on_standings_changed, event
            )
