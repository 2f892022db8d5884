"""/puzzle, and the buttons that follow from it."""

from dataclasses import dataclass
from functools import partial

from bot.chat.layout import small
from bot.chat.options import GameOption
from bot.chat.requests import InteractionRequest, Request
from bot.chat.routing import command, handles
from bot.chat.server_checks import server_with_bot
from bot.engine.variants import PENGUIN, VARIANTS
from bot.features.member_posts.messages import MemberPosts
from bot.features.play.boards import Boards
from bot.features.puzzle import actions, panels, rules, sharing
from bot.features.puzzle.mistakes import Mistakes
from bot.features.puzzle.stock import Stock
from bot.features.study.gate import Gate
from bot.games.store import Store
from bot.locales import N_, _


@dataclass(frozen=True, slots=True)
class PuzzleCommands:
    store: Store
    stock: Stock
    mistakes: Mistakes
    boards: Boards
    gate: Gate
    posts: MemberPosts

    @command(
        "puzzle",
        N_("A one-minute puzzle near your rating, in private"),
        game=N_("Penguin, or one of its cousins"),
    )
    async def puzzle(self, request: Request, game: GameOption = PENGUIN) -> None:
        saved, resumed = await self.stock.open_rated(request.member, game)
        unfinished = small(_("This one is unfinished. Solve it or give it up to get another."))
        await self.boards.show(request, saved, unfinished if resumed else None)
        if not resumed:
            self.stock.refill_for(request.user_id, game)

    @handles
    async def next_puzzle(self, request: Request, tap: actions.NextPuzzle) -> None:
        await self.puzzle(request, VARIANTS[tap.variant])

    @handles
    async def try_unrated(self, request: Request, tap: actions.TryPuzzle) -> None:
        dealt = await self.store.write(rules.open_by_number, request.member, tap.puzzle_id)
        if dealt.replaced:
            await self.boards.show_dealt(request, dealt)
        else:
            await self.boards.show(request, dealt.saved)

    @handles
    async def try_shared(self, request: InteractionRequest, tap: actions.TrySharedPuzzle) -> None:
        if await self.posts.note_tap(request, id=tap.post_id):
            await self.try_unrated(request, actions.TryPuzzle(tap.puzzle_id))

    @handles
    async def solution(self, request: Request, tap: actions.ShowSolution) -> None:
        saved, mode = await self.store.read(rules.finished_try, request.turn(tap))
        if mode.puzzle.owner_id:  # it comes from a deal that they may play again
            await self.gate.to_solution(request, mode.puzzle.setup, tap)
        await request.update(panels.solution_panel(saved, mode, tap.step))

    @handles
    async def from_mistake(self, request: Request, tap: actions.PuzzleFromMistake) -> None:
        dealt = await self.mistakes.open(request.member, tap.game_id, tap.place)
        await self.boards.show_dealt(request, dealt)

    @handles
    async def share(self, request: InteractionRequest, tap: actions.SharePuzzle) -> None:
        server_with_bot(request)  # since only a member can keep its tally up to date
        await self.posts.post(request, partial(sharing.draft, request.turn(tap)))
