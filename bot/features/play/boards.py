"""Keeping each game on one board message, near the bottom of its channel."""

from contextlib import nullcontext, suppress
from datetime import timedelta
from typing import NamedTuple

import discord
from cachetools import FIFOCache, LRUCache

from bot.chat.layout import Panel, small
from bot.chat.places import Place
from bot.chat.requests import Declined, Request, Sent, is_passing
from bot.chat.wanted import Wanted
from bot.features.play.actions import Replace
from bot.features.play.board_messages import RefreshBoard, board_of, note_moving, record_board
from bot.features.play.board_panel import board_panel
from bot.games.actions import Button
from bot.games.additions import Addition
from bot.games.languages import member_language, server_language
from bot.games.locks import Locks
from bot.games.model import Dealt, SavedGame, Snapshot
from bot.games.outbox import owe
from bot.games.queries import revision
from bot.games.services import Services
from bot.games.turns import Played
from bot.games.views import player_view
from bot.locales import _, speaking, spoken
from bot.storage.errors import StorageError
from bot.storage.shards import Shards

BURIED_UNDER = 5  # messages
_TOKEN_RENEWAL = timedelta(minutes=5)


class _Board(NamedTuple):
    saved: SavedGame
    additions: list[Addition]
    language: str

    @property
    def place(self) -> Place | None:
        return board_of(self.saved)


class Boards:
    def __init__(self, services: Services, shards: Shards, switching: Locks) -> None:
        self._services, self._store = services, services.store
        self._shards, self._switching = shards, switching
        self._latest_messages = LRUCache[int, list[int]](10_000)  # in each channel
        # By game, revision and language. A refresh repeats what the reply said.
        self._notes = FIFOCache[tuple[int, int, str], str | None](2000)
        self._replying = Locks()

    def on_message(self, message: discord.Message) -> None:
        if not message.flags.ephemeral:
            latest = self._latest_messages.get(message.channel.id, [])
            self._latest_messages[message.channel.id] = [*latest[-2 * BURIED_UNDER :], message.id]

    def on_deletion(self, event: discord.RawMessageDeleteEvent) -> None:
        with suppress(ValueError):
            self._latest_messages.get(event.channel_id, []).remove(event.message_id)

    def describe(self, view: Snapshot, job: RefreshBoard) -> Wanted | None:
        """An edit where the board is. If that is refused, the next action brings a new one."""
        if not (place := board_of(saved := view.find(job.game_id))) or not saved:
            return None
        return Wanted(place, self._panel(self._board(view, saved)))

    def _read(self, view: Snapshot, game_id: int, language: str) -> _Board:
        return self._board(view, view.load(game_id), language)

    def _board(self, view: Snapshot, saved: SavedGame, language: str | None = None) -> _Board:
        if saved.mode.shared and saved.guild_id:
            language = server_language(view.db, saved.guild_id)
        language = language or member_language(view.db, saved.player_id)
        with speaking(language):
            return _Board(saved, self._services.additions.to(view, saved), language)

    async def onward_from(self, saved: SavedGame) -> Button | None:
        """What an ended board offers in place of New game."""
        board = await self._store.read(self._read, saved.id, spoken())
        return next(filter(None, (one.onward for one in board.additions)), None)

    def _panel(self, board: _Board) -> Panel:
        note = self._notes.get((board.saved.id, board.saved.revision, board.language))
        with speaking(board.language):
            return board_panel(player_view(board.saved), board.additions, note)

    async def show(
        self,
        request: Request,
        game: SavedGame | Played,
        note: str | None = None,
        *,
        anew: bool = False,
    ) -> None:
        """Answer with the game's board, as it is by the time that earlier answers have gone.

        The pressed message becomes the board where it can, unless `anew` says to leave it be.
        """
        saved, additions = game[1:] if isinstance(game, Played) else (game, None)
        if await request.show_game(saved, note):
            return
        self._notes[saved.id, saved.revision, spoken()] = note
        request.expects_public = not saved.private
        replying = self._replying[saved.id]
        if replying.locked() or self._services.outbox.times_owed(RefreshBoard(saved.id)) > 1:
            additions = None  # more has happened than this turn
        try:
            async with replying:
                await self._reply(request, saved, additions, anew)
        except StorageError as error:
            self._services.background.report(error)
            lost = _("That is saved, but I then lost my database. Try /board soon.")
            raise Declined(lost) from error

    async def _reply(
        self, request: Request, saved: SavedGame, additions: list[Addition] | None, anew: bool
    ) -> None:
        job = RefreshBoard(saved.id)
        language = request.shared_language if saved.mode.shared else spoken()
        with self._services.outbox.doing(job) as done:
            if additions is None:
                board = await self._store.read(self._read, saved.id, language)
            else:
                board = _Board(saved, additions, language)
            switches = anew or board.saved.channel_id != request.channel_id
            async with self._switching[request.user_id] if switches else nullcontext():
                if not (sent := await self._deliver(request, board, anew)):
                    return
                await self._record(request, board, sent)
            done()
        if not self._shards.are_all:
            # Another process may have answered a later move while this reply was on its way.
            now = await self._store.database.read(revision, saved.id)
            if now != board.saved.revision:
                await self._store.write(owe, job, job.interval)

    async def show_dealt(self, request: Request, dealt: Dealt) -> None:
        """A question that led here becomes the board; any other pressed message is left be."""
        old = dealt.replaced
        note = small(_("This takes the place of {title}.", title=old.title)) if old else None
        await self.show(request, dealt.saved, note, anew=not isinstance(request.action, Replace))

    async def _deliver(self, request: Request, board: _Board, anew: bool) -> Sent | None:
        """None if the board can't be sent here, and must be edited where it is."""
        saved, panel = board.saved, self._panel(board)
        private = (saved.private and not request.in_bot_dm) or _forced_private(request, saved)
        pressed = None if anew else request.pressed
        on_board = pressed and board.place and pressed.id == board.place.message_id
        if pressed and not on_board and _cannot_be_the_board(pressed, saved, private):
            await request.update(Panel(small(_("Done: your board is up to date."))))
            if request.in_bot_dm and saved.guild_id:
                return None
            pressed = None
        if board.place and board.place.channel_id != request.channel_id:
            await self._store.write(note_moving, saved.id, request.channel_id)
        if pressed and not self._is_buried(pressed) and (pressed.flags.ephemeral or not private):
            return await request.update(panel)
        return await request.send(panel, private=private)

    def _is_buried(self, message: discord.Message) -> bool:
        latest = self._latest_messages.get(message.channel.id, [])
        return sum(other > message.id for other in latest) >= BURIED_UNDER

    async def _record(self, request: Request, board: _Board, sent: Sent) -> None:
        old, now = board.place, self._store.clock()
        same = old and old.message_id == sent.message_id
        if same and old and old.token_at and now - old.token_at < _TOKEN_RENEWAL:
            return
        guild_id = request.guild_id if sent.public else None
        new = Place(sent.channel_id, sent.message_id, sent.token, now)
        await self._store.write(record_board, board.saved, guild_id, new, old)


def _forced_private(request: Request, saved: SavedGame) -> bool:
    """Whether this is a tap in a server that lets a user's own apps answer only in private."""
    tapped_in_private = request.guild_id and request.pressed and request.pressed.flags.ephemeral
    return bool(tapped_in_private and saved.channel_id == request.channel_id and not saved.guild_id)


def _cannot_be_the_board(pressed: discord.Message, saved: SavedGame, private: bool) -> bool:
    """Whether it is a passing reply, or a private question about a game that is in public."""
    if is_passing(pressed):
        return True
    in_private = pressed.flags.ephemeral or (not pressed.guild and saved.guild_id is not None)
    return in_private and not private
