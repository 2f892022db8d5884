"""A game: a set-up and a log of what the player did, from which all else follows."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.engine import rules
from bot.engine.deals import deal
from bot.engine.errors import RuleError
from bot.engine.moves import Move
from bot.engine.position import Position
from bot.engine.reasons import Reason, Why
from bot.engine.rules import Step
from bot.engine.variants import Variant

MAX_MOVES = 2000
UNDO = "<"  # in a log, "<3" takes back three moves; any other entry is a move's code


@dataclass(frozen=True, slots=True)
class Setup:
    variant: Variant
    deal: int
    cells: int | None = None  # None for the variant's usual number
    opening: tuple[Move, ...] = ()  # played before a practice game begins, and not scored

    def start(self) -> Position:
        position = deal(self.variant, self.deal, self.cells)
        for move in self.opening:
            position = rules.play(position, move).after
        return position


class _Stack(NamedTuple):
    """A linked list, so that each game shares its past with the one before."""

    top: Step
    rest: "_Stack | None"


def _unstack(stack: _Stack | None) -> Iterator[Step]:
    while stack:
        yield stack.top
        stack = stack.rest


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Game:
    setup: Setup
    position: Position
    log: str = ""
    score: int = 0  # undone moves included, moves to a foundation aside
    moves_made: int = 0  # undone moves and moves to a foundation included
    depth: int = 0  # moves that can be undone
    _done: _Stack | None = None
    _undone: _Stack | None = None

    @classmethod
    def new(cls, setup: Setup) -> "Game":
        return cls(setup, setup.start())

    @classmethod
    def from_log(cls, setup: Setup, log: str) -> "Game":
        game = cls.new(setup)
        for entry in log.split():
            game = game._follow(entry)
        return game

    def _follow(self, entry: str) -> "Game":
        if entry.startswith(UNDO):
            return self.undo(int(entry.removeprefix(UNDO)))
        return self.play(Move.from_code(entry))

    @property
    def last_step(self) -> Step | None:
        return self._done.top if self._done else None

    @property
    def can_redo(self) -> bool:
        return self._undone is not None

    def backwards(self) -> Iterator[Step]:
        """The steps that led here, latest first."""
        return _unstack(self._done)

    @property
    def line(self) -> tuple[Step, ...]:
        """The steps from the start to this position."""
        return tuple(self.backwards())[::-1]

    def history(self) -> Iterator["Game"]:
        """The game as it stood after each move made, undone ones included."""
        game = Game.new(self.setup)
        for entry in self.log.split():
            game = game._follow(entry)
            if not entry.startswith(UNDO):
                yield game

    def play(self, move: Move) -> "Game":
        if self.moves_made >= MAX_MOVES:
            raise RuleError(Reason(Why.MOVE_LIMIT, limit=MAX_MOVES))
        step = rules.play(self.position, move)
        redone = self._undone if self._undone and self._undone.top.move == move else None
        return Game(
            setup=self.setup,
            position=step.after,
            log=f"{self.log} {move.code}".lstrip(),
            score=self.score + move.cost,
            moves_made=self.moves_made + 1,
            depth=self.depth + 1,
            _done=_Stack(step, self._done),
            _undone=redone.rest if redone else None,
        )

    def play_all(self, moves: Iterable[Move]) -> "Game":
        game = self
        for move in moves:
            game = game.play(move)
        return game

    def undo(self, count: int = 1) -> "Game":
        """Take back up to `count` moves, each with its automatic moves. The score stays."""
        count = min(count, self.depth)
        if count < 1:
            raise RuleError(Reason(Why.NOTHING_TO_UNDO))
        position, done, undone = self.position, self._done, self._undone
        for _ in range(count):
            assert done
            undone = _Stack(done.top, undone)
            position, done = done.top.before, done.rest
        return replace(
            self,
            position=position,
            log=f"{self.log} {UNDO}{count}",
            depth=self.depth - count,
            _done=done,
            _undone=undone,
        )

    def redo(self) -> "Game":
        """Play the last undone move again; it scores as any move does."""
        if not self._undone:
            raise RuleError(Reason(Why.NOTHING_TO_REDO))
        return self.play(self._undone.top.move)

    def restart(self) -> "Game":
        if not self.depth:
            raise RuleError(Reason(Why.ALREADY_AT_START))
        return self.undo(self.depth)
