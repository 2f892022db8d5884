"""Which puzzle a member gets, and what they may see of one."""

from random import uniform
from typing import Any, NamedTuple

from bot.engine.variants import Variant
from bot.features.puzzle import queries, ratings
from bot.features.puzzle.modes import PuzzleTry, RatedTry, begin_try, open_unrated, resume
from bot.features.puzzle.starters import starter
from bot.games.addressing import Turn, addressed
from bot.games.members import Member
from bot.games.model import Dealt, SavedGame, Snapshot, Transaction
from bot.games.refusals import Refusal
from bot.games.values import Status
from bot.locales import N_
from bot.solver.puzzles.model import ALL_CARDS
from bot.storage.database import Connection

NEWCOMER_CARDS, NEWCOMER_PUZZLES = 20, 5  # no fuller a table until so many have been solved
_SPREAD = 75  # rating points either way, so that equals do not all meet the same puzzles


class PuzzleDeleted(Refusal):
    sentence = N_("That puzzle has been deleted.")


class NotOver(Refusal):
    sentence = N_("Finish this puzzle first, or give it up.")


class Opened(NamedTuple):
    saved: SavedGame
    resumed: bool


def most_cards_for(db: Connection, user_id: int) -> int:
    return ALL_CARDS if queries.has_solved(db, user_id, NEWCOMER_PUZZLES) else NEWCOMER_CARDS


def open_rated(tx: Transaction, member: Member, variant: Variant) -> Opened | None:
    """Their unfinished one, in whichever game, or a new one. None if they have seen them all."""
    user_id = member.user_id
    tx.lock(user_id)
    for saved in tx.in_progress(user_id):
        if isinstance(saved.mode, RatedTry):
            return Opened(resume(tx, member, saved), resumed=True)
    most_cards = most_cards_for(tx.db, user_id)
    if not queries.is_stocked(tx.db, variant, most_cards):
        queries.add(tx.db, starter(variant))
    wanted = ratings.suited_to(queries.rating_of(tx.db, user_id)) + uniform(-_SPREAD, _SPREAD)
    if not (nearest := queries.nearest_unseen(tx.db, user_id, variant, wanted, 1, most_cards)):
        return None
    return Opened(begin_try(tx, member, RatedTry(nearest[0], member.guild_id)).saved, resumed=False)


def open_by_number(tx: Transaction, member: Member, puzzle_id: int) -> Dealt:
    tx.lock(member.user_id)
    if not (puzzle := queries.puzzle(tx.db, puzzle_id)):
        raise PuzzleDeleted
    return open_unrated(tx, member, puzzle)


def finished_try(view: Snapshot, turn: Turn) -> tuple[SavedGame, PuzzleTry]:
    """The gate before a solution is shown, or a puzzle is shared."""
    saved = addressed(view, turn)
    if saved.playing or not isinstance(saved.mode, PuzzleTry):
        raise NotOver
    return saved, saved.mode


def seal_export(view: Snapshot, table: str, row: dict[str, Any]) -> None:
    """No answer to an open puzzle, nor the deal from which the solver would give a rated one's."""
    if table == "games" and row["kind"] == RatedTry.name and row["status"] is Status.PLAYING:
        row["deal"] = row["opening"] = None
    elif table == "puzzles" and not queries.has_tried(
        view.db, row["user_id"], row["id"], to_the_end=True
    ):
        row["line"] = None
