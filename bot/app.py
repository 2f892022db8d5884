"""The wiring: which features there are, and who listens to which event."""

import asyncio
from collections.abc import Awaitable, Callable

import discord
import yarl
from discord.gateway import DiscordWebSocket
from discord.http import Route

from bot.chat.background import Background
from bot.chat.client import Closing, Connected, GatewayChanged, LeftServer, PenguinBot
from bot.chat.dispatcher import Dispatcher
from bot.chat.emojis import upload_suits
from bot.chat.pacing import Pacer
from bot.chat.routing import Router
from bot.features.account.commands import AccountCommands, AddsToStats
from bot.features.account.settings import SettingsCommands
from bot.features.daily import modes as daily_modes
from bot.features.daily import personal as daily_data
from bot.features.daily.ahead import DrawsAhead
from bot.features.daily.challenges import Challenges
from bot.features.daily.commands import DailyCommands
from bot.features.daily.ending import ranked_ending
from bot.features.daily.leaderboards import Leaderboards
from bot.features.daily.poster import Poster
from bot.features.daily.posting import PostSent
from bot.features.daily.results import StandingsChanged, StandingsShown, WonInTime
from bot.features.daily.revising import StandingsRevised
from bot.features.daily.setup_commands import SetupCommands
from bot.features.learn.commands import LearnCommands, lesson_guide, offer_of_lessons
from bot.features.learn.help import HelpCommands
from bot.features.learn.modes import Learning
from bot.features.moderation import rules as moderation_rules
from bot.features.moderation.commands import ModerateCommands
from bot.features.play import placing
from bot.features.play.additions import table_credits, ways_back
from bot.features.play.boards import Boards
from bot.features.play.coach import COACH, Coach, CoachedTurn, note_coached_turn
from bot.features.play.dealer import Dealer
from bot.features.play.hints import Hints
from bot.features.play.idle_tables import IdleTables
from bot.features.play.modes import Casual, Table, note_lost_credits
from bot.features.play.more import MoreCommands
from bot.features.play.move_commands import MoveCommands
from bot.features.play.questions import Questions
from bot.features.play.start_commands import StartCommands
from bot.features.play.typing_commands import TypingCommands
from bot.features.puzzle import modes as puzzle_modes
from bot.features.puzzle import records as puzzle_records
from bot.features.puzzle import rules as puzzle_rules
from bot.features.puzzle import sharing as puzzle_sharing
from bot.features.puzzle.commands import PuzzleCommands
from bot.features.puzzle.mistakes import Mistakes
from bot.features.puzzle.panels import puzzle_addition
from bot.features.puzzle.posts import Posts
from bot.features.puzzle.stock import Stock
from bot.features.race import additions as race_additions
from bot.features.race import modes as race_modes
from bot.features.race import personal as race_data
from bot.features.race.commands import ContestCommands
from bot.features.race.rules import INVITATIONS
from bot.features.race.steward import Steward
from bot.features.race.tables import ContestChanged, RacerMoved
from bot.features.season import reminders
from bot.features.season import rules as season_rules
from bot.features.season.crowning import Crowning
from bot.features.season.reminding import Reminding
from bot.features.season.roll_call import RollCall
from bot.features.season.setup_commands import MoreSetupCommands
from bot.features.study.animations import Animations
from bot.features.study.commands import StudyCommands
from bot.features.study.gate import Gate
from bot.features.study.history import HistoryCommands
from bot.features.study.panels import ways_to_look_back
from bot.features.study.practice import Practice
from bot.features.study.review import Reviews
from bot.features.study.review_commands import ReviewCommands
from bot.features.watch import rules as watch_rules
from bot.features.watch.commands import WatchCommands, watchers
from bot.features.watch.live import LiveBoards
from bot.games.admission import Admission
from bot.games.dealing import ParFinder
from bot.games.events import (
    ErasingPlayer,
    Events,
    GameAmended,
    GameStarted,
    TurnTaken,
)
from bot.games.languages import LANGUAGE, Languages
from bot.games.searches import Searches
from bot.games.settings import Setting
from bot.games.store import Clock, Store
from bot.games.turns import Turns
from bot.locales import load_catalogues
from bot.metrics import Metrics
from bot.settings import Settings, load_settings
from bot.storage.database import Database
from bot.storage.migrate import migrate
from bot.storage.shards import Shards

__all__ = ["create_bot"]

BACKGROUND_REQUESTS_PER_SECOND = 40  # of Discord's 50, which all of a bot's processes share

MODES = (
    Casual,
    Table,
    Practice,
    Learning,
    daily_modes.RankedDaily,
    daily_modes.DailyPractice,
    puzzle_modes.RatedTry,
    puzzle_modes.UnratedTry,
    race_modes.InContest,
)
BOARD_ADDITIONS = (
    lesson_guide,
    offer_of_lessons,
    table_credits,
    ways_to_look_back,
    watchers,
    ranked_ending,
    puzzle_addition,
    race_additions.contest_state,
    race_additions.score_to_beat,
    ways_back,
)
EXPORT_EDITORS = [
    daily_data.date_and_seal_export,
    puzzle_rules.seal_export,
    race_data.describe_and_seal_export,
]
SETTINGS: list[Setting] = [LANGUAGE, COACH, INVITATIONS]
STATS_SECTIONS: list[AddsToStats] = [race_additions.add_rating, puzzle_records.add_to_stats]
RANKINGS = [race_additions.RANKING, puzzle_records.RANKING]


class Services:
    """All that works without Discord."""

    def __init__(self, database_url: str, clock: Clock) -> None:
        self.metrics = Metrics()
        self.background = Background(self.metrics)
        self.database, self.events = Database(database_url), Events(self.background.spawn)
        self.store = store = Store(self.database, clock, self.events, MODES)
        self.searches = searches = Searches(self.metrics)
        self.turns, self.pars = Turns(store), ParFinder(store, searches)
        self.dealer = Dealer(store, searches, [daily_modes.guard_deal, race_modes.guard_deal])
        self.hints, self.reviews = Hints(self.turns, searches), Reviews(searches)
        self.admission = Admission(watch_rules.shown_in)
        self.challenges = Challenges(self.database, searches)

        self.events.inside(TurnTaken, watch_rules.follow)
        self.events.inside(GameAmended, watch_rules.follow)
        self.events.inside(TurnTaken, note_coached_turn)
        self.events.after(CoachedTurn, Coach(store, searches, self.background).on_turn)
        self.events.inside(ErasingPlayer, placing.note_orphans)
        self.events.inside(ErasingPlayer, note_lost_credits)
        self.events.inside(ErasingPlayer, watch_rules.note_orphans)
        self.events.inside(ErasingPlayer, daily_data.erase_attempts)
        self.events.inside(ErasingPlayer, puzzle_sharing.note_erasure)
        self.events.inside(WonInTime, reminders.note_win)
        self.events.inside(ErasingPlayer, season_rules.note_erasure)
        self.events.inside(ErasingPlayer, moderation_rules.keep_excluded)  # while entries have ids
        self.events.inside(ErasingPlayer, race_data.leave_contests)

    async def start(self) -> None:
        await migrate(self.database)
        await asyncio.to_thread(load_catalogues)
        await self.searches.warm_up()

    async def close(self) -> None:
        self.searches.close()
        await self.database.aclose()


class App:
    """The services, and the parts that speak to Discord."""

    def __init__(self, settings: Settings | None = None, clock: Clock | None = None) -> None:
        settings = settings or load_settings()
        _use_addresses(settings)
        # Looked up at each call, so that a simulator can put its own clock there.
        clock = clock or (lambda: discord.utils.utcnow())
        self.services = services = Services(settings.database_url, clock)
        self._store, self._background = services.store, services.background
        self._after = services.events.after
        self._shards = Shards(
            settings.shard_count, settings.shard_ids or range(settings.shard_count)
        )
        self._privacy_url = str(settings.privacy_policy_url or "")
        self.dispatcher = Dispatcher(
            self._background, services.metrics, Languages(services.database)
        )
        share = BACKGROUND_REQUESTS_PER_SECOND * len(self._shards.ids) / self._shards.total
        self.pacer = Pacer(share, self.dispatcher.in_hand)
        self._router = Router(self.dispatcher, self._background)
        self.bot = PenguinBot(settings, services, self._background, self.dispatcher, self._router)
        # What a part needs to keep messages up to date by itself.
        self._unasked = self.bot, self._store, self._background, self.pacer
        self.boards = Boards(*self._unasked, self._shards, BOARD_ADDITIONS)
        self._animations = Animations(services.database, services.searches)
        self._mistakes = Mistakes(self._store, services.searches)

        self._add_play()
        self._add_study()
        self._add_learn()
        self._add_watch()
        self._add_race()
        self._add_puzzle()
        self._add_daily(self._add_season().warnings)
        self._router.add(ModerateCommands(self._store))
        self._add_account()
        for command in self._router.commands.values():
            self.bot.tree.add_command(command)
        self._after(Connected, lambda _event: upload_suits(self.bot))
        self._after(Closing, services.searches.drop_background)

    def _add_play(self) -> None:
        services, store, boards, router = self.services, self._store, self.boards, self._router
        tables = IdleTables(store, self._background)
        typing = TypingCommands(
            self.bot, self.dispatcher, self._background, router.run, store, services.turns, boards
        )
        router.add(
            StartCommands(store, services.dealer, boards),
            MoveCommands(services.turns, services.hints, boards),
            MoreCommands(store, BOARD_ADDITIONS),
            Questions(store, boards, router.press),
            typing,
        )
        self._after(GameStarted, services.pars.on_game_changed, tables.on_game_started)
        self._after(TurnTaken, services.pars.on_game_changed)
        self._after(GameAmended, boards.on_game_changed)
        self._after(placing.BoardsOrphaned, boards.on_orphaned)
        self._after(discord.Message, boards.on_message, typing.on_message)
        self._after(discord.RawMessageDeleteEvent, boards.on_deletion)
        self._after(Connected, tables.alarm.ring)

    def _add_study(self) -> None:
        services, store = self.services, self._store
        gate = Gate(store, services.admission)
        self._router.add(
            gate,
            ReviewCommands(
                store, gate, services.searches, services.reviews, [self._mistakes.button]
            ),
            StudyCommands(store, gate, services.searches, self._animations, self.boards),
            HistoryCommands(store, self._router.press),
        )

    def _add_learn(self) -> None:
        lessons = LearnCommands(self._store, self.services.turns, self.boards)
        self._router.add(HelpCommands(self._store, self._privacy_url), lessons)

    def _add_watch(self) -> None:
        self.live = live = LiveBoards(*self._unasked, self._shards)
        self._router.add(
            WatchCommands(self.bot, self._store, self.services.turns, self.boards, live)
        )
        self._after(watch_rules.ShownGameChanged, live.on_game_changed)
        self._after(watch_rules.WatchersChanged, self.boards.on_game_changed)
        self._after(watch_rules.LiveBoardsOrphaned, live.on_orphaned)
        self._after(Connected, live.sweeper.ring)

    def _add_race(self) -> None:
        self.steward = steward = Steward(*self._unasked, self._shards)
        contests = ContestCommands(
            self.bot, self._store, self.services.searches, self.boards, self._router.press
        )
        self._router.add(contests)
        self._after(ContestChanged, steward.on_changed)
        self._after(RacerMoved, steward.on_moved)
        self._after(placing.BoardDelivered, contests.on_board_delivered)
        self._after(discord.RawMessageDeleteEvent, steward.on_deletion)
        self._after(Connected, steward.alarm.ring)
        self._after(GatewayChanged, steward.alarm.ring)
        self._after(Closing, steward.on_closing)

    def _add_puzzle(self) -> None:
        store, searches = self._store, self.services.searches
        stock = Stock(store, searches, self._background, self.pacer.wait)
        self.puzzle_posts = posts = Posts(*self._unasked)
        self._router.add(PuzzleCommands(self.bot, store, stock, self._mistakes, self.boards, posts))
        self._after(puzzle_modes.TallyChanged, posts.on_tally_changed)
        self._after(puzzle_sharing.PostsOrphaned, posts.on_orphaned)

    def _add_daily(self, more_warnings: Callable[[int], Awaitable[list[str]]]) -> None:
        services, store, press = self.services, self._store, self._router.press
        challenges, background = services.challenges, self._background
        self.poster = Poster(
            self.bot, store, challenges, background, self.pacer, self._shards, services.metrics
        )
        self.draws = DrawsAhead(store, challenges, background)
        leaderboards = Leaderboards(store, RANKINGS, press)
        self._router.add(
            DailyCommands(
                store, challenges, services.reviews, self._animations, self.boards, press
            ),
            SetupCommands(self.bot, store, self.poster, more_warnings),
            leaderboards,
        )
        leaderboards.offer_rankings(self._router.commands["leaderboard"])
        self._after(StandingsChanged, self.poster.on_standings_changed)
        self._after(Connected, self.poster.alarm.ring, self.draws.start)

    def _add_season(self) -> MoreSetupCommands:
        self.roll_call = roll_call = RollCall(*self._unasked)
        self.crowning = crowning = Crowning(*self._unasked, self._shards)
        self.reminding = reminding = Reminding(*self._unasked)
        more_setup = MoreSetupCommands(self.bot, self._store, crowning)
        self._router.add(more_setup, reminding)
        self._after(PostSent, roll_call.on_post_sent, crowning.on_changed)
        self._after(StandingsShown, roll_call.on_standings_shown)
        self._after(StandingsRevised, crowning.on_changed)
        self._after(season_rules.CrownsOrphaned, crowning.on_orphaned)
        self._after(reminders.ReminderDue, reminding.alarm.ring)
        self._after(Connected, crowning.on_connected, reminding.alarm.ring)
        return more_setup

    def _add_account(self) -> None:
        account = AccountCommands(self._store, EXPORT_EDITORS, STATS_SECTIONS, self._privacy_url)
        self._router.add(account, SettingsCommands(self._store, SETTINGS))
        self._after(LeftServer, account.on_left_server)


def _use_addresses(settings: Settings) -> None:
    """discord.py keeps both on its classes."""
    if settings.discord_api_url:
        Route.BASE = str(settings.discord_api_url).rstrip("/")
    if settings.discord_gateway_url:
        DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(str(settings.discord_gateway_url))


def create_bot(settings: Settings | None = None, clock: Clock | None = None) -> PenguinBot:
    """The bot, configured from the environment by default, and not yet connected."""
    return App(settings, clock).bot
