"""Live boards. Whichever process handles a move edits them all, so shards make no difference."""

from contextlib import suppress
from functools import partial

import discord

from bot.chat.background import Alarm, Background, Coalescer
from bot.chat.layout import Rendered
from bot.chat.pacing import Pacer
from bot.chat.permissions import can_attach
from bot.features.watch import queries, rules
from bot.features.watch.panels import closed_panel, live_panel
from bot.features.watch.queries import LiveBoard
from bot.games.events import GameChanged
from bot.games.model import SavedGame
from bot.games.queries import revision
from bot.games.store import Store
from bot.games.views import public_view, summary_of
from bot.locales import _
from bot.storage.shards import Shards

_SWEEP_SECONDS = 300
_TOO_MANY_OLD_EDITS = 30046


class LiveBoards:
    def __init__(
        self,
        client: discord.Client,
        store: Store,
        background: Background,
        pacer: Pacer,
        shards: Shards,
    ) -> None:
        self._client, self._store, self._shards = client, store, shards
        self._database = store.database
        self.frames = Coalescer(background, interval=1)
        self._edits = Coalescer(background, pacer=pacer)
        self.sweeper = Alarm(background, self._sweep, retry_after=_SWEEP_SECONDS)
        self._caught_up = False

    async def open(self, saved: SavedGame, guild_id: int, channel_id: int) -> LiveBoard:
        """The channel's one board for this game, posted if it is not there."""
        board = await self._store.write(rules.reserve, saved, guild_id, channel_id)
        content = await self._live(saved, can_attach(self._client, channel_id))
        if board.message_id:
            with suppress(discord.NotFound):
                await self._message(board).edit(**content.to_edit())
                self._update(board.game_id)
                return board
        try:
            board = await self._post(board, content)
        except BaseException:
            await self._store.write(rules.close, board)
            raise
        self.sweeper.ring()
        await self._catch_up(board.game_id, saved.revision)
        return board

    def on_game_changed(self, event: GameChanged) -> None:
        self._update(event.saved.id)

    async def on_orphaned(self, event: rules.LiveBoardsOrphaned) -> None:
        for board in event.boards:
            await self._remove(board)

    def _update(self, game_id: int) -> None:
        self.frames.submit(game_id, partial(self._draw, game_id))

    async def _live(self, saved: SavedGame, attach: bool) -> Rendered:
        return await live_panel(public_view(saved), saved.preferences.deck).render(attach)

    def _why_closed(self, saved: SavedGame, board: LiveBoard) -> str | None:
        if not saved.on_show:
            return _("The player has stopped showing this game.")
        if not saved.playing or not rules.is_idle(saved, board, self._store.clock()):
            return None
        if rules.is_public_in(saved, board.guild_id):
            return _("No move for a while. /watch opens it again, as long as it is in public.")
        return _("No move for a while. Its player can /share it again.")

    async def _draw(self, game_id: int) -> None:
        boards = await self._database.read(queries.boards_of_game, game_id)
        if not boards or not (saved := await self._store.find(game_id)):
            return
        drawn: dict[bool, Rendered] = {}
        for board in boards:
            if closed := self._why_closed(saved, board):
                content = await closed_panel(summary_of(saved), closed).render()
            else:
                attach = can_attach(self._client, board.channel_id)
                content = drawn[attach] = drawn.get(attach) or await self._live(saved, attach)
            ends = bool(closed) or not saved.playing
            if board.message_id:
                edit = partial(self._edit, board, content, saved.revision, ends)
                self._edits.submit((game_id, board.channel_id), edit)
            elif ends:
                await self._store.write(rules.close, board)

    async def _edit(self, board: LiveBoard, content: Rendered, shown: int, ends: bool) -> None:
        try:
            await self._message(board).edit(**content.to_edit())
        except (discord.HTTPException, discord.RateLimited) as error:
            if isinstance(error, discord.RateLimited) or error.code == _TOO_MANY_OLD_EDITS:
                board = await self._repost(board, content)
            elif error.status in (400, 403, 404):  # deleted, shut out or archived
                ends = True
            else:
                self._update(board.game_id)
                raise
        if ends:
            await self._store.write(rules.close, board)
        else:
            await self._catch_up(board.game_id, shown)

    async def _catch_up(self, game_id: int, shown: int) -> None:
        """Another process may have shown a later position, which this edit has now covered."""
        if await self._database.read(revision, game_id) != shown:
            self._update(game_id)

    async def _post(self, board: LiveBoard, content: Rendered) -> LiveBoard:
        channel = self._client.get_partial_messageable(board.channel_id)
        message = await channel.send(**content.to_send())
        return await self._store.write(rules.record_message, board, message.id)

    async def _repost(self, board: LiveBoard, content: Rendered) -> LiveBoard:
        """Discord rations edits to old messages, and a new one starts afresh."""
        if board not in await self._database.read(queries.boards_of_game, board.game_id):
            self._update(board.game_id)
            return board
        fresh = await self._post(board, content)
        await self._remove(board)
        return fresh

    async def _remove(self, board: LiveBoard) -> None:
        with suppress(discord.HTTPException, discord.RateLimited):
            await self._message(board).delete()

    def _message(self, board: LiveBoard) -> discord.PartialMessage:
        channel = self._client.get_partial_messageable(board.channel_id)
        return channel.get_partial_message(board.message_id or 0)

    async def _sweep(self) -> float | None:
        """Close idle boards and, after a start, redraw any that the last process left behind."""
        idle_since = self._store.clock() - rules.IDLE if self._caught_up else None
        for game_id in await self._database.read(queries.games_shown, self._shards, idle_since):
            self._update(game_id)
        self._caught_up = True
        any_left = await self._database.read(queries.games_shown, self._shards, None)
        return _SWEEP_SECONDS if any_left else None
