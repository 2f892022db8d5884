"""Playing a game: load it, check the turn, apply the change, commit."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import NamedTuple

from bot.engine import notation
from bot.engine.errors import RuleError
from bot.engine.game import Game
from bot.engine.notation import Reading
from bot.engine.notation.vocabulary import Vocabulary
from bot.games.additions import Addition, Additions
from bot.games.addressing import MakesSense, Turn, addressed, any_game
from bot.games.locks import Locks
from bot.games.model import SavedGame, Snapshot, Transaction
from bot.games.refusals import GameOver, Refusal, Stale
from bot.games.searches import Searches
from bot.games.store import Store
from bot.games.values import HintPlan, HintStep, Status
from bot.locales import N_, spoken
from bot.wording.refusals import why

_READ_AT_ONCE = 200  # characters; a longer text is read outside the transaction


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


class Played(NamedTuple):
    before: SavedGame
    saved: SavedGame
    # Read with the commit, where the reply needs nothing else and they are quick to make.
    additions: list[Addition] | None = None


Apply = Callable[[SavedGame], SavedGame]


class Turns:
    """One person's turns run in the order in which they came, each on the last one's result."""

    def __init__(self, store: Store, searches: Searches, additions: Additions) -> None:
        self._store, self._searches, self._additions = store, searches, additions
        self._locks = Locks()

    @asynccontextmanager
    async def in_order(self, turn: Turn) -> AsyncIterator[SavedGame]:
        async with self._locks[turn.user_id]:
            yield await self._store.read(_playable, turn)

    async def commit(self, turn: Turn, before: SavedGame, after: SavedGame) -> SavedGame:
        return await self._store.write(lambda tx: tx.save(before, after, by=turn.user_id))

    async def change(
        self, turn: Turn, action: Callable[[Game], Game], *, helped: bool = False
    ) -> Played:
        def apply(saved: SavedGame) -> SavedGame:
            game = action(saved.game)
            if game.depth < saved.game.depth:
                _check_undo(saved, game, turn.agreed)
            return _moved(saved, game)._replace(helped=helped or saved.helped)

        return await self._play(turn, apply)

    async def play_text(self, turn: Turn, text: str) -> tuple[Played, Reading]:
        readings: list[Reading] = []

        def makes_sense(saved: SavedGame) -> bool:
            looks = partial(notation.looks_like_move, vocabulary=vocabulary())
            return not turn.overheard or looks(saved.game.position, text)

        def apply(saved: SavedGame) -> SavedGame:
            try:
                readings.append(reading := read_moves(saved.game, text))
            except RuleError as error:
                raise NotPlayed(saved, error) from error
            # It may have no moves, as when it sends home a card that has just gone.
            return _moved(saved, saved.game.play_reading(reading)) if reading.moves else saved

        played = await self._play(turn, apply, makes_sense, slow=len(text) > _READ_AT_ONCE)
        return played, readings[-1]

    async def _play(
        self, turn: Turn, apply: Apply, makes_sense: MakesSense = any_game, *, slow: bool = False
    ) -> Played:
        """In one transaction, unless that would keep others' moves waiting."""

        def at_once(tx: Transaction) -> Played | None:
            if (before := _playable(tx, turn, makes_sense)).mode.judged:
                return None
            if (after := apply(before)) is before:
                return Played(before, before)
            saved = tx.save(before, after, by=turn.user_id)
            ordinary = saved.playing and not saved.mode.shared
            return Played(before, saved, self._additions.to(tx, saved) if ordinary else None)

        async with self._locks[turn.user_id]:
            if not slow and (played := await self._store.write(at_once)):
                return played
            before = await self._store.read(_playable, turn, makes_sense)
            if (after := await asyncio.to_thread(apply, before)) is before:
                return Played(before, before)
            if before.mode.judged:
                judge = partial(before.mode.judge, after)
                after = await self._searches.run(judge, turn.user_id, pressing=True)
            return Played(before, await self.commit(turn, before, after))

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


def _playable(view: Snapshot, turn: Turn, makes_sense: MakesSense = any_game) -> SavedGame:
    saved = addressed(view, turn, makes_sense)
    if turn.revision not in (None, saved.revision):
        raise Stale(saved)
    if not saved.playing:
        raise GameOver(saved)
    return saved


def _check_undo(saved: SavedGame, after: Game, agreed: bool) -> None:
    if not saved.mode.allows_undo:
        raise NoUndo
    if not (agreed or saved.mode.free_undo or saved.game.paid_for_undo) and after.paid_for_undo:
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
