"""Each puzzle's number of cards, which counts towards its rating."""

import sqlalchemy as sa
from alembic import op

from bot.engine.game import Setup
from bot.engine.moves import Move
from bot.engine.variants import VARIANTS

_USUAL_CARDS, _POINTS_A_CARD, _FIRST_DEVIATION = 30, 12.5, 200


def upgrade() -> None:
    op.add_column("puzzles", sa.Column("cards", sa.Integer, nullable=False, server_default="52"))
    db = op.get_bind()
    stored = db.execute(sa.text("SELECT id, variant, deal, cells, opening, deviation FROM puzzles"))
    changes = []
    for row in stored.all():
        opening = tuple(map(Move.from_code, row.opening.split()))
        cards = 52 - sum(Setup(VARIANTS[row.variant], row.deal, row.cells, opening).start().home)
        # Tries have already corrected a rating by as much as they have narrowed it.
        still_a_guess = min(1, row.deviation / _FIRST_DEVIATION) ** 2
        points = (cards - _USUAL_CARDS) * _POINTS_A_CARD * still_a_guess
        changes.append({"id": row.id, "cards": cards, "points": points})
    if changes:
        update = "UPDATE puzzles SET cards = :cards, mean = mean + :points WHERE id = :id"
        db.execute(sa.text(update), changes)
