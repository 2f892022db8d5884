"""The buttons of the daily post, its results and its settings."""

from bot.features.daily.periods import Period
from bot.games.actions import Action, OnGame


class PlayChallenge(Action, name="daily"):
    challenge_id: int


class ShowSolution(Action, name="solution"):
    challenge_id: int
    step: int | None = None  # in place of the animation


class GiveUpRanking(Action, name="forfeit"):
    challenge_id: int
    then: Action


class ShareResult(OnGame, name="result"): ...


class ShowLeaderboard(Action, name="leaders"):
    variant: str | None  # None follows the server, through its changes of game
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
    shown: str  # the id of what is to be posted


class SwitchDaily(Action, name="daily-switch"):
    enabled: bool


class StopPinging(Action, name="no-ping"): ...


class ShowSetup(Action, name="setup"): ...


class MoreSetup(Action, name="setup-more"):
    """Handled by `season`, as the next is."""


class ShowReminders(Action, name="reminders"): ...


class ChooseZone(Action, name="daily-zone"):
    """A menu of zones, which carries the rest of the /setup that led to it."""

    channel_id: int | None = None
    minute: int | None = None  # of the day
    role_id: int | None = None
    variant: str | None = None
    enabled: bool | None = None
    language: str | None = None
