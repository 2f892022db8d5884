"""Hints, in two steps: whether the game can be won and which card to move, then where and why."""

from bisect import bisect_left
from dataclasses import dataclass, replace

from bot.engine.game import Game
from bot.games.addressing import Turn
from bot.games.model import SavedGame
from bot.games.refusals import NoHelp, Refusal
from bot.games.searches import Searches
from bot.games.turns import Played, Turns
from bot.games.values import HintPlan, HintStep
from bot.locales import N_
from bot.solver import search
from bot.solver.results import Verdict


class HintHasACost(Refusal):
    saved: SavedGame

    def __str__(self) -> str:
        return self.saved.mode.hint_warning() or ""


class Undecided(Refusal):
    sentence = N_("I found neither a win from here nor a proof that there is none.")


class NotKnownLost(Refusal):
    sentence = N_("Ask for a hint first: it offers the way back if the game is lost.")


class NeverWinnable(Refusal):
    sentence = N_("I found no win from any position of this game, not even its first.")


def _undos_to_safety(game: Game) -> int | None:
    """By bisection: every position before a winnable one is winnable too."""
    positions = [step.before for step in game.backwards()]
    lost = bisect_left(
        positions, True, key=lambda one: search.solve(one).verdict is Verdict.WINNABLE
    )
    return lost + 1 if lost < len(positions) else None


@dataclass(frozen=True, slots=True)
class Hints:
    turns: Turns
    searches: Searches

    async def next_step(self, turn: Turn) -> SavedGame:
        """The game with its plan and how much has been given of it. A lost game has no plan."""
        async with self.turns.in_order(turn) as saved:
            if not saved.mode.allows_help:
                raise NoHelp(saved)
            if saved.mode.hint_warning() and not (saved.hinted or turn.agreed):
                raise HintHasACost(saved)
            if saved.plan.line:
                step = HintStep.MOVE if saved.plan.step >= HintStep.CARD else HintStep.CARD
                plan = replace(saved.plan, step=step)
                return await self.turns.commit(turn, saved, saved._replace(plan=plan))

        # The search runs outside the turn, so that it never holds up the player's next move.
        solution = await self.searches.shortest(saved.game.position, turn.user_id)
        if solution.verdict is Verdict.UNKNOWN:
            raise Undecided
        line = tuple(step.move for step in solution.line)
        plan = HintPlan(HintStep.CARD if line else HintStep.VERDICT, line, solution.shortest)
        return await self.turns.commit(turn, saved, saved._replace(hinted=True, plan=plan))

    async def back_to_winnable(self, turn: Turn) -> tuple[Played, int]:
        """Undo as far as the last position that can be won, and say how far that was."""
        async with self.turns.in_order(turn) as saved:
            if not saved.plan.step or saved.plan.line:
                raise NotKnownLost
        count = await self.searches.run(lambda: _undos_to_safety(saved.game), turn.user_id)
        if count is None:
            raise NeverWinnable
        turn = replace(turn, game_id=saved.id, revision=saved.revision)
        back = await self.turns.change(
            turn, lambda game: game.undo(game.undos_to(game.depth - count))
        )
        return back, saved.game.depth - back.saved.game.depth
