"""The buttons of the daily post, its results and its settings."""

from bot.chat.actions import Action, OnGame
from bot.features.daily.results import Period


class PlayChallenge(Action, name="daily"):
    challenge_id: int


class ShowSolution(Action, name="solution"):
    challenge_id: int
    step: int | None = None  # in place of the animation


class GiveUpRanking(Action, name="forfeit"):
    challenge_id: int
    then: str  # the id of what was asked for


class ShareResult(OnGame, name="result"): ...


class ShowLeaderboard(Action, name="leaders"):
    variant: str
    period: Period
    page: int | None = None  # None opens a new message


class SwitchDaily(Action, name="daily-switch"):
    enabled: bool


class StopPinging(Action, name="no-ping"): ...
