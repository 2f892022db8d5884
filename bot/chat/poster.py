"""Sending each server's daily post exactly once, and keeping its standings current."""

import asyncio
import logging
from datetime import date, timedelta
from functools import partial
from typing import TYPE_CHECKING

import discord

from bot.chat import permissions
from bot.chat.pacing import Alarm, Coalescer, Lulls
from bot.chat.panel import Panel
from bot.chat.panels.daily import play_button_id, post_panel
from bot.services.posting import LEASE, Claim
from bot.storage.records import GameRecord, Post, Server

if TYPE_CHECKING:
    from bot.chat.client import PenguinBot

log = logging.getLogger(__name__)

_AT_ONCE = 8
_LONGEST_SLEEP = 3600  # seconds; bounds the harm of a suspended machine or a changed clock
_SEND_SECONDS = LEASE.total_seconds() * 2 / 3  # a send must end well before its claim does
_NONCE_MEMORY = timedelta(minutes=2)
_CLOCK_SKEW = timedelta(minutes=1)
_UNKNOWN_CHANNEL, _ARCHIVED_THREAD = 10003, 50083


class Poster:
    def __init__(self, bot: "PenguinBot") -> None:
        self._bot, self._services = bot, bot.services
        self._posting = bot.services.posting
        self.alarm = Alarm(bot.spawn, self._post_all_due, retry_after=LEASE.total_seconds())
        self.standings = Coalescer(bot.spawn, interval=3, pacer=bot.pacer)
        self._lulls: Lulls | None = None  # while many servers are due at once

    async def _post_all_due(self) -> float:
        shards = self._bot.own_shards
        due = await self._posting.due(shards)
        waiting = iter(due)

        async def work() -> None:
            for guild_id in waiting:
                if not self._bot.desk.closing:
                    await self.post(guild_id)

        started = self._services.clock()
        self._lulls = Lulls() if len(due) > _AT_ONCE else None
        await asyncio.gather(*(work() for _ in range(_AT_ONCE)))
        self._lulls = None
        await self._services.challenges.forget_closed()
        next_due = await self._posting.next_due(shards)
        if next_due is None:
            return _LONGEST_SLEEP
        if next_due <= started:  # it could not even be claimed
            return LEASE.total_seconds()
        return min(_LONGEST_SLEEP, (next_due - self._services.clock()).total_seconds())

    async def _give_way(self) -> None:
        if self._lulls:
            await self._lulls.wait()

    async def post(self, guild_id: int) -> None:
        """Make one server's post if it is due. Its failure is its own, and is tried again later."""
        try:
            await self._give_way()
            claim = await self._posting.claim(guild_id)
            outcome = await self._settle(claim) if claim else None
        except Exception as error:
            self._bot.desk.report(error)
            outcome = "failed"
        if outcome:
            log.info("Daily post for server %d: %s", guild_id, outcome)
            self._bot.metrics.daily_posts.labels(outcome).inc()

    async def _settle(self, claim: Claim) -> str:
        try:
            async with asyncio.timeout(_SEND_SECONDS):
                message_id = await self._find_or_send(claim)
        except discord.HTTPException as error:
            if error.status not in (400, 403, 404):
                raise
            gone = error.code == _UNKNOWN_CHANNEL
            await self._posting.refused(claim, self._problem(claim, error), for_good=gone)
            return "refused"
        if message_id is None:
            await self._posting.refused(
                claim,
                "I was interrupted while posting, and without Read Message History I can't tell"
                " whether the post went out, so I did not repeat it.",
            )
            return "refused"
        await self._give_way()
        await self._posting.sent(claim, message_id)
        return "posted"

    async def _find_or_send(self, claim: Claim) -> int | None:
        post = claim.post
        if claim.maybe_sent:
            allowed = permissions.granted(self._bot, post.channel_id)
            if allowed is None or allowed.read_message_history:
                if found := await self._find(post):
                    return found
            elif self._services.clock() - post.claimed_at > _NONCE_MEMORY:
                return None
            if post.channel_id != claim.server.channel_id:
                post = await self._posting.redirect(claim)
        await self._give_way()
        panel = await self._panel(claim.server, post)
        role_id = claim.server.role_id
        await self._bot.pacer.wait()
        message = await self._bot.get_partial_messageable(post.channel_id).send(
            **panel.to_send(),
            nonce=f"{post.guild_id:x}-{post.day.toordinal():x}",
            allowed_mentions=discord.AllowedMentions(
                everyone=role_id == post.guild_id,
                roles=[discord.Object(role_id)] if role_id else False,
            ),
        )
        return message.id

    async def _find(self, post: Post) -> int | None:
        """The message, if it went out: it is the bot's own, with this challenge's Play button."""
        wanted = play_button_id(await self._services.challenges.get(post.challenge_id))
        channel = self._bot.get_partial_messageable(post.channel_id)
        await self._bot.pacer.wait()
        try:
            async for message in channel.history(limit=1000, after=post.claimed_at - _CLOCK_SKEW):
                rows = (row for row in message.components if isinstance(row, discord.ActionRow))
                ids = [item.custom_id for row in rows for item in row.children]
                if message.author == self._bot.user and wanted in ids:
                    return message.id
        except discord.NotFound:
            pass  # the channel has gone, and any post with it
        return None

    def _problem(self, claim: Claim, error: discord.HTTPException) -> str:
        assert claim.server.channel_id
        channel = f"<#{claim.server.channel_id}>"
        if error.code == _UNKNOWN_CHANNEL:
            return "The daily channel has been deleted."
        if error.code == _ARCHIVED_THREAD:
            return f"{channel} is an archived thread."
        if lacking := permissions.missing(self._bot, claim.server.channel_id):
            return f"I could not post in {channel} without {', '.join(lacking)}."
        return f"Discord refused the post in {channel} (code {error.code})."

    async def _panel(self, server: Server, post: Post) -> Panel:
        attach = permissions.can_attach(self._bot, post.channel_id)
        return await post_panel(self._services, server, post, attach)

    async def update_standings(self, game: GameRecord) -> None:
        assert game.challenge_id and game.challenge_day
        for guild_id in await self._services.daily.servers_entered(game.challenge_id, game.user_id):
            edit = partial(self._edit, guild_id, game.challenge_day)
            self.standings.submit((guild_id, game.challenge_day), edit)

    async def _edit(self, guild_id: int, day: date) -> None:
        post = await self._posting.post_on(guild_id, day)
        if not post or not post.message_id:
            return
        panel = await self._panel(await self._posting.settings(guild_id), post)
        channel = self._bot.get_partial_messageable(post.channel_id)
        try:
            await channel.get_partial_message(post.message_id).edit(**panel.to_edit())
        except (discord.NotFound, discord.Forbidden):
            pass  # the post is gone; /leaderboard still has the standings
        except discord.RateLimited as error:
            again = partial(self._edit, guild_id, day)
            loop = asyncio.get_running_loop()
            loop.call_later(error.retry_after, self.standings.submit, (guild_id, day), again)
