"""Changes to the play tables."""


def upgrade() -> None:
    pass
