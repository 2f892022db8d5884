"""The buttons of lessons and of /help."""

from typing import Annotated

from bot.features.learn.lessons import LESSONS
from bot.features.learn.topics import PAGES
from bot.games.actions import Action, AtPosition, VariantId


class StartLesson(Action, name="lesson"):
    lesson: Annotated[str, LESSONS.__getitem__]
    in_place: bool = False


class RetryStep(AtPosition, name="lesson-retry"): ...


class ShowHelp(Action, name="help-page"):
    variant: VariantId
    page: Annotated[str, PAGES.__getitem__]
