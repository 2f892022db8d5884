"""Posting a card, and playing it."""

from dataclasses import dataclass
from functools import partial

from bot.chat.layout import Panel, small
from bot.chat.places import Place
from bot.chat.requests import InteractionRequest, Request
from bot.chat.routing import Dispatch, handles
from bot.features.member_posts.messages import MemberPosts
from bot.features.member_posts.rules import record_tap
from bot.features.play.actions import TryDeal, given_up
from bot.features.play.boards import Boards
from bot.features.score_card import actions, queries, rules
from bot.games.store import Store


@dataclass(frozen=True, slots=True)
class CardCommands:
    store: Store
    posts: MemberPosts
    cards: rules.Cards
    boards: Boards
    dispatch: Dispatch

    @handles
    async def post(self, request: Request, tap: actions.PostCard) -> None:
        saved = await self.store.load(tap.game_id)
        if saved.player_id != request.user_id and saved.on_show:
            await self._accept(request, tap)
        else:
            await self.posts.post(request, partial(self.cards.draft, request.turn(tap)))

    async def _accept(self, request: Request, tap: actions.PostCard) -> None:
        """On someone else's board, the button reads as a dare."""
        where = {"subject_id": tap.game_id, "channel_id": request.channel_id}
        card = await self.store.database.read(queries.card, **where)
        await self.dispatch(request, actions.DealCard(card.id) if card else TryDeal(tap.game_id))

    @handles
    async def play(self, request: InteractionRequest, tap: actions.PlayCard) -> None:
        card = await self.store.database.read(queries.card, id=tap.card_id)
        if not card:  # its message was out of reach, and may still name a deleted member
            await request.update(Panel(small(str(rules.CardWithdrawn()))))
            return
        message = request.pressed
        needs_token = card.token or not (card.kept and card.message_id)
        if message and needs_token and not message.flags.ephemeral:
            await request.finish()  # only then does the token edit the pressed message
            token = request.interaction.token
            place = Place(request.channel_id, message.id, token, self.store.clock())
            if not await self.store.write(record_tap, card.id, place):
                await request.update(await self.store.read(self.posts.panel_of, card.id))
        await self.dispatch(request, actions.DealCard(card.id))

    @handles
    async def deal(self, request: Request, tap: actions.DealCard) -> None:
        give_up = given_up(request.action)
        dealt = await self.store.write(self.cards.deal, tap.card_id, request.user_id, give_up)
        await self.boards.show_dealt(request, dealt)
