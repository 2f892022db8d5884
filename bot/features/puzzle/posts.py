"""Putting a shared puzzle in its channel, and keeping its count current."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

import discord

from bot.chat.failures import DISCORD_FAILURES
from bot.chat.layout import Rendered
from bot.chat.pacing import Pacer
from bot.chat.permissions import can_attach
from bot.chat.uploads import deliver
from bot.features.puzzle import sharing
from bot.features.puzzle.modes import TallyChanged
from bot.features.puzzle.panels import post_panel
from bot.features.puzzle.tables import Post
from bot.games.addressing import Turn
from bot.games.background import Background, Coalescer
from bot.games.languages import server_language
from bot.games.store import Store
from bot.locales import speaking


class Posts:
    def __init__(
        self, client: discord.Client, store: Store, background: Background, pacer: Pacer
    ) -> None:
        self._client, self._store, self._database = client, store, store.database
        self._pacer = pacer
        self.edits = Coalescer(background, interval=2, pacer=pacer)

    async def share(self, turn: Turn, guild_id: int) -> tuple[Post, bool]:
        """The channel's one post of this puzzle, and whether it is new."""
        while (post := await self._store.write(sharing.reserve, turn, guild_id)).message_id:
            if await self._edit(post):
                return post, False
        channel = self._client.get_partial_messageable(post.channel_id)
        try:
            message = await self._deliver(post, lambda content: channel.send(**content.to_send()))
        except DISCORD_FAILURES:
            await self._database.write(sharing.drop, post)
            raise
        await self._database.write(sharing.save, post := replace(post, message_id=message.id))
        return post, True

    async def on_tally_changed(self, event: TallyChanged) -> None:
        where = {"puzzle_id": event.puzzle_id, "guild_id": event.guild_id}
        for post in await self._database.read(sharing.posts_where, **where):
            if post.message_id:
                self.edits.submit(post.message_id, partial(self._refresh, post))

    async def on_orphaned(self, event: sharing.PostsOrphaned) -> None:
        for post in (post for post in event.posts if post.message_id):
            with suppress(*DISCORD_FAILURES):
                await self._pacer.wait()
                await self._message(post).delete()

    async def _refresh(self, post: Post) -> None:
        with suppress(discord.Forbidden):  # it may be allowed again by the next try
            await self._edit(post)

    async def _edit(self, post: Post) -> bool:
        """False if the message has been deleted, and so the post is forgotten."""
        try:
            await self._deliver(post, lambda content: self._message(post).edit(**content.to_edit()))
        except discord.NotFound:
            await self._database.write(sharing.drop, post)
            return False
        return True

    def _message(self, post: Post) -> discord.PartialMessage:
        assert post.message_id
        channel = self._client.get_partial_messageable(post.channel_id)
        return channel.get_partial_message(post.message_id)

    async def _deliver(
        self, post: Post, send: Callable[[Rendered], Awaitable[discord.Message]]
    ) -> discord.Message:
        view = await self._database.read(sharing.view_of, post)
        with speaking(await self._database.read(server_language, post.guild_id)):
            panel = post_panel(view)
        return await deliver(
            panel, post.channel_id, can_attach(self._client, post.channel_id), send
        )
