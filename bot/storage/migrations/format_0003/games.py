"""Changes to the games tables."""


def upgrade() -> None:
    pass
