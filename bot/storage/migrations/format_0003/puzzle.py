"""Changes to the puzzle tables."""


def upgrade() -> None:
    pass
