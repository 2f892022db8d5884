"""Live boards. Whichever process handles a move edits them all, so shards make no difference."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import cache, partial

import discord

from bot.chat.layout import Panel, Rendered
from bot.chat.pacing import Pacer
from bot.chat.permissions import can_attach
from bot.chat.uploads import deliver
from bot.features.watch import queries, rules
from bot.features.watch.panels import closed_panel, live_panel
from bot.features.watch.queries import LiveBoard
from bot.games.background import Alarm, Background, Coalescer
from bot.games.languages import server_language
from bot.games.model import SavedGame
from bot.games.queries import revision
from bot.games.store import Store
from bot.games.views import public_view, summary_of
from bot.locales import N_, _, speaking
from bot.storage.database import Connection
from bot.storage.shards import Shards
from bot.wording.scenes import deck_in

_SWEEP_SECONDS = 300
_TOO_MANY_OLD_EDITS = 30046


def _boards_and_languages(db: Connection, game_id: int) -> list[tuple[LiveBoard, str]]:
    language_in = cache(partial(server_language, db))
    return [(board, language_in(board.guild_id)) for board in queries.boards_of_game(db, game_id)]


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
        panel = self._panel(saved, await self._database.read(server_language, guild_id))
        if board.message_id:
            with suppress(discord.NotFound):
                try:
                    await self._rewrite(board, panel)
                except discord.RateLimited:
                    board = await self._repost(board, panel)
                self._update(board.game_id)
                return board
        try:
            board = await self._post(board, panel)
        except BaseException:
            await self._store.write(rules.close, board)
            raise
        self.sweeper.ring()
        await self._catch_up(board.game_id, saved.revision)
        return board

    def on_game_changed(self, event: rules.ShownGameChanged) -> None:
        self._update(event.game_id)

    async def on_orphaned(self, event: rules.LiveBoardsOrphaned) -> None:
        for board in event.boards:
            await self._remove(board)

    def _update(self, game_id: int) -> None:
        self.frames.submit(game_id, partial(self._draw, game_id))

    def _panel(self, saved: SavedGame, language: str, closed: str | None = None) -> Panel:
        with speaking(language):
            if closed:
                return closed_panel(summary_of(saved), _(closed))
            deck = deck_in(saved.variant, saved.preferences.deck)
            return live_panel(public_view(saved), deck, saved.peekable)

    def _why_closed(self, saved: SavedGame, board: LiveBoard) -> str | None:
        if not saved.on_show:
            return N_("The player has stopped showing this game.")
        if not saved.playing or not rules.is_idle(saved, board, self._store.clock()):
            return None
        if rules.is_public_in(saved, board.guild_id):
            return N_("No move for a while. /watch opens it again, as long as it is in public.")
        return N_("No move for a while. Its player can /share it again.")

    async def _draw(self, game_id: int) -> None:
        boards = await self._database.read(_boards_and_languages, game_id)
        if not boards or not (saved := await self._store.find(game_id)):
            return
        panel_for = cache(partial(self._panel, saved))
        for board, language in boards:
            closed = self._why_closed(saved, board)
            ends = bool(closed) or not saved.playing
            if board.message_id:
                edit = partial(self._edit, board, panel_for(language, closed), saved.revision, ends)
                self._edits.submit((game_id, board.channel_id), edit)
            elif ends:
                await self._store.write(rules.close, board)

    async def _deliver(
        self, board: LiveBoard, panel: Panel, send: Callable[[Rendered], Awaitable[discord.Message]]
    ) -> discord.Message:
        return await deliver(
            panel, board.channel_id, can_attach(self._client, board.channel_id), send
        )

    async def _rewrite(self, board: LiveBoard, panel: Panel) -> None:
        await self._deliver(board, panel, lambda new: self._message(board).edit(**new.to_edit()))

    async def _edit(self, board: LiveBoard, panel: Panel, shown: int, ends: bool) -> None:
        try:
            await self._rewrite(board, panel)
        except (discord.HTTPException, discord.RateLimited) as error:
            if isinstance(error, discord.RateLimited) or error.code == _TOO_MANY_OLD_EDITS:
                board = await self._repost(board, panel)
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

    async def _post(self, board: LiveBoard, panel: Panel) -> LiveBoard:
        channel = self._client.get_partial_messageable(board.channel_id)
        message = await self._deliver(board, panel, lambda new: channel.send(**new.to_send()))
        return await self._store.write(rules.record_message, board, message.id)

    async def _repost(self, board: LiveBoard, panel: Panel) -> LiveBoard:
        """Discord rations edits to old messages, and a new one starts afresh."""
        if board not in await self._database.read(queries.boards_of_game, board.game_id):
            self._update(board.game_id)
            return board
        fresh = await self._post(board, panel)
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
