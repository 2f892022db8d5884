"""A lesson's game names its lesson, and the default deck follows the game."""

import sqlalchemy as sa
from alembic import op

_LESSON_DEALS = {
    "cells": ("penguin", 185),
    "runs": ("penguin", 5),
    "wrap": ("penguin", 331),
    "beak": ("penguin", 20),
    "empty": ("penguin", 6),
    "par": ("penguin", 10),
    "freecell": ("freecell", 19),
    "bakers": ("bakers", 3),
    "eight-off": ("eight-off", 7),
    "seahaven": ("seahaven", 4),
}


def upgrade() -> None:
    op.add_column("games", sa.Column("lesson", sa.Text))
    games = sa.table("games", *map(sa.column, ("kind", "variant", "deal", "lesson")))
    for lesson, (variant, deal) in _LESSON_DEALS.items():
        its_games = games.update().filter_by(kind="LESSON", variant=variant, deal=deal)
        op.execute(its_games.values(lesson=lesson))
    # Everyone who chose no deck has this one stored.
    op.execute("UPDATE players SET deck = 'automatic' WHERE deck = 'four-colour'")
