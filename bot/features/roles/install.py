"""The champion's role, and the second page of /setup."""

from bot.chat.front_end import Chat
from bot.features.daily.revising import StandingsRevised
from bot.features.daily_post.rules import PostSent
from bot.features.daily_post.setup_commands import SetupWarnings
from bot.features.roles import rules
from bot.features.roles.champion import ChampionRole
from bot.features.roles.setup_commands import MoreSetupCommands
from bot.games.events import ErasingPlayer
from bot.games.services import Services


def install(services: Services, chat: Chat, setup_warnings: list[SetupWarnings]) -> None:
    services.events.inside(PostSent, rules.owe_handover)
    services.events.inside(StandingsRevised, rules.owe_handover)
    services.events.inside(ErasingPlayer, rules.note_erasure)
    champion = ChampionRole(chat.bot, services.store, chat.pacer)
    chat.keeper.handle(rules.PassChampionRole, champion.pass_on)
    chat.keeper.handle(rules.TakeRoleBack, champion.take_back)
    more_setup = MoreSetupCommands(chat.bot, services.store, services.outbox)
    setup_warnings.append(more_setup.warnings)
    chat.router.add(more_setup)
