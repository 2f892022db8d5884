"""Playing the daily challenge, and seeing how it went."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from functools import partial

import discord

from bot.chat.layout import Panel, small
from bot.chat.options import GameOption
from bot.chat.requests import InteractionRequest, Request
from bot.chat.routing import Choices, Dispatch, asks, command, completes, handles
from bot.dates.days import read_date
from bot.dates.numbering import FIRST_DAY, challenge_number
from bot.features.daily import actions, modes, panels, queries, sharing
from bot.features.daily.calendar import DAY
from bot.features.daily.challenges import Challenges, open_in
from bot.features.member_posts.messages import MemberPosts
from bot.features.member_posts.rules import Draft
from bot.features.play.actions import TryDeal, given_up
from bot.features.play.boards import Boards
from bot.features.study.install import Study
from bot.games.actions import Action
from bot.games.addressing import addressed
from bot.games.model import Snapshot
from bot.games.refusals import Refusal
from bot.games.store import Store
from bot.games.views import summary_of
from bot.locales import N_, _, day_name, speaking


def _label(day: date) -> str:
    return f"#{challenge_number(day)} · {day_name(day, 'yMMMEd')}"


@dataclass(frozen=True, slots=True)
class DailyCommands:
    client: discord.Client
    store: Store
    posts: MemberPosts
    challenges: Challenges
    study: Study
    boards: Boards
    dispatch: Dispatch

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
            raise modes.NotYetOpen(today)
        challenge = await self.challenges.on_day(game or usual, day, request.user_id)
        await self.dispatch(request, actions.PlayChallenge(challenge.id))

    @completes("daily", "date")
    async def recent_dates(self, interaction: discord.Interaction, typed: str) -> Choices:
        today = (await self.store.read(open_in, interaction.guild_id))[1]
        recent, wanted = (today - DAY * back for back in range(1, 366)), typed.strip().casefold()
        days = [day for day in recent if wanted in f"{_label(day).casefold()} {day}"]
        with suppress(Refusal):  # it may be only half typed
            days.insert(0, read_date(typed, today))
        return {_label(day): str(day) for day in days if FIRST_DAY <= day <= today}

    @handles
    async def play(self, request: Request, tap: actions.PlayChallenge) -> None:
        challenge = await self.store.database.read(queries.challenge, tap.challenge_id)
        dealt = await self.store.write(
            modes.open_challenge, challenge, request.member, given_up(request.action)
        )
        await self.boards.show_dealt(request, dealt)

    @handles
    async def solution(self, request: Request, tap: actions.ShowSolution) -> None:
        challenge = await self.store.database.read(queries.challenge, tap.challenge_id)
        today = (await self.store.read(open_in, request.guild_id))[1]
        if challenge.day > today:
            raise modes.NotYetOpen(today)
        await self.store.write(modes.waive_ranking_or_refuse, challenge, request.user_id)
        title, win = modes.title_of(challenge), modes.solution_of(challenge)
        await self.study.gate.to_solution(request, win.setup, tap)
        step_to = partial(actions.ShowSolution, challenge.id)
        await self.study.animations.send_win(
            request, title, win, challenge.par_proved, step_to, tap.step
        )

    @asks
    async def warn_of_spoiler(
        self, request: Request, spoiler: modes.Spoiler, asked: Action
    ) -> None:
        give_up = actions.GiveUpRanking(spoiler.challenge.id, asked)
        await request.send(Panel(str(spoiler)).confirm(_("Give up my ranking"), give_up))

    @handles
    async def give_up(self, request: Request, tap: actions.GiveUpRanking) -> None:
        title = modes.title_of(await self.store.database.read(queries.challenge, tap.challenge_id))
        if await self.store.write(modes.give_up_ranking, tap.challenge_id, request.user_id):
            done = _("You have given up your ranking for {title}.", title=title)
        else:
            done = _("Your attempt at {title} had already ended, and stays as it was.", title=title)
        await request.update(Panel(small(done)))
        await self.dispatch(request, tap.then)

    @handles
    async def share_result(self, request: Request, tap: actions.ShareResult) -> None:
        saved, guild_id = await self.store.read(addressed, request.turn(tap)), request.guild_id or 0
        post = await self.store.read(sharing.gathering_post, saved, guild_id)
        review = await self.study.reviews.of(saved.game, request.user_id)
        squares = panels.squares_of(saved.game, review)
        with speaking(request.shared_language):
            game = summary_of(saved)

        def draft(view: Snapshot) -> Draft:
            streak = sharing.streak_to_share(view, saved, guild_id)
            with speaking(request.shared_language):
                text = panels.result_text(game, request.member.name, squares, streak)
            return Draft(sharing.POST_KIND, saved.id, text)

        thread_id = None
        if post:
            posted = await self.store.database.read(queries.challenge, post.challenge_id)
            with speaking(request.shared_language):
                name = modes.title_of(posted)
            thread_id = await sharing.thread_under(self.client, post, name)
        await self.posts.post(request, draft, thread_id)

    @handles
    async def play_it_too(self, request: InteractionRequest, tap: actions.PlayItToo) -> None:
        which = {"subject_id": tap.game_id, "channel_id": request.channel_id}
        if await self.posts.note_tap(request, kind=sharing.POST_KIND, **which):
            await self.dispatch(request, TryDeal(tap.game_id))
