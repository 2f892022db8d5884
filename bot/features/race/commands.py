"""/challenge and /race, and the buttons of their messages."""

from dataclasses import dataclass
from functools import partial

import discord
from discord import app_commands

from bot.chat.layout import Panel
from bot.chat.options import DifficultyOption, GameOption
from bot.chat.requests import Declined, InteractionRequest, Request
from bot.chat.routing import Dispatch, command, handles
from bot.engine.variants import PENGUIN
from bot.features.play.boards import Boards
from bot.features.race import actions, queries, refusals, rules
from bot.features.race.jobs import KeepCall
from bot.features.race.kinds import Kind
from bot.features.race.layouts import LAYOUTS
from bot.features.race.modes import title_of
from bot.features.race.new_contests import confirm_posted, terms_here
from bot.features.race.rules import DUEL_MINUTES, Terms
from bot.features.race.tables import LIVE, Contest, Stage
from bot.features.study.actions import ShowReview
from bot.games.outbox import Outbox
from bot.games.searches import Searches
from bot.games.store import Store
from bot.locales import N_, _

_USUAL_MINUTES, _MOST_MINUTES = 10, 60


@dataclass(frozen=True, slots=True)
class ContestCommands:
    store: Store
    outbox: Outbox
    searches: Searches
    boards: Boards
    dispatch: Dispatch

    @command(
        "challenge",
        N_("Invite a member to a duel: one deal, and the fewest moves wins"),
        player=N_("Whom to invite"),
        game=N_("Penguin, or one of its cousins"),
        difficulty=N_("How hard a deal to pick"),
    )
    async def challenge(
        self,
        request: InteractionRequest,
        player: discord.User,
        game: GameOption = PENGUIN,
        difficulty: DifficultyOption | None = None,
    ) -> None:
        terms = terms_here(request, game.id, difficulty, DUEL_MINUTES)
        if player.bot:
            raise Declined(_("Bots don't duel. Choose a member."))
        if not isinstance(player, discord.Member):
            raise Declined(_("That user is not a member of this server."))
        await self._invite(request, player.id, terms)

    async def _invite(self, request: Request, guest_id: int, terms: Terms) -> None:
        contest = await self.store.write(rules.invite, request.member, guest_id, terms)
        withdraw = _("Your invitation is posted. To withdraw it, tap its Decline button.")
        await confirm_posted(request, self.store, self.outbox, contest, withdraw)

    @command(
        "race",
        N_("Open a race for up to 25: one deal, and the fastest win takes it"),
        game=N_("Penguin, or one of its cousins"),
        difficulty=N_("How hard a deal to pick"),
        minutes=N_("On each player's clock (default 10)"),
    )
    async def race(
        self,
        request: InteractionRequest,
        game: GameOption = PENGUIN,
        difficulty: DifficultyOption | None = None,
        minutes: app_commands.Range[int, 1, _MOST_MINUTES] = _USUAL_MINUTES,
    ) -> None:
        terms = terms_here(request, game.id, difficulty, minutes)
        lobby = await self.store.write(rules.open_lobby, request.member, terms)
        await self._lobby_opened(request, lobby)

    async def _lobby_opened(self, request: Request, lobby: Contest) -> None:
        advice = _("Your race is posted. Tap its Start button once everyone has joined.")
        await confirm_posted(request, self.store, self.outbox, lobby, advice)

    @handles
    async def join(self, request: Request, tap: actions.Join) -> None:
        await self.store.write(rules.join, tap.contest_id, request.member)

    @handles
    async def leave(self, request: Request, tap: actions.Leave) -> None:
        await self.store.write(rules.leave, tap.contest_id, request.user_id)

    @handles
    async def begin(self, request: Request, tap: actions.Begin) -> None:
        contest = await self.store.read(rules.ready_to_begin, tap.contest_id, request.user_id)
        drawn = await self.searches.run(partial(rules.draw, contest), request.user_id)
        contest = await self.store.write(rules.begin, contest.id, request.member, drawn)
        await self.outbox.tried(KeepCall(contest.id))  # or it would push the board up the screen
        await self.open_board(request, actions.OpenBoard(contest.id))

    @handles
    async def open_board(self, request: Request, tap: actions.OpenBoard) -> None:
        saved = await self.store.write(rules.open_board, tap.contest_id, request.user_id)
        await self.boards.show(request, saved, anew=True)

    async def _finished(self, tap: actions.OnContest) -> Contest:
        contest = await self.store.database.read(queries.load, tap.contest_id)
        if contest.stage in LIVE:
            raise Declined(_("The result comes when the contest ends."))
        if contest.stage is not Stage.FINISHED:
            raise refusals.ContestGone
        return contest

    @handles
    async def show_result(self, request: Request, tap: actions.ShowResult) -> None:
        contest = await self._finished(tap)
        own_result = LAYOUTS[contest.kind].own_result
        await request.send(await self.store.read(own_result, contest, request.user_id))

    @handles
    async def review(self, request: Request, tap: actions.ReviewMine) -> None:
        one = await self.store.database.read(queries.entrant, tap.contest_id, request.user_id)
        if not one or not one.game_id:
            raise Declined(_("You have no game here to review. Try this deal, and review that."))
        await self.dispatch(request, ShowReview(one.game_id))

    @handles
    async def rematch(self, request: InteractionRequest, tap: actions.Rematch) -> None:
        old = await self._finished(tap)
        field = await self.store.database.read(queries.field, old.id)
        terms = terms_here(request, old.variant, old.difficulty, old.minutes)
        others = [one.user_id for one in field if one.user_id != request.user_id]
        if terms.guild_id != old.guild_id:
            raise Declined(_("Ask for a rematch in the server where the contest was played."))
        if old.kind is Kind.RACE:
            lobby, is_new = await self.store.write(rules.race_again, old.id, request.member, terms)
            if is_new:
                await self._lobby_opened(request, lobby)
            else:
                await request.send(Panel(_("You have joined {title}.", title=title_of(lobby))))
        elif len(others) == len(field):
            raise refusals.NotEntered
        elif not others[0]:
            raise Declined(_("Your opponent has deleted their data. /challenge starts a new duel."))
        else:
            await self._invite(request, others[0], terms)
