"""The one path by which games are loaded and changed. Every change publishes an event."""

from collections import Counter
from collections.abc import Callable, Mapping
from datetime import datetime
from threading import Lock
from typing import Concatenate, ParamSpec, TypeVar

import sqlalchemy as sa
from cachetools import LRUCache

from bot.engine.game import Game, Setup
from bot.games import queries
from bot.games.events import Events, GameAmended, GameStarted, TurnTaken
from bot.games.model import Mode, NewGame, SavedGame, Snapshot, Transaction
from bot.games.refusals import GameDeleted, GameInProgress, Stale
from bot.storage.database import Connection, Database
from bot.storage.statements import lock_key

Clock = Callable[[], datetime]
Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

_REMEMBERED_MOVES = 40_000  # about 25 MB


class Store:
    def __init__(self, database: Database, clock: Clock, events: Events) -> None:
        self.database, self.clock, self.events = database, clock, events
        self.modes: dict[str, type[Mode]] = {}
        # Features add tables in which few games have a row, to spare each move a query of them.
        self.look_in: tuple[sa.Table, ...] = ()
        # Only a memo of replayed logs, which keeps move 1,000 as cheap as move 10.
        self._replayed = LRUCache[int, Game](_REMEMBERED_MOVES, lambda game: game.moves_made + 3)
        self._replayed_lock = Lock()

    def add_modes(self, *modes: type[Mode]) -> None:
        self.modes |= {mode.name: mode for mode in modes}

    async def read(
        self,
        query: Callable[Concatenate[Snapshot, Arguments], Result],
        *args: Arguments.args,
        **kwargs: Arguments.kwargs,
    ) -> Result:
        return await self.database.read(lambda db: query(_Transaction(self, db), *args, **kwargs))

    async def write(
        self,
        work: Callable[Concatenate[Transaction, Arguments], Result],
        *args: Arguments.args,
        **kwargs: Arguments.kwargs,
    ) -> Result:
        def run(db: Connection) -> tuple[Result, list[object]]:
            tx = _Transaction(self, db)
            return work(tx, *args, **kwargs), tx.published

        result, published = await self.database.write(run)
        for event in published:
            self.events.publish(event)
        return result

    async def find(self, game_id: int) -> SavedGame | None:
        return await self.read(lambda view: view.find(game_id))

    async def load(self, game_id: int) -> SavedGame:
        return await self.read(lambda view: view.load(game_id))

    async def in_progress(self, user_id: int) -> list[SavedGame]:
        return await self.read(lambda view: view.in_progress(user_id))

    def replay(self, game_id: int, setup: Setup, log: str) -> Game:
        with self._replayed_lock:
            game = self._replayed.get(game_id)
        if game is None or (game.log, game.setup) != (log, setup):
            self.remember(game_id, game := Game.from_log(setup, log))
        return game

    def remember(self, game_id: int, game: Game) -> None:
        with self._replayed_lock:
            self._replayed[game_id] = game


class _Transaction:
    """It runs in one of the database's threads."""

    def __init__(self, store: Store, db: Connection) -> None:
        self._store, self.db, self.now = store, db, store.clock()
        self.modes: Mapping[str, type[Mode]] = store.modes
        self.published: list[object] = []

    def find(self, game_id: int) -> SavedGame | None:
        if not (row := queries.row_of(self.db, game_id, self._store.look_in)):
            return None
        mode = self.modes[row.kind].load(self, game_id)
        game = self._store.replay(game_id, queries.setup_in(row), row.log)
        return queries.saved_game_in(row, mode, game, self._store.look_in)

    def load(self, game_id: int) -> SavedGame:
        if saved := self.find(game_id):
            return saved
        raise GameDeleted

    def in_progress(self, user_id: int) -> list[SavedGame]:
        found, seen = [], Counter[str]()
        for game_id, name in queries.unfinished(self.db, user_id):
            seen[name] += 1
            if seen[name] <= self.modes[name].listed and (saved := self.find(game_id)):
                found.append(saved)
        return found

    def lock(self, *user_ids: int) -> None:
        for user_id in sorted(set(user_ids)):
            lock_key(self.db, user_id)

    def create(self, new: NewGame) -> SavedGame:
        self.lock(new.player_id)
        game_id = queries.create(self.db, new, self.now)
        new.mode.on_created(self, game_id, new.player_id)
        if new.channel_id and not queries.claim_channel(self.db, new.channel_id, game_id):
            raise GameInProgress(self.load(queries.shared_in(self.db, new.channel_id) or 0))
        queries.make_current(self.db, new.player_id, game_id)
        saved = self.load(game_id)
        self.publish(GameStarted(saved))
        return saved

    def save(self, before: SavedGame, after: SavedGame, by: int | None = None) -> SavedGame:
        self.lock(before.player_id, by or before.player_id)
        ended = before.playing and not after.playing
        moved_on = ended or after.game is not before.game
        if moved_on:
            after = after._replace(revision=before.revision + 1, updated_at=self.now)
        if not queries.update(self.db, before, after):
            raise Stale(self.load(before.id))
        if moved_on:
            self._store.remember(after.id, after.game)
            if by and (after.mode.shared or not after.is_current):
                queries.make_current(self.db, by, after.id)
            if ended and after.mode.shared:
                queries.free_channel(self.db, after.id)
            after.mode.after_turn(self, before, after, by or after.player_id)
        self.publish(TurnTaken(after, ended, before=before) if by else GameAmended(after, ended))
        return after

    def publish(self, event: object) -> None:
        self._store.events.publish_inside(self, event)
        self.published.append(event)
