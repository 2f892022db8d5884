"""The third format."""

from bot.storage.migrations.format_0003 import (
    account,
    daily,
    free_undo,
    games,
    outbox,
    play,
    puzzle,
    race,
    recap,
    web,
)

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    for step in (outbox, games, play, daily, puzzle, race, recap, account, web, free_undo):
        step.upgrade()
