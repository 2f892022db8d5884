"""What is known about one position, and the searches that add to it."""

from functools import cached_property
from time import thread_time

from bot.engine.position import Position
from bot.engine.rules import Step
from bot.solver import strategies
from bot.solver.encoding import Play, Problem, encode, replay
from bot.solver.kernel.best_first import NO_LIMIT, Goal
from bot.solver.kernel.estimates import Weights
from bot.solver.planning import Plan
from bot.solver.results import Solution, Verdict
from bot.solver.workspace import Outcome, Workspace


class Inquiry:
    def __init__(self, position: Position, workspace: Workspace) -> None:
        self.position = position
        self.at_least = 0  # no win scores less; NO_LIMIT once the position is proved lost
        self.best = NO_LIMIT  # the score of the best win known
        self.work = 0
        self._workspace = workspace
        self._seconds = 0.0
        self._plan = Plan()
        self._line: tuple[Step, ...] | None = ()
        self._plays: list[Play] = []

    @property
    def verdict(self) -> Verdict:
        if self.best < NO_LIMIT:
            return Verdict.WINNABLE
        return Verdict.UNWINNABLE if self.at_least == NO_LIMIT else Verdict.UNKNOWN

    @property
    def settled(self) -> bool:
        return self.at_least >= self.best

    def decide(self, work: int) -> None:
        """Look for any win, or proof that there is none."""
        limit = self.work + work
        for weights, most in strategies.FIRST_WIN[self.position.variant.build]:
            if self.verdict is not Verdict.UNKNOWN or self.work >= limit:
                return
            self._search(weights, Goal(NO_LIMIT, NO_LIMIT, min(most, limit - self.work)))

    def shorten(self, work: int) -> None:
        """Look for a better win than the best known, or proof that there is none."""
        limit = self.work + work
        while not self.settled and self.work < limit:
            attempt = self._plan.next_attempt(self.at_least, self.best, limit - self.work)
            if not attempt:
                return
            self._plan.record(attempt, self._search(*attempt))

    def offer(self, line: tuple[Step, ...]) -> None:
        """Take a win that was found by other means, if it is the best yet."""
        score = sum(step.move.cost for step in line)
        if score < self.best:
            self.best, self._line = score, line

    @property
    def line(self) -> tuple[Step, ...]:
        # Replaying costs more than most searches, so it waits until the line is wanted.
        if self._line is None:
            self._line = replay(self.position, self._plays)
        return self._line

    def solution(self) -> Solution:
        if self.verdict is Verdict.UNWINNABLE:
            return Solution(self.verdict, seconds=self._seconds)
        return Solution(self.verdict, self.line, self.settled, self.at_least, self._seconds)

    @cached_property
    def _problem(self) -> Problem:
        return encode(self.position)

    def _search(self, weights: Weights, goal: Goal, entries: int = 0) -> Outcome:
        started = thread_time()
        outcome = self._workspace.run(self._problem, weights, goal, entries)
        self._seconds += thread_time() - started
        self.work += outcome.work
        self.at_least = max(self.at_least, outcome.at_least)
        if outcome.win is not None:
            self.best, self._plays, self._line = outcome.score, outcome.win, None
        return outcome
