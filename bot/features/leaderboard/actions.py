"""The buttons of a leaderboard."""

from bot.features.daily.periods import Period
from bot.games.actions import Action, VariantId


class ShowLeaderboard(Action, name="leaders"):
    variant: VariantId | None  # None follows the server, through its changes of game
    period: Period
    page: int | None = None  # None opens a new message
    number: int | None = None  # of a challenge within the period; None for the one that is open


class ShowRanking(Action, name="ranking"):
    ranking: str
    page: int | None = None
    era: int | None = None  # of a table that has been closed


class PickLeaderboard(Action, name="leaders-menu"):
    """Each option's value is the id of what it shows."""

    menu: int


class PostLeaderboard(Action, name="leaders-post"):
    shown: Action
