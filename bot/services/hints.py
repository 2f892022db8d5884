"""Hints, a step at a time: whether the game can be won, then which card, then the move."""

from dataclasses import replace

from bot.engine.game import Game
from bot.services.errors import HintCostsRank, Refusal
from bot.services.games import Games, Turn
from bot.services.saved import HINT_MOVE, HINT_VERDICT, SavedGame, to_codes
from bot.services.searches import Searches
from bot.solver import search
from bot.solver.results import Verdict
from bot.storage.records import Kind


def _undos_to_safety(game: Game) -> int | None:
    """By bisection: every position before a winnable one is winnable too."""
    positions = [step.before for step in game.backwards()]
    low, high = 0, len(positions)
    while low < high:
        middle = (low + high) // 2
        if search.solve(positions[middle]).verdict is Verdict.WINNABLE:
            high = middle
        else:
            low = middle + 1
    return low + 1 if low < len(positions) else None


class Hints:
    def __init__(self, games: Games, searches: Searches) -> None:
        self._games, self._searches = games, searches

    async def next_step(self, turn: Turn, *, warned: bool = False) -> SavedGame:
        """The game with its plan and how much has been told of it. A lost game has no plan."""
        async with self._games.taking(turn) as saved:
            record = saved.record
            if record.kind is Kind.DAILY and not (record.hinted or warned):
                raise HintCostsRank(saved)
            if record.plan:
                step = min(record.hint_step + 1, HINT_MOVE)
                return await self._games.annotate(saved, hint_step=step)

        # The search runs outside the turn, so that it never holds up the player's next move.
        solution = await self._searches.shortest(saved.game.position, turn.user_id)
        if solution.verdict is Verdict.UNKNOWN:
            raise Refusal("I found neither a win from here nor a proof that there is none.")
        return await self._games.annotate(
            saved,
            hinted=True,
            hint_step=HINT_VERDICT,
            plan=to_codes(step.move for step in solution.line),
            plan_proved=solution.shortest,
        )

    async def back_to_winnable(self, turn: Turn) -> tuple[SavedGame, int]:
        """Undo as far as the last position that can be won, and say how far that was."""
        async with self._games.taking(turn) as saved:
            if not saved.record.hint_step or saved.record.plan:
                raise Refusal("Ask for a hint first: it offers the way back if the game is lost.")
        count = await self._searches.run(lambda: _undos_to_safety(saved.game), turn.user_id)
        if count is None:
            raise Refusal("I found no win from any position of this game, not even its first.")
        turn = replace(turn, game_id=saved.record.id, revision=saved.record.revision)
        return await self._games.change(turn, lambda game: game.undo(count)), count
