"""The buttons of reminders."""

from bot.games.actions import Action


class WantPing(Action, name="ping-me"):
    wanted: bool


class WantReminder(Action, name="remind-me"):
    wanted: bool
