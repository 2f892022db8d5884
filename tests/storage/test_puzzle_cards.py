"""Puzzles that were stored before their cards were counted."""

import sqlite3
from contextlib import closing

import pytest

from bot.features.puzzle import queries
from bot.features.puzzle.ratings import of_new_puzzle
from bot.features.puzzle.tables import puzzles
from bot.solver.puzzles.model import cards_in_play
from tests.features.acting import Clock, running
from tests.storage import played_in


@pytest.mark.parametrize(("deviation", "share"), [(200, 1), (100, 0.25)])
async def test_cards_count_as_far_as_a_rating_is_still_a_guess(tmp_path, deviation, share):
    url = played_in.restore(played_in.FORMATS / "0002.sql", tmp_path / "old.db")
    with closing(sqlite3.connect(tmp_path / "old.db")) as db, db:
        db.execute("UPDATE puzzles SET mean = 1500, deviation = ?", [deviation])
    async with running(url, Clock(played_in.OPENED_AT)) as services:
        row = await services.database.read(lambda db: db.execute(puzzles.select()).first())
        puzzle = await services.database.read(queries.puzzle, row.id)
    assert row.cards == cards_in_play(puzzle.setup.start()) != 30
    as_new = of_new_puzzle(12 + (row.cards - 30) / 4).mean
    assert row.mean - 1500 == pytest.approx(share * (as_new - 1500))
