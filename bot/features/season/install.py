"""Champions' roles, reminders, and who is still a member."""

from bot.chat.client import Connected
from bot.chat.front_end import Chat
from bot.features.daily.install import Daily
from bot.features.daily.posting import PostSent, Rescheduled
from bot.features.daily.results import StandingsShown, WonInTime
from bot.features.daily.revising import StandingsRevised
from bot.features.season import reminders, rules
from bot.features.season.crowning import Crowning
from bot.features.season.reminding import Reminding
from bot.features.season.roll_call import RollCall
from bot.features.season.setup_commands import MoreSetupCommands
from bot.games.events import ErasingPlayer
from bot.games.services import Services


def install(services: Services, chat: Chat, daily: Daily) -> Reminding:
    services.events.inside(WonInTime, reminders.note_win)
    services.events.inside(Rescheduled, reminders.note_rescheduling)
    services.events.inside(ErasingPlayer, rules.note_erasure)

    roll_call, reminding = RollCall(*chat.unasked), Reminding(*chat.unasked)
    crowning = Crowning(*chat.unasked, chat.shards)
    more_setup = MoreSetupCommands(chat.bot, services.store, crowning)
    daily.setup_warnings.append(more_setup.warnings)
    chat.router.add(more_setup, reminding)
    chat.listen(PostSent, roll_call.on_post_sent, crowning.on_changed)
    chat.listen(StandingsShown, roll_call.on_standings_shown)
    chat.listen(StandingsRevised, crowning.on_changed)
    chat.listen(rules.CrownsOrphaned, crowning.on_orphaned)
    chat.listen(reminders.ReminderDue, reminding.alarm.ring)
    chat.listen(Connected, crowning.on_connected, reminding.alarm.ring)
    return reminding
