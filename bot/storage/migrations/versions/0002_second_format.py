"""The second format."""

from bot.storage.migrations.format_0002 import daily, games, puzzle, race, season

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    for step in (games, daily, puzzle, race, season):
        step.upgrade()
