"""A game's lesson, the deals that members have had hints on, and one table of settings."""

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
    op.create_table(
        "hinted_deals",
        sa.Column("user_id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("variant", sa.Text, primary_key=True),
        sa.Column("deal", sa.Integer, primary_key=True, autoincrement=False),
    )
    _move_settings()


def _move_settings() -> None:
    """Defaults get no row. Everyone who chose no deck has the four-colour one stored."""
    for name, value, chosen in (
        ("deck", "deck", "deck != 'four-colour'"),
        ("text_board", "'on'", "text_board"),
        ("watchable", "'off'", "NOT watchable"),
    ):
        op.execute(
            "INSERT INTO player_settings (user_id, name, value)"
            f" SELECT user_id, '{name}', {value} FROM players WHERE {chosen}"
        )
    with op.batch_alter_table("players") as players:
        for name in ("deck", "text_board", "watchable"):
            players.drop_column(name)
