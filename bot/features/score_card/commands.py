"""Posting a card, and playing it."""

from dataclasses import dataclass, field

import discord

from bot.chat import permissions
from bot.chat.layout import Panel, small
from bot.chat.places import Place
from bot.chat.requests import Declined, InteractionRequest, Request
from bot.chat.routing import Dispatch, handles
from bot.features.play.actions import TryDeal, given_up
from bot.features.play.boards import Boards
from bot.features.score_card import actions, messages, queries, rules
from bot.games.locks import Locks
from bot.games.outbox import Outbox
from bot.games.store import Store
from bot.locales import _


@dataclass(frozen=True, slots=True)
class CardCommands:
    client: discord.Client
    store: Store
    outbox: Outbox
    cards: rules.Cards
    boards: Boards
    dispatch: Dispatch
    _posting: Locks = field(default_factory=Locks)  # so that a double tap posts once

    @handles
    async def post(self, request: Request, tap: actions.PostCard) -> None:
        saved = await self.store.load(tap.game_id)
        if saved.player_id != request.user_id and saved.on_show:
            await self._accept(request, tap)
            return
        async with self._posting[saved.id]:
            if earlier := await self.store.write(rules.check_on, request.turn(tap)):
                await self.outbox.tried(earlier)
            if not isinstance(request, InteractionRequest):
                await self._post_from_page(request, tap)
            elif not (self._can_post(request) and await self._send(request, tap)):
                await self._reply(request, tap)

    async def _accept(self, request: Request, tap: actions.PostCard) -> None:
        """On someone else's board, the button reads as a dare."""
        where = {"game_id": tap.game_id, "channel_id": request.channel_id}
        card = await self.store.database.read(lambda db: queries.card(db, **where))
        await self.dispatch(request, actions.DealCard(card.id) if card else TryDeal(tap.game_id))

    def _can_post(self, request: InteractionRequest) -> bool:
        is_member = permissions.bot_is_member(request.interaction)
        return is_member and permissions.can_post(self.client, request.channel_id)

    async def _send(self, request: Request, tap: actions.PostCard) -> bool:
        """Through the keeper. False if Discord refuses."""
        card_id = await self.store.write(self.cards.open, request.turn(tap), request.guild_id, True)
        await self.outbox.tried(rules.KeepCard(card_id))
        card = await self.store.database.read(lambda db: queries.card(db, id=card_id))
        if card and card.kept and not card.message_id:
            raise rules.CardOnItsWay
        return bool(card and card.message_id)

    async def _post_from_page(self, request: Request, tap: actions.PostCard) -> None:
        if not (request.channel_id and await self._send(request, tap)):
            raise Declined(_("I can't post that from here. Use /history in the channel."))
        where = f"<#{request.channel_id}>" if request.guild_id else "Discord"
        await request.send(Panel(_("Your score is posted in {channel}.", channel=where)))

    async def _reply(self, request: InteractionRequest, tap: actions.PostCard) -> None:
        """An interaction can be answered where the bot is no member, or may not post."""
        turn = request.turn(tap)
        card_id = await self.store.write(self.cards.open, turn, request.guild_id, False)
        sent = await request.send(await self.store.read(messages.panel_of, card_id), private=False)
        if sent.public:
            place = Place(sent.channel_id, sent.message_id, sent.token, self.store.clock())
            await self.store.write(rules.record_reply, card_id, place)
        else:
            unseen = _("Only you can see that: this channel lets me answer only in private.")
            await request.send(Panel(unseen))

    @handles
    async def play(self, request: InteractionRequest, tap: actions.PlayCard) -> None:
        card = await self.store.database.read(lambda db: queries.card(db, id=tap.card_id))
        if not card:  # its message was out of reach, and may still name a deleted member
            await request.update(Panel(small(str(rules.CardWithdrawn()))))
            return
        message = request.pressed
        needs_token = card.token or not (card.kept and card.message_id)
        if message and needs_token and not message.flags.ephemeral:
            await request.finish()  # only then does the token edit the pressed message
            token = request.interaction.token
            place = Place(request.channel_id, message.id, token, self.store.clock())
            if not await self.store.write(rules.note_tap, card.id, place):
                await request.update(await self.store.read(messages.panel_of, card.id))
        await self.dispatch(request, actions.DealCard(card.id))

    @handles
    async def deal(self, request: Request, tap: actions.DealCard) -> None:
        give_up = given_up(request.action)
        dealt = await self.store.write(self.cards.deal, tap.card_id, request.user_id, give_up)
        await self.boards.show_dealt(request, dealt)
