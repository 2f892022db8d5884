"""Keeping each game on one board message, near the bottom of its channel."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from contextlib import nullcontext, suppress
from datetime import timedelta
from functools import partial
from typing import NamedTuple
from weakref import WeakValueDictionary

import discord
from cachetools import LRUCache

from bot.chat.failures import DISCORD_FAILURES
from bot.chat.layout import Panel, Rendered, small
from bot.chat.pacing import Pacer
from bot.chat.permissions import can_attach
from bot.chat.requests import Declined, Request, Sent, is_passing
from bot.chat.uploads import deliver, is_limited
from bot.features.play.actions import Replace
from bot.features.play.board_panel import board_panel
from bot.features.play.placing import (
    BoardDelivered,
    BoardMessage,
    BoardsOrphaned,
    board_of,
    place_board,
)
from bot.games.additions import Addition, AddsToBoard
from bot.games.background import Background, Coalescer
from bot.games.events import GameChanged
from bot.games.languages import member_language, server_language
from bot.games.model import Dealt, SavedGame, Snapshot
from bot.games.queries import revision
from bot.games.refusals import GameDeleted
from bot.games.store import Store
from bot.games.views import player_view
from bot.locales import _, speaking, spoken
from bot.storage.errors import StorageError
from bot.storage.shards import Shards

BURIED_UNDER = 5  # messages
_TOKEN_LIFE = timedelta(minutes=14)
_TOKEN_RENEWAL = timedelta(minutes=5)


class _Latest(NamedTuple):
    saved: SavedGame
    additions: list[Addition]
    message: BoardMessage | None
    language: str


class _Note(NamedTuple):
    text: str | None
    language: str


class Boards:
    def __init__(
        self,
        client: discord.Client,
        store: Store,
        background: Background,
        pacer: Pacer,
        shards: Shards,
        adders: Sequence[AddsToBoard],
        switching: Callable[[int], asyncio.Lock],
    ) -> None:
        self._switching = switching
        self._client, self._store, self._adders = client, store, adders
        self._background, self._pacer, self._shards = background, pacer, shards
        self._latest_messages = LRUCache[int, list[int]](10_000)  # in each channel
        self._notes = LRUCache[tuple[int, int], _Note](2000)  # by game and revision
        self._replying: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self.redraws = Coalescer(background, interval=1)

    def on_message(self, message: discord.Message) -> None:
        if not message.flags.ephemeral:
            latest = self._latest_messages.get(message.channel.id, [])
            self._latest_messages[message.channel.id] = [*latest[-2 * BURIED_UNDER :], message.id]

    def on_deletion(self, event: discord.RawMessageDeleteEvent) -> None:
        with suppress(ValueError):
            self._latest_messages.get(event.channel_id, []).remove(event.message_id)

    def on_game_changed(self, event: GameChanged) -> None:
        if event.ended and not event.saved.game.log and event.saved.mode.slot:
            self._background.spawn(self._withdraw(event.saved.id))
        else:
            self.redraw(event.saved.id)

    async def on_orphaned(self, event: BoardsOrphaned) -> None:
        for message in event.messages:
            await self.remove(message)

    def _read(self, view: Snapshot, game_id: int, language: str | None = None) -> _Latest:
        saved = view.load(game_id)
        if saved.mode.shared and saved.guild_id:
            language = server_language(view.db, saved.guild_id)
        language = language or member_language(view.db, saved.player_id)
        with speaking(language):
            additions = [addition for add in self._adders if (addition := add(view, saved))]
        return _Latest(saved, additions, board_of(view.db, game_id), language)

    def _panel(self, latest: _Latest) -> Panel:
        note = self._notes.get((latest.saved.id, latest.saved.revision))
        text = note.text if note and note.language == latest.language else None
        with speaking(latest.language):
            return board_panel(player_view(latest.saved), latest.additions, text)

    async def show(
        self, request: Request, saved: SavedGame, note: str | None = None, *, anew: bool = False
    ) -> None:
        """Answer with the game's board, as it is by the time that earlier answers have gone.

        The pressed message becomes the board where it can, unless `anew` says to leave it be.
        """
        language = request.shared_language if saved.mode.shared else spoken()
        self._notes[saved.id, saved.revision] = _Note(note, spoken())
        request.expects_public = not saved.private
        try:
            async with self._replying.setdefault(saved.id, asyncio.Lock()):
                latest = await self._store.read(self._read, saved.id, language)
                switches = anew or latest.saved.channel_id != request.channel_id
                async with self._switching(request.user_id) if switches else nullcontext():
                    if sent := await self._deliver(request, latest, anew):
                        await self._record(request, latest, sent)
                    else:
                        self.redraw(saved.id)
            if not self._shards.are_all:
                await self._catch_up(latest.saved)
        except StorageError as error:
            self._background.report(error)
            lost = _("That is saved, but I then lost my database. Try /board soon.")
            raise Declined(lost) from error
        except DISCORD_FAILURES:
            self.redraw(saved.id)  # the old board may yet be reached another way
            raise

    async def _catch_up(self, shown: SavedGame) -> None:
        """Another process may have answered a later move while this reply was on its way."""
        now = await self._store.database.read(revision, shown.id)
        if now != shown.revision and (shown.id, now) not in self._notes:  # else a reply follows
            self.redraw(shown.id)

    async def show_dealt(self, request: Request, dealt: Dealt) -> None:
        """A question that led here becomes the board; any other pressed message is left be."""
        old = dealt.replaced
        note = small(_("This takes the place of {title}.", title=old.title)) if old else None
        await self.show(request, dealt.saved, note, anew=not isinstance(request.action, Replace))

    async def _deliver(self, request: Request, latest: _Latest, anew: bool) -> Sent | None:
        """None if the board can't be sent here, and must be edited where it is."""
        saved, panel = latest.saved, self._panel(latest)
        private = (saved.private and not request.in_bot_dm) or _forced_private(request, saved)
        pressed = None if anew else request.pressed
        on_board = pressed and latest.message and pressed.id == latest.message.message_id
        if pressed and not on_board and _cannot_be_the_board(pressed, saved, private):
            await request.update(Panel(small(_("Done: your board is up to date."))))
            if request.in_bot_dm and saved.guild_id:
                return None
        elif pressed and not self._is_buried(pressed) and (pressed.flags.ephemeral or not private):
            return await request.update(panel)
        return await request.send(panel, private=private)

    def _is_buried(self, message: discord.Message) -> bool:
        latest = self._latest_messages.get(message.channel.id, [])
        return sum(other > message.id for other in latest) >= BURIED_UNDER

    async def _record(self, request: Request, latest: _Latest, sent: Sent) -> None:
        old, now = latest.message, self._store.clock()
        same = old and old.message_id == sent.message_id
        if same and old and old.token_at and now - old.token_at < _TOKEN_RENEWAL:
            return
        guild_id = request.guild_id if sent.public else None
        new = BoardMessage(guild_id, sent.channel_id, sent.message_id, sent.token, now)
        saved, database = latest.saved, self._store.database
        if surplus := await database.write(place_board, saved.id, new, old, saved.revision):
            self._background.spawn(self.remove(surplus))  # it may queue behind other edits
        if not old:
            self._store.events.publish(BoardDelivered(saved.id))

    def redraw(self, game_id: int) -> None:
        """Edit the board where it is, unasked."""
        self.redraws.submit(game_id, lambda: self._redraw(game_id))

    async def _settled(self, game_id: int) -> _Latest | None:
        async with self._replying.setdefault(game_id, asyncio.Lock()):
            with suppress(GameDeleted):
                return await self._store.read(self._read, game_id)
        return None

    async def _redraw(self, game_id: int) -> None:
        shown = await self._settled(game_id)
        if not shown or not shown.message:
            return
        channel_id, edit = shown.message.channel_id, partial(self._edit, shown.message)
        try:
            await deliver(
                self._panel(shown), channel_id, can_attach(self._client, channel_id), edit
            )
        except discord.RateLimited as error:
            asyncio.get_running_loop().call_later(error.retry_after, self.redraw, game_id)
            return
        except DISCORD_FAILURES:
            pass  # it is out of reach, and the player's next action brings a new one
        # A move or a hint may have been answered meanwhile, and this edit landed on top of it.
        now = await self._store.find(game_id)
        if now and (now.revision, now.plan) != (shown.saved.revision, shown.saved.plan):
            self.redraw(game_id)

    async def _edit(self, board: BoardMessage, content: Rendered) -> None:
        await self._reach(
            board,
            lambda hook, message_id: hook.edit_message(message_id, **content.to_edit()),
            lambda message: message.edit(**content.to_edit()),
        )

    async def _withdraw(self, game_id: int) -> None:
        if message := await self._store.database.read(board_of, game_id):
            await self.remove(message)

    async def remove(self, board: BoardMessage) -> None:
        with suppress(*DISCORD_FAILURES):
            await self._reach(
                board,
                lambda hook, message_id: hook.delete_message(message_id),
                lambda message: message.delete(),
            )

    async def _reach(
        self,
        board: BoardMessage,
        by_token: Callable[[discord.Webhook, int], Awaitable[object]],
        by_channel: Callable[[discord.PartialMessage], Awaitable[object]],
    ) -> None:
        """Act on a board by its token, which counts against no rate limit, or else its channel."""
        client = self._client
        assert client.application_id
        if board.token and board.token_at and self._store.clock() - board.token_at < _TOKEN_LIFE:
            hook = discord.Webhook.partial(client.application_id, board.token, client=client)
            try:
                await by_token(hook, board.message_id)
                return
            except DISCORD_FAILURES as error:
                if is_limited(error):  # the channel would say the same
                    raise
        channel = client.get_partial_messageable(board.channel_id)
        await self._pacer.wait()
        await by_channel(channel.get_partial_message(board.message_id))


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
