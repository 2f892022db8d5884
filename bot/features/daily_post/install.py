"""The daily post, and /setup."""

from dataclasses import dataclass

from bot.chat.client import Connected
from bot.chat.front_end import Chat
from bot.features.daily.challenges import Challenges
from bot.features.daily.results import StandingsChanged
from bot.features.daily_post import rules
from bot.features.daily_post.messages import PostMessages
from bot.features.daily_post.panels import AddsToPost
from bot.features.daily_post.scheduler import Scheduler
from bot.features.daily_post.setup_commands import SetupCommands, SetupWarnings
from bot.games.services import Services


@dataclass(frozen=True, slots=True)
class DailyPost:
    """Later features add to these."""

    sections: list[AddsToPost]
    setup_warnings: list[SetupWarnings]


def install(services: Services, chat: Chat, challenges: Challenges) -> DailyPost:
    sections: list[AddsToPost] = []
    messages = PostMessages(chat.bot, sections)
    scheduler = Scheduler(services, challenges, chat.shards)
    services.events.inside(StandingsChanged, rules.owe_update)
    chat.keeper.keep(rules.ShowPost, messages.post)
    chat.keeper.keep(rules.ResendPost, messages.replacement)
    chat.listen(rules.PostSent, lambda post: scheduler.count(post.guild_id, "posted"))
    chat.listen(rules.PostRefused, lambda post: scheduler.count(post.guild_id, "refused"))
    chat.listen(Connected, scheduler.alarm.ring)
    chat.health_checks.append(scheduler.trouble)
    warnings: list[SetupWarnings] = []
    chat.router.add(SetupCommands(chat.bot, services.store, services.outbox, scheduler, warnings))
    return DailyPost(sections, warnings)
