"""Posting by the keeper where the bot may post, and anywhere else as the answer to a tap."""

from collections.abc import Callable

import discord

from bot.chat import permissions
from bot.chat.failures import UNKNOWN_MESSAGE, Refused
from bot.chat.layout import Panel, small
from bot.chat.members import member_of
from bot.chat.places import Place
from bot.chat.requests import InteractionRequest, Request
from bot.chat.wanted import Sending, Wanted
from bot.features.member_posts import rules
from bot.features.member_posts.rules import KeepPost, MakesDraft
from bot.features.member_posts.tables import MemberPost
from bot.games.languages import member_language, server_language
from bot.games.locks import Locks
from bot.games.model import Snapshot, Transaction
from bot.games.outbox import Outbox
from bot.games.refusals import Refusal
from bot.games.store import Store
from bot.locales import N_, _, speaking

# A post ends with a button that no other message has, by which a lost one is found.
Shows = Callable[[Snapshot, MemberPost], Panel | None]


class _NotFromHere(Refusal):
    sentence = N_("I can't post that from here. Use the same button in Discord.")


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

    def _panel_of(self, view: Snapshot, post_id: int) -> Panel:
        post = rules.find(view.db, id=post_id)
        if not (post and (panel := self._panel(view, post))):
            raise rules.Withdrawn
        return panel

    def describe(self, view: Snapshot, job: KeepPost) -> Wanted | None:
        post = rules.find(view.db, id=job.post_id)
        if not (post and (post.sending or post.message_id) and (panel := self._panel(view, post))):
            return None

        def record(tx: Transaction, message_id: int) -> bool:
            return rules.record(tx, post.id, Place(post.channel_id, message_id))

        def on_refused(tx: Transaction, refused: Refused) -> None:
            # A reply may stand in a channel that is unknown to the bot.
            deleted = refused.code == UNKNOWN_MESSAGE if post.token else refused.gone
            rules.record_refusal(tx, post, deleted)

        sending = Sending(panel.last_button.action, record)
        return Wanted(post.place, panel, sending, on_refused=on_refused)

    async def post(self, request: Request, make: MakesDraft, thread_id: int | None = None) -> None:
        """In the thread, if one is given and takes it, or else in the request's channel."""
        if not (request.in_chat or await self._still_belongs(request)):
            raise _NotFromHere
        here = request.channel_id if self._may_post(request) else None
        async with self._posting[request.user_id]:
            for channel_id in filter(None, (thread_id, here)):
                if await self._send(request, make, channel_id):
                    if channel_id != request.channel_id or not request.in_chat:
                        where = f"<#{channel_id}>" if request.guild_id else "Discord"
                        await request.send(Panel(_("Posted in {channel}.", channel=where)))
                    return
            await self._reply(request, make)

    async def _still_belongs(self, request: Request) -> bool:
        """Whether they could tap in that channel now. A page outlasts a ban or a timeout."""
        if not request.guild_id:
            return True
        channel = self._client.get_channel(request.channel_id)
        if not isinstance(channel, discord.abc.GuildChannel | discord.Thread):
            return False
        member = await member_of(channel.guild, request.user_id)
        sees_it = member and channel.permissions_for(member).view_channel
        return bool(member and sees_it and not member.is_timed_out())

    def _may_post(self, request: Request) -> bool:
        if not self._client.get_guild(request.guild_id or 0):
            return request.in_bot_dm or not request.in_chat
        return permissions.can_post(self._client, request.channel_id)

    async def _open(self, request: Request, make: MakesDraft, where: int, by_keeper: bool) -> int:
        if earlier := await self._store.write(rules.check_earlier, make, where):
            await self._outbox.tried(earlier)
        return await self._store.write(rules.open_post, make, request.member, where, by_keeper)

    async def _send(self, request: Request, make: MakesDraft, channel_id: int) -> bool:
        """False if Discord refuses."""
        post_id = await self._open(request, make, channel_id, by_keeper=True)
        await self._outbox.tried(KeepPost(post_id))
        post = await self._store.database.read(rules.find, id=post_id)
        if post and post.sending:
            raise rules.OnItsWay
        return bool(post and post.message_id)

    async def _reply(self, request: Request, make: MakesDraft) -> None:
        if not isinstance(request, InteractionRequest):
            raise _NotFromHere
        post_id = await self._open(request, make, request.channel_id, by_keeper=False)
        sent = await request.send(await self._store.read(self._panel_of, post_id), private=False)
        if sent.public:
            place = Place(sent.channel_id, sent.message_id, sent.token, self._store.clock())
            await self._store.write(rules.record_reply, post_id, place)
        else:
            unseen = _("Only you can see that: this channel lets me answer only in private.")
            await request.send(Panel(unseen))

    async def note_tap(self, request: InteractionRequest, **which: object) -> bool:
        """Only a tap reaches a reply whose token is old or lost. False if it is withdrawn."""
        post, message = await self._store.database.read(rules.find, **which), request.pressed
        if not post:  # its message may still name a member who has deleted their data
            await request.update(Panel(small(str(rules.Withdrawn()))))
        elif message and not message.flags.ephemeral and (post.token or not post.message_id):
            await request.finish()  # only then does the token edit the pressed message
            token = request.interaction.token
            place = Place(request.channel_id, message.id, token, self._store.clock())
            if not await self._store.write(rules.record_tap, post.id, place):
                await request.update(await self._store.read(self._panel_of, post.id))
        return bool(post)
