"""What each move of a game was worth. Nothing is claimed that a search has not proved."""

from dataclasses import dataclass
from enum import Enum, auto
from time import monotonic

from cachetools import LRUCache

from bot.engine.game import Game, Setup
from bot.engine.moves import Move
from bot.games.searches import Searches
from bot.solver import search
from bot.solver.results import Solution, Verdict

REVIEWED_MOVES = 200
_SECONDS = 4  # after which earlier stretches of a game with many undos are left out


class Quality(Enum):
    BEST = auto()
    COSTLY = auto()
    LOSING = auto()
    ALREADY_LOST = auto()
    UNPROVED = auto()


@dataclass(frozen=True, slots=True)
class Outlook:
    """What is known of a position, without the weight of a whole line."""

    verdict: Verdict
    needed: int | None
    at_least: int
    move: Move | None

    @classmethod
    def of(cls, solution: Solution) -> "Outlook":
        at_least = (solution.score or 0) if solution.shortest else solution.at_least
        move = solution.line[0].move if solution.line else None
        return cls(solution.verdict, solution.score, at_least, move)

    @property
    def proved(self) -> bool:
        return self.verdict is Verdict.UNWINNABLE or self.needed == self.at_least


@dataclass(frozen=True, slots=True)
class Judgement:
    number: int  # from 1, among all moves made, undone ones included
    move: Move
    before: Outlook
    after: Outlook

    @property
    def extra(self) -> int:
        """Moves that this one cost, at least."""
        if self.before.needed is None or self.after.verdict is Verdict.UNWINNABLE:
            return 0
        return max(0, self.after.at_least + self.move.cost - self.before.needed)

    @property
    def quality(self) -> Quality:
        before, after = self.before, self.after
        if before.verdict is Verdict.UNWINNABLE:
            return Quality.ALREADY_LOST
        if before.verdict is Verdict.WINNABLE and after.verdict is Verdict.UNWINNABLE:
            return Quality.LOSING
        if self.extra:
            return Quality.COSTLY
        if after.needed is not None and after.needed + self.move.cost == before.at_least:
            return Quality.BEST
        return Quality.UNPROVED


@dataclass(frozen=True, slots=True)
class Review:
    moves: tuple[Judgement, ...]
    taken_back: frozenset[int]  # by their numbers

    @property
    def mistakes(self) -> list[Judgement]:
        return [move for move in self.moves if move.quality in (Quality.COSTLY, Quality.LOSING)]


def before_move(game: Game, number: int) -> Game:
    """The game just before its numbered move."""
    return game.history()[number - 1].before


def _stretches(game: Game) -> list[list[Game]]:
    """The moves made, split wherever an undo came between two of them."""
    stretches: list[list[Game]] = []
    for then in (made.after for made in game.history()[-REVIEWED_MOVES:]):
        if not stretches or then.depth != stretches[-1][-1].depth + 1:
            stretches.append([])
        stretches[-1].append(then)
    return stretches


def _review(game: Game) -> Review:
    deadline = monotonic() + _SECONDS
    judged: list[Judgement] = []
    taken_back: set[int] = set()
    kept = game.depth  # how much of a stretch no later undo reached
    for stretch in reversed(_stretches(game)):
        taken_back |= {then.moves_made for then in stretch if then.depth > kept}
        kept = min(kept, stretch[0].depth - 1)
        steps = [then.last_step for then in stretch if then.last_step]
        positions = [steps[0].before, *(step.after for step in steps)]
        outlooks = [Outlook.of(solution) for solution in search.assess(positions)]
        judged[:0] = [
            Judgement(stretch[0].moves_made + index, step.move, *outlooks[index : index + 2])
            for index, step in enumerate(steps)
        ]
        if monotonic() > deadline:
            break
    return Review(tuple(judged), frozenset(taken_back))


class Reviews:
    def __init__(self, searches: Searches) -> None:
        self._searches = searches
        self._done = LRUCache[tuple[Setup, str], Review](10_000, lambda one: len(one.moves) + 1)

    async def of(self, game: Game, user_id: int) -> Review:
        key = game.setup, game.log
        review = self._done.get(key)
        if not review:
            review = await self._searches.run(lambda: _review(game), user_id)
            self._done[key] = review
        return review
