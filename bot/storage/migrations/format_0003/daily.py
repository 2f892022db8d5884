"""Changes to the daily tables."""


def upgrade() -> None:
    pass
