"""A daily post's message: sending it, and keeping it up to date."""

import asyncio
from collections.abc import Awaitable, Callable
from datetime import date
from functools import partial
from typing import Any

import discord

from bot.chat import permissions
from bot.chat.layout import Rendered
from bot.chat.pacing import Pacer
from bot.chat.plain_text import plain_message
from bot.chat.uploads import deliver
from bot.features.daily import podiums, queries, results, servers, standings
from bot.features.daily.panels import PostView, announcement, play_button, post_panel
from bot.features.daily.tables import Post
from bot.games.background import Background, Coalescer
from bot.games.languages import server_language
from bot.games.members import names_in
from bot.locales import speaking
from bot.storage.database import Connection, Database

FINAL_REFUSALS = 400, 403, 404  # statuses that no retry would change
_RETRY_SECONDS = 60


def _view_of(db: Connection, post: Post) -> tuple[PostView, str]:
    today = standings.of_day(db, post.guild_id, post.challenge_id, range(results.PAGE_SIZE))
    recap = results.recap(db, post.guild_id, post.day)
    ended = podiums.named_on(db, post.guild_id, post.day)
    rows = [*today.rows, *(recap.podium if recap else ()), *(r for one in ended for r in one.rows)]
    names = names_in(db, post.guild_id, (row.user_id for row in rows))
    challenge = queries.challenge(db, post.challenge_id)
    view = PostView(post, challenge, today, recap, names, ended)
    return view, server_language(db, post.guild_id)


def _mentions_of(post: Post) -> discord.AllowedMentions:
    """Each edit repeats these, or it would take away the highlight of the ping."""
    everyone = post.role_id == post.guild_id
    roles = [discord.Object(post.role_id)] if post.role_id and not everyone else []
    return discord.AllowedMentions(everyone=everyone, roles=roles, users=False, replied_user=False)


class PostMessages:
    def __init__(
        self, client: discord.Client, database: Database, background: Background, pacer: Pacer
    ) -> None:
        self._client, self._database, self._background = client, database, background
        self._resting: set[tuple[int, date]] = set()
        self.edits = Coalescer(background, interval=3, pacer=pacer)

    async def send(self, post: Post, nonce: str) -> discord.Message:
        """A ping is sent as plain text, which alone reaches a phone's notification.

        Its first refresh turns it into the post.
        """
        view, language = await self._database.read(_view_of, post)
        channel = self._client.get_partial_messageable(post.channel_id)
        if not post.role_id:
            return await self._deliver(
                post, view, language, lambda content: channel.send(**content.to_send(), nonce=nonce)
            )
        with speaking(language):
            ping = plain_message(announcement(view), play_button(view.challenge))
        return await channel.send(**ping, nonce=nonce, allowed_mentions=_mentions_of(post))

    async def _deliver(
        self,
        post: Post,
        view: PostView,
        language: str,
        request: Callable[[Rendered], Awaitable[discord.Message]],
    ) -> discord.Message:
        can_attach = permissions.can_attach(self._client, post.channel_id)
        with speaking(language):
            return await deliver(post_panel(view), post.channel_id, can_attach, request)

    def refresh(self, guild_id: int, day: date) -> None:
        """Show whatever changes the post has waiting."""
        if not self._background.closing:  # or else the next start does
            self.edits.submit((guild_id, day), partial(self._refresh, guild_id, day))

    async def _refresh(self, guild_id: int, day: date) -> None:
        post = await self._database.read(servers.post_on, guild_id, day)
        if not post or not post.message_id or not post.unshown or (guild_id, day) in self._resting:
            return
        try:
            await self._remove_old(post)
            await self._edit(post, post.message_id)
        except discord.RateLimited as error:  # such as the cap on edits to an old message
            self._rest(post, error.retry_after)
            return
        except discord.HTTPException as error:
            if error.status not in FINAL_REFUSALS:
                self._background.report(error)
                self._rest(post, _RETRY_SECONDS)
                return
        await self._database.write(servers.note_shown, post)

    def _rest(self, post: Post, seconds: float) -> None:
        """Refusals count towards a ban, so later changes wait for the one retry."""

        def wake() -> None:
            self._resting.discard((post.guild_id, post.day))
            self.refresh(post.guild_id, post.day)

        self._resting.add((post.guild_id, post.day))
        asyncio.get_running_loop().call_later(seconds, wake)

    def _message(self, channel_id: int, message_id: int) -> discord.PartialMessage:
        return self._client.get_partial_messageable(channel_id).get_partial_message(message_id)

    async def _remove_old(self, post: Post) -> None:
        if post.old_channel_id and post.old_message_id:
            try:
                await self._message(post.old_channel_id, post.old_message_id).delete()
            except discord.HTTPException as error:
                if error.status not in FINAL_REFUSALS:
                    raise
            await self._database.write(servers.forget_old_message, post)

    async def _edit(self, post: Post, message_id: int) -> None:
        message = self._message(post.channel_id, message_id)
        rest: dict[str, Any] = {"content": None, "allowed_mentions": _mentions_of(post)}
        await self._deliver(
            post,
            *await self._database.read(_view_of, post),
            lambda content: message.edit(**content.to_edit() | rest),
        )
