"""Posting a card, and playing it."""

from dataclasses import dataclass
from functools import partial

from bot.chat.requests import InteractionRequest, Request
from bot.chat.routing import Dispatch, handles
from bot.features.member_posts.messages import MemberPosts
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
        if await self.posts.note_tap(request, id=tap.card_id):
            await self.dispatch(request, actions.DealCard(tap.card_id))

    @handles
    async def deal(self, request: Request, tap: actions.DealCard) -> None:
        give_up = given_up(request.action)
        dealt = await self.store.write(self.cards.deal, tap.card_id, request.user_id, give_up)
        await self.boards.show_dealt(request, dealt)
