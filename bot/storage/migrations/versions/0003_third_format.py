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
    score_card,
    web,
)

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    features = daily, puzzle, race, recap, score_card, account
    for step in (outbox, games, play, *features, web, free_undo):
        step.upgrade()
