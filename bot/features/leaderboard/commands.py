"""/leaderboard: the daily's standings in any period, and the rankings that features add."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date

from discord import app_commands

from bot.chat.controls import action_in
from bot.chat.options import GameOption, OneOf
from bot.chat.requests import Declined, InteractionRequest, Request
from bot.chat.routing import Command, command, handles
from bot.dates.numbering import challenge_number, day_numbered
from bot.features.daily import periods, results, standings
from bot.features.daily.challenges import open_in
from bot.features.daily.periods import Period
from bot.features.daily.results import PAGE_SIZE
from bot.features.leaderboard import panels as panel
from bot.features.leaderboard import podiums
from bot.features.leaderboard.actions import (
    PickLeaderboard,
    PostLeaderboard,
    ShowLeaderboard,
    ShowRanking,
)
from bot.features.leaderboard.lines import day_line
from bot.features.leaderboard.panels import Leaderboard, Show
from bot.games.actions import Action
from bot.games.members import excluded_from, names_in
from bot.games.model import Snapshot
from bot.games.rankings import Ranking
from bot.games.refusals import UnknownButton
from bot.games.store import Store
from bot.locales import N_, _, speaking

_DAILY = "daily"
_PERIODS = OneOf(panel.PERIODS)
PeriodOption = app_commands.Transform[Period, _PERIODS]


@dataclass(frozen=True, slots=True)
class StandingsShown:
    guild_id: int
    user_ids: list[int]
    asker_id: int


def _server_of(request: Request) -> int:
    if not request.guild_id:
        raise Declined(_("Leaderboards belong to servers. /stats has your own records."))
    return request.guild_id


def _daily(view: Snapshot, guild_id: int, user_id: int, show: ShowLeaderboard) -> Leaderboard:
    period, index = show.period, show.page or 0
    game, today = open_in(view, guild_id)
    day = min(today, day_numbered(show.number)) if show.number else today
    span = periods.span_on(view.db, guild_id, period, day)
    first, last = span.first, span.last
    is_over = last < today
    posted = podiums.game_posted(view.db, guild_id, first, last) if is_over else None
    variant = show.variant or posted or game.id
    page = results.leaderboard(view.db, guild_id, variant, period, day, index, user_id)
    earlier, later = standings.nearest_results(
        view.db, guild_id, show.variant or game.id, first, last, as_posted=not show.variant
    )

    def at(day: date, index: int = 0) -> ShowLeaderboard:
        return ShowLeaderboard(show.variant, period, index, challenge_number(day))

    return Leaderboard(
        shown=at(day, index),
        heading=panel.daily_heading(variant, period, span, today, by_date=is_over),
        lasting_heading=panel.daily_heading(variant, period, span, today, by_date=True),
        rule=panel.daily_rule(period),
        how_to_enter=_("You had no place.") if is_over else _("Win a /daily to take your place."),
        line=day_line if period is Period.TODAY else panel.period_line,
        page=page,
        names=names_in(view.db, guild_id, page.user_ids),
        earlier=at(earlier) if earlier else None,
        later=at(later or today) if is_over else None,
    )


def _rated(
    view: Snapshot, guild_id: int, user_id: int, ranking: Ranking, show: ShowRanking
) -> Leaderboard:
    index, era, archive = show.page or 0, show.era, ranking.archive
    rows = range(index * PAGE_SIZE, (index + 1) * PAGE_SIZE)
    if archive and era:
        page = archive.page(view.db, guild_id, era, rows, user_id)
        heading = _("{ranking} · closed table {n}", ranking=_(ranking.name), n=era)
    else:
        page, heading = ranking.page(view.db, guild_id, rows, user_id), _(ranking.name)
    eras = archive.eras(view.db, guild_id) if archive else []
    earlier = max((one for one in eras if not era or one < era), default=None)
    later = min((one for one in eras if era and one > era), default=None)
    return Leaderboard(
        shown=ShowRanking(ranking.id, index, era),
        heading=heading,
        lasting_heading=heading,
        rule=_(ranking.rule),
        how_to_enter=_("You had no place.") if era else _(ranking.how_to_enter),
        line=panel.rating_line,
        page=page,
        names=names_in(view.db, guild_id, page.user_ids),
        earlier=ShowRanking(ranking.id, 0, earlier) if earlier else None,
        later=ShowRanking(ranking.id, 0, later) if era else None,
    )


def _leaderboard(
    view: Snapshot, guild_id: int, user_id: int, rankings: Sequence[Ranking], show: Show
) -> Leaderboard:
    if isinstance(show, ShowLeaderboard):
        board = _daily(view, guild_id, user_id, show)
    elif ranking := next((one for one in rankings if one.id == show.ranking), None):
        board = _rated(view, guild_id, user_id, ranking, show)
    else:
        raise UnknownButton
    if board.page.own or user_id not in excluded_from(view.db, guild_id):
        return board
    excluded = _("Not ranked: a moderator has excluded you from this server's standings.")
    return replace(board, how_to_enter=excluded)


def _as_show(action: Action | None) -> Show:
    if not isinstance(action, Show):
        raise UnknownButton
    return action


@dataclass(frozen=True, slots=True)
class Leaderboards:
    store: Store
    rankings: Sequence[Ranking]

    def offer_rankings(self, leaderboard: Command) -> None:
        """Give the command its choices, which are known only once the features are put together."""
        names = {_DAILY: N_("Daily"), **{one.id: one.name for one in self.rankings}}
        choices = [
            app_commands.Choice(name=app_commands.locale_str(name), value=value)
            for value, name in names.items()
        ]
        app_commands.choices(ranking=choices)(leaderboard)

    @command(
        "leaderboard",
        N_("This server's standings"),
        period=N_("Of the daily: today, this week, this month or all time"),
        game=N_("Another game's daily"),
        ranking=N_("Which standings, if not the daily's"),
    )
    async def leaderboard(
        self,
        request: Request,
        period: PeriodOption = Period.TODAY,
        game: GameOption | None = None,
        ranking: str = _DAILY,
    ) -> None:
        variant = game.id if game else None
        show = ShowLeaderboard(variant, period) if ranking == _DAILY else ShowRanking(ranking)
        await self.show(request, show)

    @handles
    async def show(self, request: Request, tap: ShowLeaderboard | ShowRanking) -> None:
        board = await self._read(request, tap)
        private = panel.private_panel(board, self.rankings)
        await request.answer(private, in_place=tap.page is not None)
        shown = StandingsShown(_server_of(request), board.page.user_ids, request.user_id)
        self.store.events.publish(shown)

    @handles
    async def pick(self, request: InteractionRequest, tap: PickLeaderboard) -> None:
        await self.show(request, _as_show(action_in(request.entered)))

    @handles
    async def post(self, request: InteractionRequest, tap: PostLeaderboard) -> None:
        with speaking(request.shared_language):
            public = panel.public_panel(await self._read(request, _as_show(tap.shown)))
        await request.send(public, private=False)

    async def _read(self, request: Request, show: Show) -> Leaderboard:
        asker = _server_of(request), request.user_id
        return await self.store.read(_leaderboard, *asker, self.rankings, show)
