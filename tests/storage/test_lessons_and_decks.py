"""Lessons and decks as earlier formats stored them."""

import sqlite3
from contextlib import closing

from bot.engine.variants import VARIANTS
from bot.games.queries import preferences
from bot.wording.scenes import deck_in
from tests.features.acting import Clock, running
from tests.storage import played_in

STORED = {
    ("penguin", 185): "cells",
    ("penguin", 5): "runs",
    ("penguin", 331): "wrap",
    ("penguin", 20): "beak",
    ("penguin", 6): "empty",
    ("penguin", 10): "par",
    ("freecell", 19): "freecell",
    ("bakers", 3): "bakers",
    ("eight-off", 7): "eight-off",
    ("seahaven", 4): "seahaven",
}


async def test_each_lesson_opens_as_itself_and_a_chosen_deck_is_kept(tmp_path):
    url = played_in.restore(played_in.FORMATS / "0002.sql", tmp_path / "old.db")
    with closing(sqlite3.connect(tmp_path / "old.db")) as db, db:
        db.executemany(
            "UPDATE games SET kind = 'LESSON', log = '', opening = '', cells = NULL,"
            " challenge_id = NULL, variant = ?, deal = ? WHERE id = ?",
            [(*deal, game_id) for game_id, deal in enumerate(STORED, 1)],
        )
        db.execute(
            "UPDATE players SET deck = 'colour-blind' WHERE user_id = ?", played_in.USERS[:1]
        )
    async with running(url, Clock(played_in.OPENED_AT)) as services:
        games = [await services.store.load(game_id + 1) for game_id in range(len(STORED))]
        chosen = [await services.database.read(preferences, user) for user in played_in.USERS[:3]]
    assert [saved.mode.lesson.id for saved in games] == list(STORED.values())
    decks = [[deck_in(VARIANTS[v], one.deck) for v in ("penguin", "freecell")] for one in chosen]
    assert decks == [["colour-blind"] * 2, ["classic"] * 2, ["four-colour", "classic"]]
