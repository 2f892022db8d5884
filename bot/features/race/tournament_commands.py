"""/tournament, and the buttons that only a tournament has."""

from dataclasses import dataclass, replace

from discord import app_commands

from bot.chat.layout import Panel
from bot.chat.options import GameOption
from bot.chat.requests import InteractionRequest, Request
from bot.chat.routing import command, handles
from bot.engine.variants import PENGUIN
from bot.features.play.boards import Boards
from bot.features.race import actions, queries, refusals, tournaments
from bot.features.race.new_contests import confirm_posted, terms_here
from bot.features.race.tables import Contest
from bot.features.race.tournament_panels import call_off_question, overview
from bot.games.outbox import Outbox
from bot.games.store import Store
from bot.locales import N_, _

_USUAL_DEALS, _MOST_DEALS = 3, 7
_USUAL_DAYS, _MOST_DAYS = 2, 7
_DAY_MINUTES = 24 * 60


def _manages_events(request: InteractionRequest) -> bool:
    """Checked here, since Discord could show a command only to those who have both."""
    held = request.interaction.permissions
    return held.administrator or held.manage_guild or held.manage_events


@dataclass(frozen=True, slots=True)
class TournamentCommands:
    store: Store
    outbox: Outbox
    boards: Boards

    @command(
        "tournament",
        N_("Hold a tournament for the whole server, or see the one that is on"),
        game=N_("Penguin, or one of its cousins"),
        deals=N_("How many deals, of rising difficulty (default 3)"),
        days=N_("For how many days it is open (default 2)"),
        repeat=N_("Hold another every week"),
    )
    async def tournament(
        self,
        request: InteractionRequest,
        game: GameOption = PENGUIN,
        deals: app_commands.Range[int, 1, _MOST_DEALS] = _USUAL_DEALS,
        days: app_commands.Range[int, 1, _MOST_DAYS] = _USUAL_DAYS,
        repeat: bool = False,
    ) -> None:
        if request.guild_id and not _manages_events(request):
            await self._show_to_member(request, request.guild_id)
            return
        terms = replace(terms_here(request, game.id, None, days * _DAY_MINUTES), deal_count=deals)
        contest, is_new = await self.store.write(
            tournaments.organise, request.user_id, terms, repeat
        )
        if not is_new:
            lead = _("A server has one tournament at a time, and already has this one.")
            await request.send(overview(contest, lead, may_organise=True))
        else:
            advice = _("Your tournament is posted. To call it off, use /tournament again.")
            await confirm_posted(request, self.store, self.outbox, contest, advice)

    async def _show_to_member(self, request: InteractionRequest, guild_id: int) -> None:
        if not (contest := await self.store.database.read(queries.tournament_in, guild_id)):
            raise refusals.NotAnOrganiser
        await request.send(overview(contest, None, await self._may_organise(request, contest)))

    async def _may_organise(self, request: InteractionRequest, contest: Contest) -> bool:
        return _manages_events(request) or await self.store.database.read(
            tournaments.is_organiser, contest.id, request.user_id
        )

    async def _organised(self, request: InteractionRequest, tap: actions.OnContest) -> Contest:
        contest = await self.store.database.read(queries.load, tap.contest_id)
        if not await self._may_organise(request, contest):
            raise refusals.NotAnOrganiser
        return contest

    @handles
    async def play(self, request: Request, tap: actions.PlayTournament) -> None:
        saved = await self.store.write(tournaments.play, tap.contest_id, request.member)
        await self.boards.show(request, saved, anew=True)

    @handles
    async def call_off(self, request: InteractionRequest, tap: actions.CallOff) -> None:
        contest = await self._organised(request, tap)
        if tap.confirmed:
            await self.store.write(tournaments.call_off, contest.id)
            await request.update(Panel(_("This was called off.")))
        else:
            await request.update(call_off_question(contest))

    @handles
    async def stop_repeating(self, request: InteractionRequest, tap: actions.StopRepeating) -> None:
        contest = await self._organised(request, tap)
        await self.store.write(tournaments.stop_repeating, contest.guild_id)
        await request.update(Panel(_("It will not repeat.")))
