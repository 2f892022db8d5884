"""Duels and races."""

import discord

from bot.chat.client import Closing, Connected, GatewayChanged
from bot.chat.front_end import Chat
from bot.chat.services import Services
from bot.features.play.install import Play
from bot.features.play.placing import BoardDelivered
from bot.features.race import additions, modes, personal
from bot.features.race.commands import ContestCommands
from bot.features.race.rules import INVITATIONS
from bot.features.race.steward import Steward
from bot.features.race.tables import ContestChanged, RacerMoved
from bot.games.events import DetachingPlayer


def install(services: Services, chat: Chat, play: Play) -> Steward:
    services.store.add_modes(modes.InContest)
    services.settings.append(INVITATIONS)
    services.rankings.append(additions.RANKING)
    services.export_editors.append(personal.describe_and_seal_export)
    services.events.inside(DetachingPlayer, personal.leave_contests)
    play.deal_guards.append(modes.guard_deal)
    play.additions.extend([additions.contest_state, additions.score_to_beat])

    steward = Steward(*chat.unasked, chat.shards)
    contests = ContestCommands(
        chat.bot, services.store, services.searches, play.boards, chat.router.press
    )
    chat.router.add(contests)
    chat.stats_sections.append(additions.add_rating)
    chat.listen(ContestChanged, steward.on_changed)
    chat.listen(RacerMoved, steward.on_moved)
    chat.listen(BoardDelivered, contests.on_board_delivered)
    chat.listen(discord.RawMessageDeleteEvent, steward.on_deletion)
    chat.listen(Connected, steward.alarm.ring)
    chat.listen(GatewayChanged, steward.alarm.ring)
    chat.listen(Closing, steward.on_closing)
    return steward
