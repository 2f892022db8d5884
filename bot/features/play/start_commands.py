"""Starting a game, and coming back to one."""

from dataclasses import dataclass, replace

from discord import app_commands

from bot.chat.layout import Panel, small
from bot.chat.options import DifficultyOption, GameOption
from bot.chat.requests import Declined, InteractionRequest, Request
from bot.chat.routing import Dispatch, command, handles
from bot.engine.deals import LAST_DEAL
from bot.engine.variants import PENGUIN, VARIANTS
from bot.features.play.actions import DealNew, Reopen, TryDeal, given_up
from bot.features.play.board_panel import return_button
from bot.features.play.boards import Boards
from bot.features.play.dealer import Dealer, WantedGame
from bot.games.addressing import addressed, reopen
from bot.games.house_rules import rules_of
from bot.games.store import Store
from bot.games.views import summary_of
from bot.locales import N_, _

_MOST_CELLS = max(variant.cells for variant in VARIANTS.values())


@dataclass(frozen=True, slots=True)
class StartCommands:
    store: Store
    dealer: Dealer
    boards: Boards
    dispatch: Dispatch

    @command(
        "play",
        N_("Deal a new game"),
        deal=N_("A deal's number; without one, you get a deal that is proved winnable"),
        private=N_("Only you see the board"),
        game=N_("Penguin, or one of its cousins"),
        difficulty=N_("How hard a deal to pick"),
        cells=N_("Play with fewer cells"),
        together=N_("Open a table where anyone in this channel may move"),
    )
    async def play(
        self,
        request: InteractionRequest,
        deal: app_commands.Range[int, 1, LAST_DEAL] | None = None,
        private: bool | None = None,
        game: GameOption = PENGUIN,
        difficulty: DifficultyOption | None = None,
        cells: app_commands.Range[int, 0, _MOST_CELLS] | None = None,
        together: bool = False,
    ) -> None:
        if together and request.in_bot_dm:
            raise Declined(_("A table needs other people: open it in a channel."))
        await self.dispatch(request, DealNew(game.id, private, deal, cells, difficulty, together))

    @handles
    async def deal_new(self, request: Request, tap: DealNew) -> None:
        if (private := tap.private) is None:
            rules = await self.store.database.read(rules_of, request.guild_id)
            private = rules.private_games and not tap.together
        request.expects_public = not private
        wanted = WantedGame(
            VARIANTS[tap.variant], tap.deal, tap.cells, tap.difficulty, private, tap.together
        )
        give_up = given_up(request.action)
        dealt = await self.dealer.start(wanted, request.user_id, request.turn().channel_id, give_up)
        await self.boards.show_dealt(request, dealt)

    @handles
    async def try_deal(self, request: Request, tap: TryDeal) -> None:
        """A player's own private game is dealt again in private."""
        saved = await self.store.load(tap.game_id)
        setup, give_up = saved.game.setup, given_up(request.action)
        if dealt := await self.store.write(saved.mode.deal_again, request.member, give_up):
            await self.boards.show_dealt(request, dealt)
        else:
            private = (saved.private and saved.player_id == request.user_id) or None
            await self.dispatch(
                request, DealNew(setup.variant.id, private, setup.deal, setup.cells)
            )

    @command("board", N_("Show your board again, or switch to another of your games"))
    async def board(self, request: Request) -> None:
        turn = request.turn()
        saved = await self.store.read(addressed, turn)
        mine = await self.store.in_progress(request.user_id)
        others = [one for one in mine if not (one.private and turn.in_public)]
        chosen = others[0] if others and not saved.playing else saved
        saved = await self.store.write(reopen, replace(turn, game_id=chosen.id))
        await self.boards.show(request, saved, anew=True)
        if buttons := [return_button(summary_of(one)) for one in others if one.id != saved.id]:
            await request.send(Panel(small(_("Also in progress:"))).buttons(*buttons, in_a_row=1))

    @handles
    async def reopen(self, request: Request, tap: Reopen) -> None:
        await self.boards.show(
            request, await self.store.write(reopen, request.turn(tap)), anew=True
        )
