"""The buttons and menus of /moderate."""

from bot.features.moderation.queries import Source
from bot.games.actions import Action


class ShowRecord(Action, name="mod-record"):
    user_id: int
    page: int


class PickExcluded(Action, name="mod-excluded"):
    """Each option's value is a member's id."""

    menu: int


class SetVoided(Action, name="mod-void"):
    user_id: int
    page: int
    source: Source
    source_id: int
    voided: bool


class SetExcluded(Action, name="mod-exclude"):
    user_id: int
    excluded: bool


class StartAfresh(Action, name="mod-afresh"):
    source: Source
    confirmed: bool = False
