"""The buttons of /setup."""

from bot.games.actions import Action, VariantId


class SwitchDaily(Action, name="daily-switch"):
    enabled: bool


class StopPinging(Action, name="no-ping"): ...


class ShowSetup(Action, name="setup"): ...


class MoreSetup(Action, name="setup-more"):
    """Handled by `roles`."""


class ChooseZone(Action, name="daily-zone"):
    """A menu of zones, which carries the rest of the /setup that led to it."""

    channel_id: int | None = None
    minute: int | None = None  # of the day
    role_id: int | None = None
    variant: VariantId | None = None
    enabled: bool | None = None
    language: str | None = None
