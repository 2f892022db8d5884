"""Playing a game: load it, check the turn, apply the change, commit."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any
from weakref import WeakValueDictionary

from bot.engine import notation
from bot.engine.errors import RuleError
from bot.engine.game import Game
from bot.engine.moves import Move
from bot.engine.notation import Reading
from bot.services import results
from bot.services.calendar import Clock
from bot.services.errors import GameOver, GameRefusal, NoGame, Refusal, Stale
from bot.services.lru import Lru
from bot.services.saved import SavedGame, setup_of
from bot.storage import games
from bot.storage.database import Connection, Database
from bot.storage.records import GameRecord, Kind, ParState, Preferences, Status

_REMEMBERED_MOVES = 40_000  # about 25 MB


@dataclass(frozen=True, slots=True)
class Turn:
    """Who wants to change which game. Text goes to the current game, at whatever revision."""

    user_id: int
    channel_id: int
    game_id: int | None = None
    revision: int | None = None
    overheard: bool = False  # channel chat, which counts only as a move in a game shown there


@dataclass(frozen=True, slots=True)
class Board:
    """The message that shows a game to its player."""

    guild_id: int | None
    channel_id: int
    message_id: int
    token: str | None
    token_at: datetime | None


class NotPlayed(GameRefusal):
    """Typed text was not played; the cause may hold readings or a suggestion to offer."""

    def __init__(self, saved: SavedGame, cause: RuleError) -> None:
        super().__init__(saved, str(cause))
        self.cause = cause


def read_moves(game: Game, text: str) -> Reading:
    just_gone = game.last_step.automatic if game.last_step else ()
    return notation.read(game.position, text, just_gone=just_gone)


class Games:
    def __init__(self, database: Database, clock: Clock) -> None:
        self._database, self._clock = database, clock
        # Only a memo of replayed logs, which keeps move 1,000 as cheap as move 10.
        self._replayed: Lru[int, Game] = Lru(_REMEMBERED_MOVES)
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    def replay(self, record: GameRecord) -> SavedGame:
        game = self._replayed.get(record.id)
        if game is None or game.log != record.log:
            game = Game.from_log(setup_of(record), record.log)
            self._remember(record.id, game)
        return SavedGame(record, game)

    def _remember(self, game_id: int, game: Game) -> None:
        self._replayed.put(game_id, game, weight=game.moves_made + 3)

    async def find(self, game_id: int) -> SavedGame | None:
        async with self._database.read() as db:
            record = await games.get(db, game_id)
        return self.replay(record) if record else None

    async def load(self, game_id: int) -> SavedGame:
        if saved := await self.find(game_id):
            return saved
        raise Refusal("That game has been deleted.")

    async def revision(self, game_id: int) -> int | None:
        async with self._database.read() as db:
            return await games.revision(db, game_id)

    async def current(self, user_id: int, channel_id: int) -> SavedGame:
        """The game last opened or, failing one in progress, this channel's table."""
        async with self._database.read() as db:
            record = await games.current(db, user_id)
            if record and record.kind is Kind.TABLE and record.channel_id != channel_id:
                record = next(iter(await games.in_progress(db, user_id)), None)
            if not record or record.status is not Status.PLAYING:
                record = await games.table_in(db, channel_id) or record
        if not record:
            raise NoGame
        return self.replay(record)

    async def in_progress(self, user_id: int) -> list[SavedGame]:
        async with self._database.read() as db:
            return [self.replay(record) for record in await games.in_progress(db, user_id)]

    async def credits(self, game_id: int) -> list[games.Credit]:
        async with self._database.read() as db:
            return await games.credits(db, game_id)

    async def resolve(self, turn: Turn) -> SavedGame:
        """The game that a turn is for, if this person may play it."""
        if turn.game_id is None:
            saved = await self.current(turn.user_id, turn.channel_id)
            shown_here = saved.record.channel_id == turn.channel_id and not saved.record.private
            if turn.overheard and not (shown_here and saved.playing):
                raise NoGame
            return saved
        saved = await self.load(turn.game_id)
        if saved.record.user_id != turn.user_id and saved.record.kind is not Kind.TABLE:
            raise Refusal("That is someone else's game. Start your own with /play.")
        return saved

    async def reopen(self, turn: Turn) -> SavedGame:
        """Make a game the one that typed moves go to."""
        saved = await self.resolve(turn)
        async with self._database.write() as db:
            await games.make_current(db, turn.user_id, saved.record.id)
        return saved

    @asynccontextmanager
    async def taking(self, turn: Turn) -> AsyncIterator[SavedGame]:
        """One person's turns run in the order in which they came, each on the last one's result."""
        async with self._locks.setdefault(turn.user_id, asyncio.Lock()):
            saved = await self.resolve(turn)
            if turn.revision not in (None, saved.record.revision):
                raise Stale(saved)
            if not saved.playing:
                raise GameOver(saved)
            yield saved

    async def change(self, turn: Turn, action: Callable[[Game], Game]) -> SavedGame:
        async with self.taking(turn) as saved:
            return await self._commit(turn, saved, action(saved.game))

    async def play_suggestion(self, turn: Turn, move: Move) -> SavedGame:
        async with self.taking(turn) as saved:
            return await self._commit(turn, saved, saved.game.play(move), helped=True)

    async def play_text(self, turn: Turn, text: str) -> tuple[SavedGame, Reading]:
        async with self.taking(turn) as saved:
            if turn.overheard and not notation.looks_like_move(saved.game.position, text):
                raise NoGame
            try:
                reading = read_moves(saved.game, text)
            except RuleError as error:
                raise NotPlayed(saved, error) from error
            return await self._commit(turn, saved, saved.game.play_all(reading.moves)), reading

    async def resign(self, turn: Turn) -> SavedGame:
        async with self.taking(turn) as saved:
            if saved.record.user_id != turn.user_id:
                raise Refusal("Only the host can close this table.")
            return await self._commit(turn, saved, saved.game, status=Status.RESIGNED)

    async def _commit(self, turn: Turn, saved: SavedGame, game: Game, **values: Any) -> SavedGame:
        if game is saved.game and not values:  # such as sending home a card that has just gone
            return saved
        record, now = saved.record, self._clock()
        values |= {
            "log": game.log,
            "score": game.score,
            "revision": record.revision + 1,
            "updated_at": now,
            "hint_step": 0,
            "plan": _rest_of_plan(record, game),
        }
        if game.position.won:
            values["status"] = Status.WON
            if _beats_best_known(record, game):
                values |= {"par": game.score, "par_state": ParState.BEST_KNOWN}
        changed = SavedGame(replace(record, **values), game)
        async with self._database.write() as db:
            won_race = await games.update_at(db, record.id, record.revision, **values)
            if won_race:
                await _follow_up(db, turn, saved, changed, now)
        if not won_race:
            raise Stale(await self.load(record.id))
        self._remember(record.id, game)
        return changed

    async def annotate(self, saved: SavedGame, **values: Any) -> SavedGame:
        """Change what is noted about a position, as long as the game is still there."""
        async with self._database.write() as db:
            done = await games.update_at(db, saved.record.id, saved.record.revision, **values)
        if not done:
            raise Stale(await self.load(saved.record.id))
        return saved.with_values(**values)

    async def place_board(self, saved: SavedGame, board: Board) -> GameRecord | None:
        """Record the game's one board. Returns the record whose message is now one too many."""
        placed = replace(
            saved.record,
            guild_id=board.guild_id,
            channel_id=board.channel_id,
            message_id=board.message_id,
            token=board.token,
            token_at=board.token_at,
        )
        values = {name: getattr(board, name) for name in Board.__slots__}
        previous: GameRecord | None = saved.record
        async with self._database.write() as db:
            while previous and not await games.move_board(
                db, previous.id, previous.message_id, **values
            ):
                previous = await games.get(db, previous.id)
                if previous and (previous.message_id or 0) > board.message_id:
                    return placed  # another reply got there first, and lies lower in the channel
        replaced = previous and previous.message_id not in (None, board.message_id)
        return previous if replaced else None

    async def preferences(self, user_id: int) -> Preferences:
        async with self._database.read() as db:
            return await games.preferences(db, user_id)

    async def set_preferences(self, user_id: int, **changes: Any) -> Preferences:
        async with self._database.write() as db:
            await games.lock_player(db, user_id)
            chosen = replace(await games.preferences(db, user_id), **changes)
            await games.save_preferences(db, user_id, chosen)
        return chosen


def _rest_of_plan(record: GameRecord, game: Game) -> str:
    """Hints keep to one winning line for as long as the player does, so they cannot loop."""
    plan, played = record.plan.split(), game.log[len(record.log) :].split()
    return " ".join(plan[len(played) :]) if played and plan[: len(played)] == played else ""


def _beats_best_known(record: GameRecord, game: Game) -> bool:
    unproved = record.par_state in (ParState.BEST_KNOWN, ParState.UNKNOWN)
    return unproved and not record.challenge_id and (record.par is None or game.score < record.par)


async def _follow_up(
    db: Connection, turn: Turn, before: SavedGame, after: SavedGame, now: datetime
) -> None:
    """All else that a change brings about, in its transaction."""
    record = after.record
    if record.kind is Kind.TABLE:
        moves = after.game.moves_made - before.game.moves_made
        await games.credit(db, record.id, record.revision, turn.user_id, moves)
    if record.kind is Kind.TABLE or not record.is_current:
        await games.make_current(db, turn.user_id, record.id)
    if not after.playing:
        await games.drop_leftovers(db, record.id)
        if record.kind is Kind.DAILY:
            await results.record(db, record, now)
