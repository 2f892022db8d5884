"""The wiring: which features there are, and who listens to which event."""

import discord
import yarl
from discord.gateway import DiscordWebSocket
from discord.http import Route

from bot.chat.background import Background
from bot.chat.client import Closing, Connected, LeftServer, PenguinBot
from bot.chat.dispatcher import Dispatcher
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
from bot.features.learn.help import HelpCommands
from bot.features.moderation import rules as moderation_rules
from bot.features.moderation.commands import ModerateCommands
from bot.features.play import placing
from bot.features.play.additions import table_credits, ways_back
from bot.features.play.boards import Boards
from bot.features.play.dealer import Dealer
from bot.features.play.hints import Hints
from bot.features.play.idle_tables import IdleTables
from bot.features.play.modes import Casual, Table, note_lost_credits
from bot.features.play.move_commands import MoveCommands
from bot.features.play.questions import Questions
from bot.features.play.start_commands import StartCommands
from bot.features.play.typing_commands import TypingCommands
from bot.features.puzzle import modes as puzzle_modes
from bot.features.puzzle import records as puzzle_records
from bot.features.puzzle import rules as puzzle_rules
from bot.features.puzzle import sharing as puzzle_sharing
from bot.features.puzzle.commands import PuzzleCommands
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
from bot.features.study.panels import ways_to_look_back
from bot.features.study.practice import Practice
from bot.features.study.review import Reviews
from bot.features.watch import rules as watch_rules
from bot.features.watch.commands import WatchCommands, watchers
from bot.features.watch.live import LiveBoards
from bot.games.admission import Admission
from bot.games.dealing import ParFinder
from bot.games.events import (
    ErasingPlayer,
    Events,
    GameAmended,
    GameChanged,
    GameStarted,
    TurnTaken,
)
from bot.games.searches import Searches
from bot.games.settings import Setting
from bot.games.store import Clock, Store
from bot.games.turns import Turns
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
    daily_modes.RankedDaily,
    daily_modes.DailyPractice,
    puzzle_modes.RatedTry,
    puzzle_modes.UnratedTry,
    race_modes.InContest,
)
BOARD_ADDITIONS = (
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
SETTINGS: list[Setting] = [INVITATIONS]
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

        self.events.inside(TurnTaken, watch_rules.mark_helped)
        self.events.inside(GameChanged, watch_rules.forget_votes)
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
        store, searches, turns = services.store, services.searches, services.turns
        background, metrics = services.background, services.metrics
        shards = Shards(settings.shard_count, settings.shard_ids or range(settings.shard_count))
        self.dispatcher = Dispatcher(background, metrics)
        share = BACKGROUND_REQUESTS_PER_SECOND * len(shards.ids) / shards.total
        self.pacer = pacer = Pacer(share, self.dispatcher.in_hand)
        router = Router(self.dispatcher, background)
        self.bot = bot = PenguinBot(settings, services, background, self.dispatcher, router)

        self.boards = boards = Boards(bot, store, background, pacer, BOARD_ADDITIONS)
        self.live = live = LiveBoards(bot, store, background, pacer, shards)
        self.poster = Poster(bot, store, services.challenges, background, pacer, shards, metrics)
        self.steward = steward = Steward(bot, store, background, pacer, shards)
        contests = ContestCommands(bot, store, searches, boards, router.press)
        animations = Animations(services.database, searches)
        typing = TypingCommands(bot, self.dispatcher, background, router.run, store, turns, boards)
        privacy_url = str(settings.privacy_policy_url or "")
        account = AccountCommands(store, EXPORT_EDITORS, STATS_SECTIONS, privacy_url)
        tables = IdleTables(store, background)
        stock = Stock(store, searches, background, pacer.wait)
        self.puzzle_posts = puzzle_posts = Posts(bot, store, background, pacer)
        leaderboards = Leaderboards(store, RANKINGS, router.press)
        self.draws = DrawsAhead(store, services.challenges, background)
        self.roll_call = roll_call = RollCall(bot, store, background, pacer)
        self.crowning = crowning = Crowning(bot, store, background, pacer, shards)
        self.reminding = reminding = Reminding(bot, store, background, pacer)
        more_setup = MoreSetupCommands(bot, store, crowning)
        router.add(
            StartCommands(store, services.dealer, boards),
            MoveCommands(turns, services.hints, boards),
            typing,
            Questions(store, boards, router.press),
            HelpCommands(),
            StudyCommands(
                store, services.admission, searches, services.reviews, animations, boards
            ),
            WatchCommands(bot, store, turns, boards, live),
            DailyCommands(
                store, services.challenges, services.reviews, animations, boards, router.press
            ),
            PuzzleCommands(bot, store, searches, stock, boards, puzzle_posts),
            leaderboards,
            SetupCommands(bot, store, self.poster, more_setup.warnings),
            more_setup,
            reminding,
            ModerateCommands(store),
            contests,
            account,
            SettingsCommands(store, SETTINGS),
        )
        leaderboards.offer_rankings(router.commands["leaderboard"])
        for command in router.commands.values():
            bot.tree.add_command(command)

        after = services.events.after
        after(GameStarted, services.pars.on_game_changed, tables.on_game_started)
        after(TurnTaken, services.pars.on_game_changed, live.on_game_changed)
        after(GameAmended, boards.on_game_changed, live.on_game_changed)
        after(placing.BoardsOrphaned, boards.on_orphaned)
        after(watch_rules.WatchersChanged, boards.on_game_changed)
        after(watch_rules.LiveBoardsOrphaned, live.on_orphaned)
        after(StandingsChanged, self.poster.on_standings_changed)
        after(PostSent, roll_call.on_post_sent, crowning.on_changed)
        after(StandingsShown, roll_call.on_standings_shown)
        after(StandingsRevised, crowning.on_changed)
        after(season_rules.CrownsOrphaned, crowning.on_orphaned)
        after(reminders.ReminderDue, reminding.alarm.ring)
        after(Connected, crowning.on_connected, reminding.alarm.ring)
        after(puzzle_modes.TallyChanged, puzzle_posts.on_tally_changed)
        after(puzzle_sharing.PostsOrphaned, puzzle_posts.on_orphaned)
        after(ContestChanged, steward.on_changed)
        after(RacerMoved, steward.on_moved)
        after(placing.BoardDelivered, contests.on_board_delivered)
        after(Connected, steward.alarm.ring)
        after(Closing, steward.on_closing)
        after(discord.Message, boards.on_message, typing.on_message)
        after(discord.RawMessageDeleteEvent, boards.on_deletion, steward.on_deletion)
        after(LeftServer, account.on_left_server)
        after(Connected, self.poster.alarm.ring, live.sweeper.ring, tables.alarm.ring)
        after(Connected, self.draws.start)
        after(Closing, searches.drop_background)


def _use_addresses(settings: Settings) -> None:
    """discord.py keeps both on its classes."""
    if settings.discord_api_url:
        Route.BASE = str(settings.discord_api_url).rstrip("/")
    if settings.discord_gateway_url:
        DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(str(settings.discord_gateway_url))


def create_bot(settings: Settings | None = None, clock: Clock | None = None) -> PenguinBot:
    """The bot, configured from the environment by default, and not yet connected."""
    return App(settings, clock).bot
