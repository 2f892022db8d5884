"""The daily challenge, its post and its leaderboards."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from bot.chat.client import Connected
from bot.chat.front_end import Chat
from bot.features.daily import modes, personal
from bot.features.daily.ahead import DrawsAhead
from bot.features.daily.challenges import Challenges
from bot.features.daily.commands import DailyCommands
from bot.features.daily.ending import ranked_ending
from bot.features.daily.leaderboards import Leaderboards
from bot.features.daily.poster import Poster
from bot.features.daily.results import StandingsChanged
from bot.features.daily.setup_commands import SetupCommands
from bot.features.play.install import Play
from bot.features.study.install import Study
from bot.games.events import DetachingPlayer
from bot.games.services import Services


@dataclass(frozen=True, slots=True)
class Daily:
    challenges: Challenges
    poster: Poster
    setup_warnings: list[Callable[[int], Awaitable[list[str]]]]  # each is given a server


def install(services: Services, chat: Chat, play: Play, study: Study) -> Daily:
    store, background, dispatch = services.store, services.background, chat.router.dispatch
    challenges = Challenges(services.database, services.searches)
    store.add_modes(modes.RankedDaily, modes.DailyPractice)
    services.export_editors.append(personal.date_and_seal_export)
    services.events.inside(DetachingPlayer, personal.erase_attempts)
    play.deal_guards.append(modes.guard_deal)
    services.additions.append(ranked_ending)

    poster = Poster(
        chat.bot, store, challenges, background, chat.pacer, chat.shards, services.metrics
    )
    daily = Daily(challenges, poster, [])

    async def more_warnings(guild_id: int) -> list[str]:
        return [warning for ask in daily.setup_warnings for warning in await ask(guild_id)]

    leaderboards = Leaderboards(store, services.rankings)
    chat.router.add(
        DailyCommands(store, challenges, study.reviews, study.animations, play.boards, dispatch),
        SetupCommands(chat.bot, store, poster, more_warnings),
        leaderboards,
    )
    leaderboards.offer_rankings(chat.router.commands["leaderboard"])
    chat.listen(StandingsChanged, poster.on_standings_changed)
    chat.listen(Connected, poster.alarm.ring, DrawsAhead(store, challenges, background).start)
    return daily
