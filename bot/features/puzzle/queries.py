"""Queries on puzzles, tries and ratings."""

from typing import Any, NamedTuple

import sqlalchemy as sa

from bot.engine.game import Setup
from bot.engine.variants import VARIANTS, Variant
from bot.features.puzzle.generation import NewPuzzle
from bot.features.puzzle.ratings import NEWCOMER, Rating, of_new_puzzle
from bot.features.puzzle.tables import Outcome, StoredPuzzle, entrants, puzzles, ratings, tries
from bot.games.rankings import Page, page_of
from bot.games.values import from_codes, to_codes
from bot.solver.puzzles.model import ALL_CARDS, Goal, Standing, cards_in_play
from bot.storage.database import Connection
from bot.storage.statements import insert_new, put


def _puzzle_in(row: sa.Row[Any]) -> StoredPuzzle:
    setup = Setup(VARIANTS[row.variant], row.deal, row.cells, from_codes(row.opening))
    goal, rating = Goal(row.aim, row.moves), Rating(row.mean, row.deviation)
    return StoredPuzzle(row.id, row.user_id, setup, goal, from_codes(row.line), row.theme, rating)


def puzzle(db: Connection, puzzle_id: int) -> StoredPuzzle | None:
    row = db.execute(sa.select(puzzles).filter_by(id=puzzle_id)).first()
    return _puzzle_in(row) if row else None


def _identity(made: NewPuzzle, owner_id: int | None) -> dict[str, object]:
    setup = made.setup
    return {
        "user_id": owner_id,
        "variant": setup.variant.id,
        "deal": setup.deal,
        "cells": setup.cells,
        "opening": to_codes(setup.opening),
        "aim": made.puzzle.goal.aim,
    }


def add(db: Connection, made: NewPuzzle, owner_id: int | None = None) -> None:
    """To the stock, unless it has a puzzle from this deal; or else to a member's own."""
    insert_new(
        db,
        puzzles,
        **_identity(made, owner_id),
        **of_new_puzzle(made.puzzle.difficulty)._asdict(),
        moves=made.puzzle.goal.moves,
        line=to_codes(made.line),
        theme=made.puzzle.theme,
        cards=cards_in_play(made.puzzle.position),
    )


def own_puzzle(db: Connection, made: NewPuzzle, owner_id: int) -> StoredPuzzle | None:
    row = db.execute(sa.select(puzzles).filter_by(**_identity(made, owner_id))).first()
    return _puzzle_in(row) if row else None


def _stock(variant: Variant, most_cards: int) -> sa.ColumnElement[bool]:
    small_enough = puzzles.c.cards <= most_cards
    return puzzles.c.user_id.is_(None) & (puzzles.c.variant == variant.id) & small_enough


def is_stocked(db: Connection, variant: Variant, most_cards: int = ALL_CARDS) -> bool:
    return bool(db.scalar(sa.select(sa.exists().where(_stock(variant, most_cards)))))


def nearest_unseen(
    db: Connection,
    user_id: int,
    variant: Variant,
    rating: float,
    count: int,
    most_cards: int = ALL_CARDS,
) -> list[StoredPuzzle]:
    """The nearest first, found by walking the index each way from the rating."""
    seen = sa.exists().where(tries.c.user_id == user_id, tries.c.puzzle_id == puzzles.c.id)
    unseen, mean = (
        sa.select(puzzles).where(_stock(variant, most_cards), ~seen).limit(count),
        puzzles.c.mean,
    )
    above = db.execute(unseen.where(mean >= rating).order_by(mean)).all()
    below = db.execute(unseen.where(mean < rating).order_by(mean.desc())).all()
    rows = sorted([*above, *below], key=lambda row: abs(row.mean - rating))
    return [_puzzle_in(row) for row in rows[:count]]


def try_of(db: Connection, game_id: int) -> tuple[StoredPuzzle, int | None, Outcome | None]:
    """Its puzzle, its server, and how it ended."""
    query = sa.select(puzzles, *tries.c["guild_id", "standing", "extra", "rating", "gain"])
    row = db.execute(query.join_from(tries, puzzles).where(tries.c.game_id == game_id)).one()
    outcome = row.standing and Outcome(row.standing, row.extra, row.rating, row.gain)
    return _puzzle_in(row), row.guild_id, outcome


def has_tried(db: Connection, user_id: int, puzzle_id: int, *, to_the_end: bool = False) -> bool:
    found = sa.exists().where(tries.c.user_id == user_id, tries.c.puzzle_id == puzzle_id)
    if to_the_end:
        found = found.where(tries.c.standing.is_not(None))
    return bool(db.scalar(sa.select(found)))


def begin_try(
    db: Connection, game_id: int, user_id: int, puzzle_id: int, guild_id: int | None
) -> None:
    is_first = not has_tried(db, user_id, puzzle_id)
    who = {"user_id": user_id, "guild_id": guild_id}
    db.execute(
        tries.insert().values(game_id=game_id, puzzle_id=puzzle_id, is_first=is_first, **who)
    )


def change_try(db: Connection, game_id: int, **values: object) -> None:
    db.execute(tries.update().filter_by(game_id=game_id).values(**values))


def rating_of(db: Connection, user_id: int) -> Rating:
    query = sa.select(ratings.c.mean, ratings.c.deviation).filter_by(user_id=user_id)
    return Rating(*db.execute(query).first() or NEWCOMER)


def has_solved(db: Connection, user_id: int, count: int) -> bool:
    """Whether they have solved so many rated puzzles."""
    solved = sa.select(tries.c.game_id).filter_by(user_id=user_id, standing=Standing.REACHED)
    return len(db.execute(solved.where(tries.c.rating.is_not(None)).limit(count)).all()) == count


def hold_puzzle_rating(db: Connection, puzzle_id: int) -> Rating:
    query = sa.select(puzzles.c.mean, puzzles.c.deviation).filter_by(id=puzzle_id)
    return Rating(*db.execute(query.with_for_update(key_share=True)).one())


def save_ratings(db: Connection, user_id: int, theirs: Rating, puzzle_id: int, its: Rating) -> None:
    put(db, ratings, user_id=user_id, rating=theirs.shown, **theirs._asdict())
    db.execute(puzzles.update().filter_by(id=puzzle_id).values(**its._asdict()))


def enter(db: Connection, guild_id: int, user_id: int) -> None:
    insert_new(db, entrants, guild_id=guild_id, user_id=user_id)


def ranking_page(db: Connection, guild_id: int, rows: range, user_id: int | None) -> Page:
    here = ratings.c.user_id.in_(sa.select(entrants.c.user_id).filter_by(guild_id=guild_id))
    return page_of(db, guild_id, ratings.c.rating, here, {"value": ratings.c.rating}, rows, user_id)


class Record(NamedTuple):
    tried: int
    solved: int
    best: int
    latest: list[int]  # the rating before the latest tries, and after each


def record_of(db: Connection, user_id: int, most: int) -> Record | None:
    rated = (tries.c.user_id == user_id) & tries.c.rating.is_not(None)
    query = sa.select(tries.c.rating, tries.c.gain).where(rated).order_by(tries.c.game_id.desc())
    if not (rows := db.execute(query.limit(most)).all()[::-1]):
        return None
    solved = sa.func.count().filter(tries.c.standing == Standing.REACHED)
    totals = sa.select(sa.func.count(), solved, sa.func.max(tries.c.rating)).where(rated)
    latest = [rows[0].rating - rows[0].gain, *(row.rating for row in rows)]
    return Record(*db.execute(totals).one(), latest)
