"""Who may see a game, where it is shown, and what spectators suggest."""

from dataclasses import dataclass, replace
from datetime import timedelta

from bot.engine import rules
from bot.engine.moves import Move
from bot.services.calendar import Clock
from bot.services.challenges import Challenges
from bot.services.errors import Refusal
from bot.services.games import Games
from bot.services.saved import SavedGame
from bot.storage import games, spectators
from bot.storage.database import Database
from bot.storage.records import Audience, GameRecord, Kind, LiveBoard
from bot.storage.servers import Shards

BOARDS_PER_GAME = 25
BOARDS_PER_CHANNEL = 5
IDLE = timedelta(minutes=30)
_LISTED_FOR = timedelta(days=1)
_POSTING_TIME = timedelta(minutes=1)


def is_on_show(record: GameRecord) -> bool:
    """Whether the player lets anyone else see this game."""
    if record.audience is Audience.DEFAULT:
        return not record.private and record.preferences.watchable
    return record.audience is Audience.SHARED and record.preferences.watchable


@dataclass(frozen=True, slots=True)
class Spectating:
    database: Database
    clock: Clock
    games: Games
    challenges: Challenges

    async def watchable(self, guild_id: int, user_id: int | None = None) -> list[SavedGame]:
        """The games that this server may watch, latest move first."""
        since = None if user_id else self.clock() - _LISTED_FOR
        async with self.database.read() as db:
            records = await games.watchable_in(db, guild_id, user_id=user_id, since=since)
        return [self.games.replay(record) for record in records]

    async def share(self, saved: SavedGame) -> SavedGame:
        if saved.record.kind is Kind.TABLE:
            raise Refusal("A table is already open to everyone in its channel.")
        if not saved.record.preferences.watchable:
            raise Refusal("You have turned watching off. Turn it on in /settings to share a game.")
        return await self._set(saved, audience=Audience.SHARED)

    async def stop_showing(self, saved: SavedGame) -> SavedGame:
        return await self._set(saved, audience=Audience.NOBODY, peekable=False)

    async def let_finishers_look(self, saved: SavedGame, allowed: bool) -> SavedGame:
        return await self._set(saved, peekable=allowed)

    async def _set(self, saved: SavedGame, **values: object) -> SavedGame:
        async with self.database.write() as db:
            await games.update(db, saved.record.id, **values)
        return saved.with_values(**values)

    async def reserve(self, saved: SavedGame, guild_id: int, channel_id: int) -> LiveBoard:
        """This channel's board for the game. One with no message yet is the caller's to post."""
        now, game_id = self.clock(), saved.record.id
        async with self.database.write() as db:
            await games.lock_player(db, saved.record.user_id)
            await spectators.lock_channel(db, channel_id)
            boards = await spectators.of_game(db, game_id)
            board = next((board for board in boards if board.channel_id == channel_id), None)
            if board and not board.message_id and now - board.opened_at < _POSTING_TIME:
                raise Refusal("That game's live board is on its way to this channel.")
            if not board and len(boards) >= BOARDS_PER_GAME:
                raise Refusal(f"That game is already on {BOARDS_PER_GAME} live boards, the limit.")
            if not board and len(await spectators.in_channel(db, channel_id)) >= BOARDS_PER_CHANNEL:
                raise Refusal(f"This channel has {BOARDS_PER_CHANNEL} live boards, the limit.")
            message_id = board.message_id if board else None
            board = LiveBoard(game_id, channel_id, guild_id, message_id, now)
            await spectators.save(db, board)
        return board

    async def posted(self, board: LiveBoard, message_id: int) -> LiveBoard:
        board = replace(board, message_id=message_id)
        async with self.database.write() as db:
            await spectators.save(db, board)
        return board

    async def close(self, board: LiveBoard) -> None:
        async with self.database.write() as db:
            await spectators.drop(db, board)

    async def boards(self, game_id: int) -> list[LiveBoard]:
        async with self.database.read() as db:
            return await spectators.of_game(db, game_id)

    async def games_shown(self, shards: Shards, *, only_idle: bool) -> list[int]:
        async with self.database.read() as db:
            since = self.clock() - IDLE if only_idle else None
            return await spectators.games_shown(db, shards, since)

    async def boards_of_player(self, user_id: int) -> list[LiveBoard]:
        async with self.database.read() as db:
            return await spectators.of_player(db, user_id)

    def is_idle(self, record: GameRecord, board: LiveBoard) -> bool:
        return self.clock() - max(record.updated_at, board.opened_at) >= IDLE

    async def look(self, game_id: int, viewer_id: int) -> SavedGame:
        """A game whose cards and moves this person may see."""
        saved = await self.games.load(game_id)
        record = saved.record
        if record.user_id == viewer_id or record.kind is Kind.TABLE:
            return saved
        if not is_on_show(record):
            raise Refusal("The player is not showing that game.")
        if not record.peekable and await self.challenges.is_open(record.challenge_day):
            raise Refusal("While the challenge is open, the player shows only their progress.")
        await self.challenges.allow_spoiler(record.challenge_id, viewer_id)
        return saved

    async def study(self, game_id: int, viewer_id: int) -> SavedGame:
        """A game that this person may have the solver's view of. For its player, that is a hint."""
        saved = await self.look(game_id, viewer_id)
        record = saved.record
        await self.challenges.allow_spoiler(record.challenge_id, viewer_id)
        if saved.playing and record.user_id == viewer_id and not record.hinted:
            return await self._set(saved, hinted=True)
        return saved

    async def open_to_suggestions(
        self, game_id: int, user_id: int, revision: int | None = None
    ) -> SavedGame:
        saved = await self.games.load(game_id)
        record = saved.record
        if record.user_id == user_id:
            raise Refusal("This is your own game: play your move on your board, or with /move.")
        if not saved.playing or not record.shown_in or not is_on_show(record):
            raise Refusal("That game is no longer being shown.")
        if await self.challenges.is_open(record.challenge_day):
            raise Refusal("An open daily challenge takes no suggestions.")
        if revision not in (None, record.revision):
            raise Refusal("The player has moved on, so that suggestion has lapsed.")
        return saved

    async def suggest(self, saved: SavedGame, user_id: int, move: Move) -> None:
        rules.play(saved.game.position, move)
        async with self.database.write() as db:
            await spectators.suggest(db, saved.record.id, saved.record.revision, user_id, move.code)

    async def votes(self, saved: SavedGame) -> list[tuple[Move, int]]:
        if not saved.record.shown_in:
            return []
        async with self.database.read() as db:
            votes = await spectators.votes(db, saved.record.id, saved.record.revision)
        return [(Move.from_code(code), count) for code, count in votes]
