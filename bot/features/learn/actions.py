"""The buttons of lessons and of /help."""

from bot.games.actions import Action, AtPosition


class StartLesson(Action, name="lesson"):
    lesson: str
    in_place: bool = False


class RetryStep(AtPosition, name="lesson-retry"): ...


class ShowHelp(Action, name="help-page"):
    variant: str
    page: str
