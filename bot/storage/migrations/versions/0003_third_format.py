"""The third format."""

from bot.storage.migrations.format_0003 import (
    account,
    daily,
    free_undo,
    games,
    member_posts,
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
    features = daily, puzzle, race, recap, member_posts, account
    for step in (outbox, games, play, *features, web, free_undo):
        step.upgrade()
