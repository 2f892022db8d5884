"""The buttons of a challenge and its result."""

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


class PlayItToo(OnGame, name="result-play"):
    """Only ever on a shared result."""


class ShowReminders(Action, name="reminders"):
    """Handled by `reminders`."""
