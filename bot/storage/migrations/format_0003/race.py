"""Changes to the race tables."""


def upgrade() -> None:
    pass
