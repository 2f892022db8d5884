"""Puzzles from a member's own mistakes. A review offers one only once it has been proved."""

from contextlib import suppress

from cachetools import LRUCache

from bot.engine.game import Game, Setup
from bot.features.puzzle import queries
from bot.features.puzzle.actions import PuzzleFromMistake
from bot.features.puzzle.generation import NewPuzzle, out_of_mistake
from bot.features.puzzle.modes import open_unrated
from bot.features.study.review import Judgement
from bot.games.actions import Button
from bot.games.members import Member
from bot.games.model import Dealt, SavedGame, Transaction
from bot.games.refusals import NoHelp, Refusal
from bot.games.searches import Busy, Searches
from bot.games.store import Store
from bot.locales import N_, _

_KEPT = 500


class NotYourMistake(Refusal):
    sentence = N_("Only the moves of your own games can become puzzles.")


class StillSealed(Refusal):
    sentence = N_("That game's cards are still a secret, so it can't become a puzzle yet.")


class WouldHint(Refusal):
    sentence = N_("A puzzle from that game would be a hint. Finish the game first.")


class NoPuzzleThere(Refusal):
    sentence = N_("I can't prove the answer to every move there, so it makes no fair puzzle.")


def _objection(saved: SavedGame, user_id: int) -> Refusal | None:
    if saved.player_id != user_id or saved.mode.shared:
        return NotYourMistake()
    if not saved.mode.allows_help:
        return NoHelp(saved)
    return StillSealed() if saved.mode.sealed else None


def game_to_learn_from(tx: Transaction, user_id: int, game_id: int) -> SavedGame:
    tx.lock(user_id)
    saved = tx.load(game_id)
    if objection := _objection(saved, user_id):
        raise objection
    if saved.playing and not saved.hinted:  # which a review of it has made it
        raise WouldHint
    saved.mode.waive_ranking_or_refuse(tx, user_id)
    return saved


def _open(tx: Transaction, member: Member, game_id: int, made: NewPuzzle) -> Dealt:
    game_to_learn_from(tx, member.user_id, game_id)  # it may have been erased during the search
    if not queries.own_puzzle(tx.db, made, member.user_id):
        queries.add(tx.db, made, member.user_id)
    puzzle = queries.own_puzzle(tx.db, made, member.user_id)
    assert puzzle
    return open_unrated(tx, member, puzzle)


class Mistakes:
    """A mistake is named by its place, from 1, among all the moves made."""

    def __init__(self, store: Store, searches: Searches) -> None:
        self._store, self._searches = store, searches
        self._proved = LRUCache[tuple[Setup, str, int], NewPuzzle | None](_KEPT)

    async def button(self, saved: SavedGame, mistake: Judgement, user_id: int) -> Button | None:
        if _objection(saved, user_id):
            return None
        with suppress(Busy):  # the review is worth showing without it
            if await self._puzzle_at(saved.game, mistake.number, user_id):
                return Button(_("As a puzzle"), PuzzleFromMistake(saved.id, mistake.number))
        return None

    async def open(self, member: Member, game_id: int, place: int) -> Dealt:
        saved = await self._store.write(game_to_learn_from, member.user_id, game_id)
        if not (made := await self._puzzle_at(saved.game, place, member.user_id)):
            raise NoPuzzleThere
        return await self._store.write(_open, member, game_id, made)

    async def _puzzle_at(self, game: Game, place: int, user_id: int) -> NewPuzzle | None:
        if not 1 <= place <= game.moves_made:
            return None
        key = game.setup, game.log, place
        if key not in self._proved:
            self._proved[key] = await self._searches.run(
                lambda: out_of_mistake(game.history()[place - 1]), user_id
            )
        return self._proved[key]
