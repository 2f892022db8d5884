"""Remind me, and the DM before a streak lapses."""

from functools import partial

from bot.chat.client import Connected
from bot.chat.front_end import Chat
from bot.features.daily.results import WonInTime
from bot.features.daily_post.settings import Rescheduled
from bot.features.reminders import messages, rules
from bot.features.reminders.commands import ReminderCommands
from bot.games.background import Alarm
from bot.games.services import Services

_RETRY_SECONDS = 60


def install(services: Services, chat: Chat) -> None:
    services.events.inside(WonInTime, rules.note_win)
    services.events.inside(Rescheduled, rules.note_rescheduling)
    chat.keeper.handle(rules.OpenDm, partial(messages.open_dm, chat.bot, services.store))
    chat.keeper.keep(rules.SendReminder, messages.reminder_message)
    chat.router.add(ReminderCommands(chat.bot, services.store))
    alarm = Alarm(services.background, partial(rules.check_due_streaks, services), _RETRY_SECONDS)
    chat.listen(rules.ReminderDue, alarm.ring)
    chat.listen(Connected, alarm.ring)
