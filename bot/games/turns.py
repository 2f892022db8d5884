"""Playing a game: load it, check the turn, apply the change, commit."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import replace
from functools import partial
from itertools import islice
from weakref import WeakValueDictionary

from bot.engine import notation
from bot.engine.errors import RuleError
from bot.engine.game import Game
from bot.engine.notation import Reading
from bot.engine.notation.vocabulary import Vocabulary
from bot.games.addressing import MakesSense, Turn, addressed
from bot.games.model import SavedGame, Transaction
from bot.games.refusals import GameOver, Refusal, Stale
from bot.games.searches import Searches
from bot.games.store import Store
from bot.games.values import HintPlan, HintStep, Status
from bot.locales import N_, spoken
from bot.wording.refusals import why

_READ_AT_ONCE = 200  # characters; a longer text could hold up others' moves, so a thread reads it


class NotPlayed(Refusal):
    """Typed text was not played; the cause may hold readings or a suggestion to offer."""

    saved: SavedGame
    cause: RuleError

    def __str__(self) -> str:
        return why(self.cause)


class NotTheHost(Refusal):
    sentence = N_("Only its host or a moderator can close this table.")


class NoUndo(Refusal):
    sentence = N_("Moves can't be taken back in this game.")


class UndoHasACost(Refusal):
    saved: SavedGame
    count: int  # of actions
    sentence = N_(
        "**This undo is not free.** In {saved.title}, what it takes back stays on your score."
        " I ask only once."
    )


def vocabulary() -> Vocabulary:
    """English, and the words of the member who is being answered."""
    return notation.vocabulary_for(spoken())


def read_moves(game: Game, text: str) -> Reading:
    just_gone = game.last_step.automatic if game.last_step else ()
    return notation.read(
        game.position, text, just_gone=just_gone, deal=game.setup.deal, vocabulary=vocabulary()
    )


class Turns:
    def __init__(self, store: Store, searches: Searches) -> None:
        self._store, self._searches = store, searches
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    @asynccontextmanager
    async def in_order(
        self, turn: Turn, makes_sense: MakesSense = lambda saved: True
    ) -> AsyncIterator[SavedGame]:
        """One person's turns run in the order in which they came, each on the last one's result."""
        async with self._locks.setdefault(turn.user_id, asyncio.Lock()):
            saved = await self._store.read(addressed, turn, makes_sense)
            if turn.revision not in (None, saved.revision):
                raise Stale(saved)
            if not saved.playing:
                raise GameOver(saved)
            yield saved

    async def commit(self, turn: Turn, before: SavedGame, after: SavedGame) -> SavedGame:
        return await self._store.write(lambda tx: tx.save(before, after, by=turn.user_id))

    async def change(
        self,
        turn: Turn,
        action: Callable[[Game], Game],
        *,
        helped: bool = False,
        warned: bool = False,
    ) -> SavedGame:
        async with self.in_order(turn) as saved:
            game = action(saved.game)
            if game.depth < saved.game.depth:
                _check_undo(saved, game, warned)
            after = await self._judged(turn, saved, game)
            return await self.commit(turn, saved, after._replace(helped=True) if helped else after)

    async def play_text(self, turn: Turn, text: str) -> tuple[SavedGame, Reading]:
        def makes_sense(saved: SavedGame) -> bool:
            looks = partial(notation.looks_like_move, vocabulary=vocabulary())
            return not turn.overheard or looks(saved.game.position, text)

        async with self.in_order(turn, makes_sense) as saved:
            try:
                read = partial(read_moves, saved.game, text)
                reading = await asyncio.to_thread(read) if len(text) > _READ_AT_ONCE else read()
            except RuleError as error:
                raise NotPlayed(saved, error) from error
            if not reading.moves:  # such as sending home a card that has just gone
                return saved, reading
            after = await self._judged(turn, saved, saved.game.play_reading(reading))
            return await self.commit(turn, saved, after), reading

    @asynccontextmanager
    async def about_to_resign(self, turn: Turn, moderator: bool) -> AsyncIterator[SavedGame]:
        """A player resigns the position that they saw, but a table closes whoever has moved."""
        async with self.in_order(replace(turn, revision=None)) as saved:
            if saved.player_id != turn.user_id and not moderator:
                raise NotTheHost
            if not saved.mode.shared and turn.revision not in (None, saved.revision):
                raise Stale(saved)
            yield saved

    async def resign(self, turn: Turn, *, moderator: bool = False) -> SavedGame:
        async with self.about_to_resign(turn, moderator) as seen:
            return await self._store.write(_resign, seen, turn.user_id)

    async def _judged(self, turn: Turn, saved: SavedGame, game: Game) -> SavedGame:
        after = _moved(saved, game)
        if not saved.mode.judged:
            return after
        judge = partial(saved.mode.judge, after)
        return await self._searches.run(judge, turn.user_id, pressing=True)


def _check_undo(saved: SavedGame, after: Game, warned: bool) -> None:
    if not saved.mode.allows_undo:
        raise NoUndo
    if not (warned or saved.mode.free_undo or saved.game.paid_for_undo) and after.paid_for_undo:
        raise UndoHasACost(saved, saved.game.undos_to(after.depth))


def _resign(tx: Transaction, seen: SavedGame, user_id: int) -> SavedGame:
    tx.lock(seen.player_id, user_id)
    saved = tx.load(seen.id) if seen.mode.shared else seen
    if not saved.playing:
        raise GameOver(saved)
    return tx.save(saved, resigned(saved), by=user_id)


def resigned(saved: SavedGame) -> SavedGame:
    return saved._replace(status=Status.RESIGNED, plan=HintPlan())


def _moved(saved: SavedGame, game: Game) -> SavedGame:
    after = saved._replace(game=game, plan=_rest_of_plan(saved, game))
    if not game.position.won:
        return after
    par = saved.par if saved.mode.fixed_par else saved.par.after_win(game.score)
    return after._replace(status=Status.WON, par=par)


def _rest_of_plan(saved: SavedGame, game: Game) -> HintPlan:
    """Hints keep to one winning line for as long as the player does, so they cannot loop."""
    plan, steps = saved.plan, islice(game.backwards(), game.moves_made - saved.game.moves_made)
    played = tuple(step.move for step in steps)[::-1]
    followed = played and plan.line[: len(played)] == played
    return HintPlan(HintStep.NONE, plan.line[len(played) :] if followed else (), plan.proved)
