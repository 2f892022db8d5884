"""A game's lesson, the deals with hints, one table of settings, and checks of membership."""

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
    op.drop_index("roll_calls_by_answer", "roll_calls")
    op.drop_index("ix_roll_calls_user_id", "roll_calls")
    op.rename_table("roll_calls", "membership_checks")
    by_answer = ["guild_id", "present", "user_id"]
    op.create_index("membership_checks_by_answer", "membership_checks", by_answer)
    op.create_index("ix_membership_checks_user_id", "membership_checks", ["user_id"])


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
