"""Outages, rebuilds of ratings, the messages that contests are owed, and tournaments."""

import sqlalchemy as sa
from alembic import op

from bot.storage.migrations.format_0003.owed import may_be_sent, owe


def upgrade() -> None:
    op.add_column(
        "contests", sa.Column("outage_seconds", sa.Double, nullable=False, server_default="0")
    )
    op.add_column("contests", sa.Column("rebuild_token", sa.BigInteger))
    op.create_index("ix_contests_rebuild_token", "contests", ["rebuild_token"])
    op.add_column("contests", sa.Column("call_id", sa.BigInteger))
    for flag in ("card_lost", "call_owed"):
        column = sa.Column(flag, sa.Boolean, nullable=False, server_default=sa.false())
        op.add_column("contests", column)
    op.execute("UPDATE contests SET card_lost = (card_id IS NULL)")
    _carry_over_messages()
    op.execute("UPDATE contests SET wake_at = NULL WHERE stage = 'FINISHED'")
    op.drop_column("contests", "claimed_at")
    _allow_many_deals()
    op.add_column("contests", sa.Column("repeat_at", sa.DateTime))
    op.create_table(
        "organisers",
        _of_contest(primary_key=True),
        sa.Column("user_id", sa.BigInteger, nullable=False, index=True),
    )
    op.create_table(
        "withdrawals",
        _of_contest(primary_key=True),
        sa.Column("user_id", sa.BigInteger, primary_key=True, autoincrement=False),
    )


def _of_contest(*, primary_key: bool) -> sa.Column[int]:
    contest = sa.ForeignKey("contests.id", ondelete="CASCADE")
    options = {"primary_key": primary_key, "autoincrement": False, "nullable": False}
    return sa.Column("contest_id", sa.Integer, contest, **options)  # type: ignore[arg-type]


def _allow_many_deals() -> None:
    op.add_column(
        "contests", sa.Column("deal_count", sa.Integer, nullable=False, server_default="1")
    )
    for total in ("played", "wins", "over_par"):
        op.add_column("entrants", sa.Column(total, sa.Integer, nullable=False, server_default="0"))
    op.drop_index("ix_entrants_user_id", "entrants")
    op.create_index("entrants_by_member", "entrants", ["user_id", "contest_id"])
    op.create_index("entrants_by_progress", "entrants", ["contest_id", "played", "seat"])
    op.create_table(
        "contest_deals",
        _of_contest(primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("deal", sa.Integer, nullable=False, index=True),
        sa.Column("par_moves", sa.Integer),
        sa.Column("par_state", sa.String(16), nullable=False),
    )
    game = sa.ForeignKey("games.id", ondelete="CASCADE")
    op.create_table(
        "contest_games",
        sa.Column("game_id", sa.Integer, game, primary_key=True, autoincrement=False),
        _of_contest(primary_key=False),
        sa.Column("seat", sa.Integer, nullable=False),
        sa.Column("number", sa.Integer, nullable=False),
        sa.Column("outcome", sa.String(16), nullable=False),
        sa.Column("won_in", sa.Integer),
        sa.Index("contest_games_by_outcome", "contest_id", "outcome", "number", "won_in"),
        sa.Index("contest_games_by_seat", "contest_id", "seat"),
    )
    op.execute(
        "INSERT INTO contest_deals"
        " SELECT id, 1, deal, par_moves, par_state FROM contests WHERE deal IS NOT NULL"
    )
    op.execute(
        "INSERT INTO contest_games"
        " SELECT game_id, contest_id, seat, 1, outcome, CASE WHEN outcome = 'WON' THEN score END"
        " FROM entrants WHERE game_id IS NOT NULL"
    )
    op.execute("UPDATE entrants SET played = 1 WHERE outcome IN ('WON', 'RESIGNED')")
    op.execute(
        "UPDATE entrants SET wins = 1, over_par = score"
        " - (SELECT COALESCE(par_moves, 0) FROM contests WHERE id = contest_id)"
        " WHERE outcome = 'WON'"
    )
    op.drop_index("contests_by_deal", "contests")
    for moved in ("deal", "par_moves", "par_state"):
        op.drop_column("contests", moved)


def _carry_over_messages() -> None:
    """A contest kept its `wake_at` until all of its messages were right."""
    awake = sa.text(
        "SELECT id, channel_id, stage, announced, claimed_at FROM contests"
        " WHERE wake_at IS NOT NULL"
    ).columns(claimed_at=sa.DateTime)
    for row in op.get_bind().execute(awake).all():
        fields = {"contest_id": row.id}
        owe("contest card", fields)
        if row.stage == "FINISHED" and not row.announced:
            owe("contest result", fields)
            if row.claimed_at:
                marker = f"contest-rematch:{row.id}"
                may_be_sent("contest result", fields, row.channel_id, marker, row.claimed_at)
