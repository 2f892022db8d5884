"""Duels, races and tournaments."""

from functools import partial

import discord

from bot.chat.client import Closing, Connected, GatewayChanged
from bot.chat.front_end import Chat
from bot.features.play.boards import Boards
from bot.features.race import additions, jobs, messages, modes, personal_data, rules, tournaments
from bot.features.race.commands import ContestCommands
from bot.features.race.rebuilding import RebuildUnfinished, finish_rebuilds
from bot.features.race.tables import ContestChanged, RepeatDue
from bot.features.race.timekeeper import Timekeeper
from bot.features.race.tournament_commands import TournamentCommands
from bot.games.background import Alarm
from bot.games.delivery import BoardDelivered
from bot.games.events import DetachingPlayer
from bot.games.services import Services


def install(services: Services, chat: Chat, boards: Boards) -> None:
    store = services.store
    store.add_modes(modes.InContest)
    services.settings.append(rules.INVITATIONS)
    services.rankings.append(additions.RANKING)
    services.export_editors.append(personal_data.describe_and_seal_export)
    services.events.inside(DetachingPlayer, personal_data.leave_contests)
    services.events.inside(BoardDelivered, rules.start_clock)
    services.events.inside(BoardDelivered, additions.show_score_to_beat)
    services.deal_guards.append(modes.guard_deal)
    services.additions.extend([additions.contest_state, additions.ScoreToBeat().addition])

    services.events.inside(ContestChanged, jobs.owe_messages)
    chat.keeper.keep(jobs.KeepCard, messages.card)
    chat.keeper.keep(jobs.KeepCall, messages.call)
    chat.keeper.keep(jobs.KeepResult, messages.result)
    chat.listen(discord.RawMessageDeleteEvent, partial(messages.on_deletion, store, chat.keeper))

    contests = ContestCommands(
        store, services.outbox, services.searches, boards, chat.router.dispatch
    )
    chat.router.add(contests, TournamentCommands(store, services.outbox, boards))
    services.outbox.handle(
        jobs.DrawDeals, partial(tournaments.draw_deals, store, services.searches)
    )
    services.events.inside(RepeatDue, tournaments.repeat)
    chat.stats_sections.append(additions.add_rating)

    timekeeper = Timekeeper(chat.bot, store, services.background, chat.shards)
    chat.listen(ContestChanged, timekeeper.alarm.ring)
    chat.listen(GatewayChanged, timekeeper.alarm.ring)
    chat.listen(Closing, timekeeper.on_closing)

    finish = partial(finish_rebuilds, store, chat.shards, lambda: services.background.closing)
    rebuilds = Alarm(services.background, finish, retry_after=60)
    chat.listen(RebuildUnfinished, rebuilds.ring)
    chat.listen(Connected, timekeeper.alarm.ring, rebuilds.ring)
