"""Posting by the keeper where the bot may post, and anywhere else as the answer to a tap."""

from collections.abc import Callable

import discord

from bot.chat import permissions
from bot.chat.failures import UNKNOWN_MESSAGE
from bot.chat.layout import Panel
from bot.chat.places import Place
from bot.chat.requests import Declined, InteractionRequest, Request
from bot.chat.wanted import Sending, Wanted
from bot.features.member_posts import rules
from bot.features.member_posts.rules import KeepPost, MakesDraft
from bot.features.member_posts.tables import MemberPost
from bot.games.languages import member_language, server_language
from bot.games.locks import Locks
from bot.games.model import Snapshot, Transaction
from bot.games.outbox import Outbox
from bot.games.refusals import GameDeleted
from bot.games.store import Store
from bot.locales import _, speaking

# A post ends with a button that no other message has, by which a lost one is found.
Shows = Callable[[Snapshot, MemberPost], Panel | None]


class MemberPosts:
    def __init__(self, client: discord.Client, store: Store, outbox: Outbox) -> None:
        self._client, self._store, self._outbox = client, store, outbox
        self.kinds: dict[str, Shows] = {}
        self._posting = Locks()  # so that a double tap posts once

    def _panel(self, view: Snapshot, post: MemberPost) -> Panel | None:
        if post.guild_id:
            language = server_language(view.db, post.guild_id)
        else:
            language = member_language(view.db, post.user_id)
        with speaking(language):
            return self.kinds[post.kind](view, post)

    def panel_of(self, view: Snapshot, post_id: int) -> Panel:
        post = rules.find(view.db, id=post_id)
        if not (post and (panel := self._panel(view, post))):
            raise GameDeleted
        return panel

    def describe(self, view: Snapshot, job: KeepPost) -> Wanted | None:
        post = rules.find(view.db, id=job.post_id)
        if not (post and (post.kept or post.message_id) and (panel := self._panel(view, post))):
            return None

        def record(tx: Transaction, message_id: int) -> bool:
            return rules.record(tx, post.id, Place(post.channel_id, message_id))

        return Wanted(
            post.place,
            panel,
            Sending(panel.last_button.action, record),
            on_shown=None if post.kept else lambda tx: rules.record_try(tx, post, reached=True),
            on_refused=lambda tx, refused: rules.record_try(
                tx, post, reached=False, deleted=refused.code == UNKNOWN_MESSAGE
            ),
        )

    async def post(self, request: Request, make: MakesDraft, thread_id: int | None = None) -> None:
        """In the thread, if one is given and takes it, or else in the request's channel."""
        here = request.channel_id if self._may_post(request) else None
        async with self._posting[request.user_id]:
            for channel_id in filter(None, (thread_id, here)):
                if await self._send(request, make, channel_id):
                    if channel_id != request.channel_id or not request.in_chat:
                        where = f"<#{channel_id}>" if request.guild_id else "Discord"
                        await request.send(Panel(_("Posted in {channel}.", channel=where)))
                    return
            await self._reply(request, make)

    def _may_post(self, request: Request) -> bool:
        if not isinstance(request, InteractionRequest):
            return True  # its server may be another process's
        is_member = permissions.bot_is_member(request.interaction)
        return is_member and permissions.can_post(self._client, request.channel_id)

    async def _open(self, request: Request, make: MakesDraft, where: int, by_keeper: bool) -> int:
        if earlier := await self._store.write(rules.check_earlier, make, where):
            await self._outbox.tried(earlier)
        return await self._store.write(rules.open_post, make, request.member, where, by_keeper)

    async def _send(self, request: Request, make: MakesDraft, channel_id: int) -> bool:
        """False if Discord refuses."""
        post_id = await self._open(request, make, channel_id, by_keeper=True)
        await self._outbox.tried(KeepPost(post_id))
        post = await self._store.database.read(rules.find, id=post_id)
        if post and post.kept and not post.message_id:
            raise rules.OnItsWay
        return bool(post and post.message_id)

    async def _reply(self, request: Request, make: MakesDraft) -> None:
        if not isinstance(request, InteractionRequest):
            raise Declined(_("I can't post that from here. Use the same button in Discord."))
        post_id = await self._open(request, make, request.channel_id, by_keeper=False)
        sent = await request.send(await self._store.read(self.panel_of, post_id), private=False)
        if sent.public:
            place = Place(sent.channel_id, sent.message_id, sent.token, self._store.clock())
            await self._store.write(rules.record_reply, post_id, place)
        else:
            unseen = _("Only you can see that: this channel lets me answer only in private.")
            await request.send(Panel(unseen))
