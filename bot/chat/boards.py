"""Keeping each game on one board message, near the bottom of its channel."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from datetime import timedelta
from typing import TYPE_CHECKING

import discord

from bot.chat.desk import DISCORD_FAILURES
from bot.chat.pacing import Coalescer
from bot.chat.panel import Panel
from bot.chat.panels.board import board_panel
from bot.chat.permissions import can_attach
from bot.chat.requests import Request, Sent
from bot.services.errors import Refusal
from bot.services.games import Board
from bot.services.lru import Lru
from bot.services.saved import SavedGame
from bot.services.searches import Busy
from bot.storage.database import StorageError
from bot.storage.records import GameRecord, Kind, ParState

if TYPE_CHECKING:
    from bot.chat.client import PenguinBot

BURIED_UNDER = 5  # messages
_TOKEN_LIFE = timedelta(minutes=14)
_TOKEN_RENEWAL = timedelta(minutes=5)


class Boards:
    def __init__(self, bot: "PenguinBot") -> None:
        self._bot, self._services = bot, bot.services
        self._latest_messages: Lru[int, list[int]] = Lru(10_000)
        self._finding_par: set[int] = set()
        self.redraws = Coalescer(bot.spawn, interval=1)

    def saw_message(self, channel_id: int, message_id: int) -> None:
        latest = self._latest_messages.get(channel_id) or []
        self._latest_messages.put(channel_id, [*latest[-2 * BURIED_UNDER :], message_id])

    def saw_deletion(self, channel_id: int, message_id: int) -> None:
        with suppress(ValueError):
            (self._latest_messages.get(channel_id) or []).remove(message_id)

    def _is_buried(self, channel_id: int, message_id: int) -> bool:
        latest = self._latest_messages.get(channel_id) or []
        return sum(other > message_id for other in latest) >= BURIED_UNDER

    async def show(
        self, request: Request, saved: SavedGame, note: str | None = None, *, anew: bool = False
    ) -> None:
        """Answer with the game's board, then bring everything else that shows it up to date.

        The pressed message becomes the board where it can, unless `anew` says to leave it be.
        """
        try:
            panel = await board_panel(self._services, saved, request.can_attach, note)
            if sent := await self._deliver(request, saved.record, panel, anew):
                await self._record(request, saved, sent)
        except StorageError as error:
            self._bot.desk.report(error)
            raise Refusal("That is saved, but I then lost my database. Try /board soon.") from error
        except DISCORD_FAILURES:
            self.redraw(saved.record.id)  # the old board may yet be reached another way
            raise
        finally:
            self._tell_others(saved, note)

    async def _deliver(
        self, request: Request, record: GameRecord, panel: Panel, anew: bool
    ) -> Sent | None:
        private = (record.private and not request.in_bot_dm) or _forced_private(request, record)
        pressed = None if anew else request.pressed
        buried = pressed and self._is_buried(request.channel_id, pressed.id)
        if pressed and pressed.id != record.message_id and _is_question(pressed, record, private):
            await request.update(Panel("-# Done: your board is up to date."))
            if request.in_bot_dm and record.guild_id:
                self.redraw(record.id)
                return None
        elif pressed and not buried and (pressed.flags.ephemeral or not private):
            return await request.update(panel)
        return await request.send(panel, private=private)

    async def _record(self, request: Request, saved: SavedGame, sent: Sent) -> None:
        record, now = saved.record, self._services.clock()
        fresh = record.token_at and now - record.token_at < _TOKEN_RENEWAL
        if sent.message_id == record.message_id and fresh:
            return
        guild_id = request.guild_id if sent.public else None
        board = Board(guild_id, sent.channel_id, sent.message_id, sent.token, now)
        if surplus := await self._services.games.place_board(saved, board):
            self._bot.spawn(self.remove(surplus))  # it may have to queue behind other edits

    def _tell_others(self, saved: SavedGame, note: str | None) -> None:
        record = saved.record
        if record.shown_in:
            self._bot.live.update(record.id)
        if record.kind is Kind.DAILY and saved.game.position.won:
            self._bot.spawn(self._bot.poster.update_standings(record))
        if record.par_state is ParState.PENDING and record.id not in self._finding_par:
            self._finding_par.add(record.id)
            self._bot.spawn(self._fill_in_par(saved, note))

    async def _fill_in_par(self, saved: SavedGame, note: str | None) -> None:
        record = saved.record
        try:
            with suppress(Busy):  # the next move asks again
                await self._services.dealer.find_par(saved)
                self.redraw(record.id, {record.revision: note})
                self._bot.live.update(record.id)
        finally:
            self._finding_par.discard(record.id)

    def redraw(self, game_id: int, notes: dict[int, str | None] | None = None) -> None:
        """Edit the board where it is, unasked. A note is kept only at its own revision."""
        self.redraws.submit(game_id, lambda: self._redraw(game_id, notes or {}))

    async def _redraw(self, game_id: int, notes: dict[int, str | None]) -> None:
        saved = await self._services.games.find(game_id)
        if not saved or not saved.record.channel_id:
            return
        record = saved.record
        attach = can_attach(self._bot, saved.record.channel_id)
        panel = await board_panel(self._services, saved, attach, notes.get(record.revision))
        await self._reach(
            record,
            lambda hook, message_id: hook.edit_message(message_id, **panel.to_edit()),
            lambda message: message.edit(**panel.to_edit()),
        )
        # A move or a hint may have been answered meanwhile, and this edit landed on top of it.
        now = await self._services.games.find(game_id)
        if now and (now.record.revision, now.record.hint_step) != (
            record.revision,
            record.hint_step,
        ):
            self.redraw(game_id)

    async def remove(self, record: GameRecord) -> None:
        await self._reach(
            record,
            lambda hook, message_id: hook.delete_message(message_id),
            lambda message: message.delete(),
        )

    async def _reach(
        self,
        record: GameRecord,
        by_token: Callable[[discord.Webhook, int], Awaitable[object]],
        by_channel: Callable[[discord.PartialMessage], Awaitable[object]],
    ) -> None:
        """Act on a board if it can still be reached. Tokens count against no rate limit."""
        bot = self._bot
        if not (record.channel_id and record.message_id and bot.application_id):
            return
        now = self._services.clock()
        if record.token and record.token_at and now - record.token_at < _TOKEN_LIFE:
            hook = discord.Webhook.partial(bot.application_id, record.token, client=bot)
            with suppress(*DISCORD_FAILURES):
                await by_token(hook, record.message_id)
                return
        channel = bot.get_partial_messageable(record.channel_id)
        with suppress(*DISCORD_FAILURES):
            await bot.pacer.wait()
            await by_channel(channel.get_partial_message(record.message_id))


def _forced_private(request: Request, record: GameRecord) -> bool:
    """Whether this is a tap in a server that lets a user's own apps answer only in private."""
    tapped_in_private = request.guild_id and request.pressed and request.pressed.flags.ephemeral
    return bool(
        tapped_in_private and record.channel_id == request.channel_id and not record.guild_id
    )


def _is_question(pressed: discord.Message, record: GameRecord, private: bool) -> bool:
    """Whether a private message was pressed for a game whose board is in public."""
    in_private = pressed.flags.ephemeral or (not pressed.guild and record.guild_id is not None)
    return in_private and not private
