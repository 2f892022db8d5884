"""Who has been asked about showing their moves, and what the solver found in those shown."""

from dataclasses import dataclass

import sqlalchemy as sa

from bot.games.tables import of_game
from bot.storage.tables import key, metadata, required

# The one ending at which a member is asked.
consent_questions = sa.Table(
    "consent_questions",
    metadata,
    key("user_id", sa.BigInteger),
    required("game_id", sa.Integer),
)


@dataclass(frozen=True, slots=True)
class CommonMistake:
    """The costly move that most players made, as it stands in one of their games."""

    game_id: int
    number: int  # from 1, among all the moves made in that game
    players: int
    better: str  # the win that was there instead
    extra: int | None  # the moves that it cost, at least; None if it lost the game
    exact: bool


# A row holds only while the games that may be shown are those that it was worked out from.
common_mistakes = sa.Table(
    "common_mistakes",
    metadata,
    key("guild_id", sa.BigInteger),
    key("challenge_id", sa.Integer, sa.ForeignKey("challenges.id")),
    required("games_digest", sa.Text),
    sa.Column("game_id", sa.Integer, of_game(), index=True),  # None if no such move was found
    sa.Column("number", sa.Integer),
    sa.Column("players", sa.Integer),
    sa.Column("better", sa.Text),
    sa.Column("extra", sa.Integer),
    sa.Column("exact", sa.Boolean),
)
