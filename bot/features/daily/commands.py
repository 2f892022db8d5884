"""Playing the daily challenge, and seeing how it went."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial

import discord
from discord import ButtonStyle, app_commands

from bot.chat.layout import Button, Panel, small
from bot.chat.options import GameOption, OneOf
from bot.chat.requests import Declined, InteractionRequest, Request
from bot.chat.routing import Choices, command, completes, handles
from bot.engine.variants import VARIANTS, Variant
from bot.features.daily import actions, modes, panels, queries, results
from bot.features.daily.calendar import DAY, FIRST_DAY, challenge_number
from bot.features.daily.challenges import Challenges, open_in
from bot.features.daily.results import Period
from bot.features.daily.streaks import dailies_of
from bot.features.daily.typed_times import read_date
from bot.features.play.board_panel import Addition
from bot.features.play.boards import Boards
from bot.features.study.animations import Animations
from bot.features.study.review import Reviews
from bot.games.addressing import addressed
from bot.games.model import SavedGame, Snapshot
from bot.games.store import Store
from bot.games.views import summary_of
from bot.locales import N_, _, day_name

_PERIODS = OneOf(panels.PERIODS)
PeriodOption = app_commands.Transform[Period, _PERIODS]


def ranked_ending(view: Snapshot, saved: SavedGame) -> Addition | None:
    if not isinstance(saved.mode, modes.RankedDaily) or not saved.game.position.won:
        return None
    attempt = queries.attempt(view.db, saved.mode.challenge.id, saved.player_id)
    if attempt and attempt.score is not None:
        share = Button(_("Share result"), actions.ShareResult(saved.id), ButtonStyle.success)
        return Addition(onward=share)
    return Addition(
        [small(_("Not ranked: the challenge had closed, or you gave up your ranking."))]
    )


@dataclass(frozen=True, slots=True)
class DailyCommands:
    store: Store
    challenges: Challenges
    reviews: Reviews
    animations: Animations
    boards: Boards
    press: Callable[[InteractionRequest, str], Awaitable[None]]

    @command(
        "daily",
        N_("Play today's challenge, in private"),
        date=N_("An earlier date or challenge number, played unranked"),
        game=N_("Another game's challenge"),
    )
    async def daily(
        self, request: Request, date: str | None = None, game: GameOption | None = None
    ) -> None:
        usual, today = await self.store.read(open_in, request.guild_id)
        day = read_date(date, today) if date else today
        if not FIRST_DAY <= day <= today:
            raise modes.NotYetOpen(FIRST_DAY, today)
        challenge = await self.challenges.on_day(game or usual, day, request.user_id)
        request.retry_id = actions.PlayChallenge(challenge.id).id
        await self.play(request, actions.PlayChallenge(challenge.id))

    @completes("daily", "date")
    async def recent_dates(self, interaction: discord.Interaction, typed: str) -> Choices:
        today = (await self.store.read(open_in, interaction.guild_id))[1]
        days = (today - DAY * back for back in range(1, 366))
        names = {f"#{challenge_number(day)} · {day_name(day, 'E')} {day}": day for day in days}
        wanted = typed.strip().casefold()
        return {name: str(day) for name, day in names.items() if wanted in name.casefold()}

    @handles
    async def play(self, request: Request, tap: actions.PlayChallenge) -> None:
        challenge = await self.store.database.read(queries.challenge, tap.challenge_id)
        dealt = await self.store.write(
            modes.open_challenge, challenge, request.member, request.give_up
        )
        await self.boards.show_dealt(request, dealt)

    @handles
    async def solution(self, request: Request, tap: actions.ShowSolution) -> None:
        challenge = await self.store.database.read(queries.challenge, tap.challenge_id)
        await self.store.write(modes.waive_ranking_or_refuse, challenge, request.user_id)
        title, win = modes.title_of(challenge), modes.solution_of(challenge)
        step_to = partial(actions.ShowSolution, challenge.id)
        await self.animations.send_win(request, title, win, challenge.par_proved, step_to, tap.step)

    @handles
    async def warn_of_spoiler(self, request: Request, spoiler: modes.Spoiler) -> None:
        give_up = actions.GiveUpRanking(spoiler.challenge.id, request.retry_id)
        await request.send(Panel(str(spoiler)).confirm(_("Give up my ranking"), give_up))

    @handles
    async def give_up(self, request: InteractionRequest, tap: actions.GiveUpRanking) -> None:
        await self.store.write(modes.give_up_ranking, tap.challenge_id, request.user_id)
        await request.update(Panel(small(_("You have given up your ranking for that challenge."))))
        await self.press(request, tap.then)

    @handles
    async def share_result(self, request: Request, tap: actions.ShareResult) -> None:
        saved = await self.store.read(addressed, request.turn(tap))
        review = await self.reviews.of(saved.game, request.user_id)
        dailies = await self.store.read(dailies_of, request.user_id, saved.variant.id)
        panel = panels.result_panel(summary_of(saved), review, dailies.streak.current)
        await request.send(panel, private=False)

    @command(
        "leaderboard",
        N_("This server's daily standings"),
        period=N_("Today, this week, this month or all time"),
        game=N_("Another game's daily"),
    )
    async def leaderboard(
        self, request: Request, period: PeriodOption = Period.TODAY, game: GameOption | None = None
    ) -> None:
        await request.send(await self._leaderboard(request, game, period, 0))

    @handles
    async def turn_page(self, request: Request, tap: actions.ShowLeaderboard) -> None:
        panel = await self._leaderboard(request, VARIANTS[tap.variant], tap.period, tap.page or 0)
        await request.answer(panel, in_place=tap.page is not None)

    async def _leaderboard(
        self, request: Request, variant: Variant | None, period: Period, index: int
    ) -> Panel:
        if not request.guild_id:
            raise Declined(_("Leaderboards belong to servers. /stats has your own records."))
        usual, today = await self.store.read(open_in, request.guild_id)
        variant = variant or usual
        page = await self.store.database.read(
            results.leaderboard, request.guild_id, variant.id, period, today, index, request.user_id
        )
        return panels.leaderboard_panel(variant, period, index, page)
