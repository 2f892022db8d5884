"""Live boards. Whichever process handles a move edits them all, so shards make no difference."""

from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

import discord

from bot.chat.pacing import Alarm, Coalescer
from bot.chat.panel import Panel
from bot.chat.panels.live import closed_panel, live_panel
from bot.chat.permissions import can_attach
from bot.services.saved import SavedGame
from bot.services.spectating import is_on_show
from bot.storage.records import LiveBoard

if TYPE_CHECKING:
    from bot.chat.client import PenguinBot

_SWEEP_SECONDS = 300
_TOO_MANY_OLD_EDITS = 30046


class LiveBoards:
    def __init__(self, bot: "PenguinBot") -> None:
        self._bot, self._services = bot, bot.services
        self.frames = Coalescer(bot.spawn, interval=1)
        self._edits = Coalescer(bot.spawn, pacer=bot.pacer)
        self.sweeper = Alarm(bot.spawn, self._sweep, retry_after=_SWEEP_SECONDS)
        self._caught_up = False

    async def open(self, saved: SavedGame, guild_id: int, channel_id: int) -> LiveBoard:
        """The channel's one board for this game, posted if it is not there."""
        spectating = self._services.spectating
        board = await spectating.reserve(saved, guild_id, channel_id)
        panel = await live_panel(self._services, saved, can_attach(self._bot, channel_id))
        if board.message_id:
            with suppress(discord.NotFound):
                await self._message(board).edit(**panel.to_edit())
                self.update(board.game_id)
                return board
        try:
            board = await self._post(board, panel)
        except BaseException:
            await spectating.close(board)
            raise
        self._bot.boards.redraw(board.game_id)
        self.sweeper.ring()
        await self._catch_up(board.game_id, saved.record.revision)
        return board

    def update(self, game_id: int) -> None:
        self.frames.submit(game_id, partial(self._draw, game_id))

    async def _draw(self, game_id: int) -> None:
        spectating = self._services.spectating
        boards = await spectating.boards(game_id)
        saved = await self._services.games.find(game_id) if boards else None
        panels: dict[bool, Panel] = {}
        for board in boards if saved else ():
            assert saved
            revision, ends = saved.record.revision, True
            if not is_on_show(saved.record):
                panel = closed_panel(saved, "The player has stopped showing this game.")
            elif saved.playing and spectating.is_idle(saved.record, board):
                panel = closed_panel(saved, "No move for a while. /watch opens it again.")
            else:
                attach, ends = can_attach(self._bot, board.channel_id), not saved.playing
                if attach not in panels:
                    panels[attach] = await live_panel(self._services, saved, attach)
                panel = panels[attach]
            if board.message_id:
                key = game_id, board.channel_id
                self._edits.submit(key, partial(self._edit, board, panel, revision, ends))
            elif ends:
                await spectating.close(board)

    async def _edit(self, board: LiveBoard, panel: Panel, revision: int, ends: bool) -> None:
        await self._bot.desk.let_players_go_first()
        try:
            await self._message(board).edit(**panel.to_edit())
        except (discord.HTTPException, discord.RateLimited) as error:
            if isinstance(error, discord.RateLimited) or error.code == _TOO_MANY_OLD_EDITS:
                board = await self._repost(board, panel)
            elif error.status in (400, 403, 404):  # deleted, shut out or archived
                ends = True
            else:
                self.update(board.game_id)
                raise
        if ends:
            await self._services.spectating.close(board)
        else:
            await self._catch_up(board.game_id, revision)

    async def _catch_up(self, game_id: int, shown: int) -> None:
        """Another process may have shown a later position, which this edit has now covered."""
        if await self._services.games.revision(game_id) != shown:
            self.update(game_id)

    async def _post(self, board: LiveBoard, panel: Panel) -> LiveBoard:
        channel = self._bot.get_partial_messageable(board.channel_id)
        message = await channel.send(**panel.to_send())
        return await self._services.spectating.posted(board, message.id)

    async def _repost(self, board: LiveBoard, panel: Panel) -> LiveBoard:
        """Discord rations edits to old messages, and a new one starts afresh."""
        if board not in await self._services.spectating.boards(board.game_id):
            self.update(board.game_id)
            return board
        fresh = await self._post(board, panel)
        await self.remove(board)
        return fresh

    async def remove(self, board: LiveBoard) -> None:
        with suppress(discord.HTTPException, discord.RateLimited):
            await self._message(board).delete()

    def _message(self, board: LiveBoard) -> discord.PartialMessage:
        channel = self._bot.get_partial_messageable(board.channel_id)
        return channel.get_partial_message(board.message_id or 0)

    async def _sweep(self) -> float | None:
        """Close idle boards and, after a start, redraw any that the last process left behind."""
        shown = partial(self._services.spectating.games_shown, self._bot.own_shards)
        for game_id in await shown(only_idle=self._caught_up):
            self.update(game_id)
        self._caught_up = True
        return _SWEEP_SECONDS if await shown(only_idle=False) else None
