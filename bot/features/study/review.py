"""What each move of a game was worth. What no search has proved is only an estimate."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto
from itertools import pairwise
from time import monotonic

from cachetools import LRUCache

from bot.engine.game import Game, MoveMade, Setup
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
    number: int  # from 1, among all moves made; buttons name it, and no member sees it
    move: Move
    before: Outlook
    after: Outlook
    score: int = 0  # once it was played, which is the number that members see
    free_slip: bool = False
    better: tuple[Move, ...] = ()  # for a mistake, the win that was there instead

    @property
    def on_score(self) -> bool:
        return bool(self.move.cost) and not self.free_slip

    @property
    def is_mistake(self) -> bool:
        """A free undo cancels what a move cost, but a losing move is still worth learning from."""
        costly = self.quality is Quality.COSTLY and not self.free_slip
        return costly or self.quality is Quality.LOSING

    @property
    def extra(self) -> int:
        """Moves that this one cost, at least."""
        if self.before.needed is None or self.after.verdict is Verdict.UNWINNABLE:
            return 0
        return max(0, self.after.at_least + self.move.cost - self.before.needed)

    @property
    def estimate(self) -> int | None:
        """What an unproved move cost, going by the shortest wins known before it and after it."""
        before, after = self.before.needed, self.after.needed
        if self.quality is not Quality.UNPROVED or before is None or after is None:
            return None
        return max(0, after + self.move.cost - before)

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
    unexamined: tuple[Judgement, ...] = ()  # the scored moves of a long game that precede `moves`

    @property
    def charted(self) -> list[Judgement]:
        """The examined moves on the score, and any mistake that is not on it."""
        return [move for move in self.moves if move.on_score or move.is_mistake]

    @property
    def mistakes(self) -> list[Judgement]:
        return [move for move in self.moves if move.is_mistake]

    @property
    def fatal(self) -> Judgement | None:
        """The move that lost the game and was never taken back."""
        losing = (move for move in self.mistakes if move.quality is Quality.LOSING)
        return next((move for move in losing if move.number not in self.taken_back), None)


_UNEXAMINED = Outlook(Verdict.UNKNOWN, None, 0, None)
_Numbered = tuple[int, MoveMade]


def _stretches(history: list[_Numbered]) -> list[list[_Numbered]]:
    """The moves made, split wherever an undo came between two of them."""
    stretches: list[list[_Numbered]] = []
    for number, made in history:
        if not stretches or made.before is not stretches[-1][-1][1].after:
            stretches.append([])
        stretches[-1].append((number, made))
    return stretches


def _judged(stretch: list[_Numbered]) -> Iterator[Judgement]:
    positions = [stretch[0][1].step.before, *(made.step.after for _, made in stretch)]
    found = pairwise(search.assess(positions))
    for (number, made), (before, after) in zip(stretch, found, strict=True):
        outlooks = Outlook.of(before), Outlook.of(after)
        one = Judgement(number, made.step.move, *outlooks, made.score, made.free_slip)
        yield replace(one, better=tuple(s.move for s in before.line)) if one.is_mistake else one


def _review(game: Game) -> Review:
    deadline, history = monotonic() + _SECONDS, list(enumerate(game.history(), 1))
    judged: list[Judgement] = []
    for stretch in reversed(_stretches(history[-REVIEWED_MOVES:])):
        judged[:0] = _judged(stretch)
        if monotonic() > deadline:
            break
    unexamined = tuple(
        Judgement(number, made.step.move, _UNEXAMINED, _UNEXAMINED, made.score)
        for number, made in history[: len(history) - len(judged)]
        if made.number
    )
    taken_back = frozenset(number for number, made in history if made.undone)
    return Review(tuple(judged), taken_back, unexamined)


def _weight(review: Review) -> int:
    return len(review.moves) + len(review.unexamined) + 1


class Reviews:
    def __init__(self, searches: Searches) -> None:
        self._searches = searches
        self._done = LRUCache[tuple[Setup, str], Review](10_000, _weight)

    async def of(self, game: Game, user_id: int) -> Review:
        key = game.setup, game.log
        review = self._done.get(key)
        if not review:
            review = await self._searches.run(lambda: _review(game), user_id)
            self._done[key] = review
        return review
