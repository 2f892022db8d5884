"""Puzzles, tries at them, and members' ratings."""

from dataclasses import dataclass

import sqlalchemy as sa

from bot.engine.game import Setup
from bot.engine.moves import Move
from bot.features.puzzle.ratings import Rating
from bot.games.tables import of_game
from bot.solver.puzzles.model import Aim, Goal, Standing, Theme
from bot.storage.tables import choice, key, metadata, required


def _of_puzzle() -> sa.ForeignKey:
    return sa.ForeignKey("puzzles.id", ondelete="CASCADE")


POST_KIND = "puzzle"
_IN_STOCK = sa.text("user_id IS NULL")

puzzles = sa.Table(
    "puzzles",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True),
    sa.Column("user_id", sa.BigInteger),  # whose mistake it comes from; nobody's, in the stock
    required("variant", sa.Text),
    required("deal", sa.Integer),
    sa.Column("cells", sa.Integer),
    required("opening", sa.Text),
    required("aim", choice(Aim)),
    sa.Column("moves", sa.Integer),
    required("line", sa.Text),
    sa.Column("theme", choice(Theme)),
    required("mean", sa.Double),
    required("deviation", sa.Double),
    sa.Column("cards", sa.Integer, nullable=False, server_default="52"),  # that are not yet home
    sa.Index("puzzles_by_rating", "user_id", "variant", "mean"),
    # Two puzzles from one deal could give each other away.
    sa.Index(
        "one_puzzle_a_deal",
        "variant",
        "deal",
        unique=True,
        sqlite_where=_IN_STOCK,
        postgresql_where=_IN_STOCK,
    ),
    sqlite_autoincrement=True,  # buttons name puzzles by id
)

tries = sa.Table(
    "puzzle_tries",
    metadata,
    key("game_id", sa.Integer, of_game()),
    required("user_id", sa.BigInteger),
    sa.Column("puzzle_id", sa.Integer, _of_puzzle(), nullable=False),
    sa.Column("guild_id", sa.BigInteger),  # where it was last opened
    required("is_first", sa.Boolean),
    sa.Column("standing", choice(Standing)),  # once it is over; REACHABLE, if it was given up
    required("extra", sa.Integer, 0),
    sa.Column("rating", sa.Integer),  # the member's, after a rated try
    sa.Column("gain", sa.Integer),
    sa.Index("tries_by_player", "user_id", "puzzle_id"),
    sa.Index("tries_by_puzzle", "puzzle_id", "guild_id"),
)

ratings = sa.Table(
    "puzzle_ratings",
    metadata,
    key("user_id", sa.BigInteger),
    required("mean", sa.Double),
    required("deviation", sa.Double),
    required("rating", sa.Integer),  # as it is shown, so that equal numbers share a place
)

entrants = sa.Table(
    "puzzle_entrants",
    metadata,
    key("guild_id", sa.BigInteger),
    sa.Column("user_id", sa.BigInteger, primary_key=True, autoincrement=False, index=True),
)


@dataclass(frozen=True, slots=True)
class StoredPuzzle:
    id: int
    owner_id: int | None
    setup: Setup
    goal: Goal
    line: tuple[Move, ...]  # a solution and, where that is one move, a win that follows it
    theme: Theme | None
    rating: Rating


@dataclass(frozen=True, slots=True)
class Outcome:
    standing: Standing
    extra: int = 0  # by how many moves the best win missed the goal
    rating: int | None = None
    gain: int | None = None

    @property
    def solved(self) -> bool:
        return self.standing is Standing.REACHED
