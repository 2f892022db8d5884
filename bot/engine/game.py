"""A game: a set-up and a log of what the player did, from which all else follows.

An action is a move or a whole dig: what one undo takes back. A log has an entry for each action
and each undo, with spaces between them:

    8C5        a move, by its code
    TCA+6DB    a dig, by its moves
    <3         three actions taken back
    ~          one action taken back as a free slip
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import takewhile
from typing import NamedTuple

from bot.engine import rules
from bot.engine.deals import deal
from bot.engine.digging import Dig, play_dig
from bot.engine.errors import RuleError
from bot.engine.moves import Move
from bot.engine.notation import Reading
from bot.engine.notation.results import JOIN
from bot.engine.position import Position
from bot.engine.reasons import Reason, Why
from bot.engine.rules import Step
from bot.engine.variants import Variant

MAX_MOVES = 2000  # in a whole history: the opening and undone moves count
FREE_SLIPS = 3  # the allowance for a new game in which undo is not free
UNDO, SLIP = "<", "~"


@dataclass(frozen=True, slots=True)
class Setup:
    variant: Variant
    deal: int
    cells: int | None = None  # None for the variant's usual number
    opening: tuple[Move, ...] = ()  # played before a practice game begins, and not scored
    free_slips: int = 0  # how often undoing the action just made takes it off the score
    free_undo: bool = False  # every undo does, so the score is that of the line that stands

    def start(self) -> Position:
        position = deal(self.variant, self.deal, self.cells)
        for move in self.opening:
            position = rules.play(position, move).after
        return position


class _Stack(NamedTuple):
    """A linked list, so that each game shares its past with the one before."""

    top: Step
    joined: bool  # part of one action with the step that was played before it
    rest: "_Stack | None"


def _unstack(stack: _Stack | None) -> Iterator[_Stack]:
    while stack:
        yield stack
        stack = stack.rest


@dataclass(frozen=True, slots=True)
class MoveMade:
    """One move of a game's history, as the game now counts it."""

    before: "Game"
    after: "Game"
    step: Step
    score: int  # how much of the final score had been spent, this move included
    undone: bool
    free_slip: bool  # undone, and off the score

    @property
    def number(self) -> int | None:
        """Its number on the score; None for a move home or a free slip, which are not counted."""
        return self.score if self.step.move.cost and not self.free_slip else None


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Game:
    setup: Setup
    position: Position
    log: str = ""
    score: int = 0  # moves to a foundation, and those undone for free, aside
    moves_made: int = 0  # every move, whether it scores or not
    depth: int = 0  # moves from the start to this position
    slips_used: int = 0
    _done: _Stack | None = None
    _undone: _Stack | None = None

    @classmethod
    def new(cls, setup: Setup) -> "Game":
        if len(setup.opening) >= MAX_MOVES:
            raise RuleError(Reason(Why.MOVE_LIMIT, limit=MAX_MOVES))
        return cls(setup, setup.start())

    @classmethod
    def from_log(cls, setup: Setup, log: str) -> "Game":
        """A stored game, which loads even if it is past the limit of moves."""
        game = cls(setup, setup.start())
        for later in game._replay(log):
            game = later
        return game

    def _replay(self, log: str) -> Iterator["Game"]:
        """The game after each move and each undo."""
        game = self
        for entry in log.split():
            if entry == SLIP:
                yield (game := game._slip())
            elif entry.startswith(UNDO):
                yield (game := game._take_back(int(entry.removeprefix(UNDO))))
            else:
                for index, code in enumerate(entry.split(JOIN)):
                    yield (game := game._then(Move.from_code(code), code, joined=index > 0))

    @property
    def last_step(self) -> Step | None:
        return self._done.top if self._done else None

    @property
    def last_action(self) -> tuple[Step, ...]:
        """The steps that one undo would take back, in the order played."""
        steps = []
        for done in _unstack(self._done):
            steps.append(done.top)
            if not done.joined:
                break
        return tuple(reversed(steps))

    @property
    def next_action(self) -> tuple[Step, ...]:
        """The steps that one redo would play."""
        if not self._undone:
            return ()
        rest = takewhile(lambda undone: undone.joined, _unstack(self._undone.rest))
        return tuple(undone.top for undone in (self._undone, *rest))

    @property
    def can_redo(self) -> bool:
        return self._undone is not None

    @property
    def slips_left(self) -> int:
        return self.setup.free_slips - self.slips_used

    @property
    def undo_is_a_slip(self) -> bool:
        """None is spent on a move home, which is free."""
        just_acted = not self.log.rpartition(" ")[2].startswith((UNDO, SLIP))
        return self.slips_left > 0 and just_acted and any(s.move.cost for s in self.last_action)

    @property
    def has_undo(self) -> bool:
        return UNDO in self.log or SLIP in self.log

    @property
    def paid_for_undo(self) -> bool:
        """Whether the score counts any move that has been taken back."""
        return self.score > sum(step.move.cost for step in self.backwards())

    def backwards(self) -> Iterator[Step]:
        """The steps that led here, latest first."""
        return (done.top for done in _unstack(self._done))

    @property
    def line(self) -> tuple[Step, ...]:
        """The steps from the start to this position."""
        return tuple(self.backwards())[::-1]

    def undos_to(self, depth: int) -> int:
        """How many actions must be taken back to leave no more than this many moves."""
        later = zip(_unstack(self._done), range(self.depth, depth, -1), strict=False)
        joins = [done.joined for done, _ in later]
        return joins[:-1].count(False) + bool(joins)

    def history(self) -> list[MoveMade]:
        """Every move made, undone ones included, in order."""
        before = Game(self.setup, self.setup.start())
        made: list[tuple[Game, Game]] = []
        standing: list[int] = []  # this and `slips` hold places in `made`
        slips: set[int] = set()
        for after in before._replay(self.log):
            if after.depth > before.depth:
                standing.append(len(made))
                made.append((before, after))
            elif self.setup.free_undo or after.slips_used > before.slips_used:
                slips.update(standing[after.depth :])
            del standing[after.depth :]
            before = after
        history, score, kept = [], 0, set(standing)
        for index, (before, after) in enumerate(made):
            assert after.last_step
            step, is_slip = after.last_step, index in slips
            score += 0 if is_slip else step.move.cost
            history.append(MoveMade(before, after, step, score, index not in kept, is_slip))
        return history

    def play(self, move: Move) -> "Game":
        return self._act([move])

    def play_all(self, moves: Iterable[Move]) -> "Game":
        """Each move as an action of its own."""
        game = self
        for move in moves:
            game = game.play(move)
        return game

    def dig(self, dig: Dig) -> "Game":
        return self._act([step.move for step in play_dig(self.position, dig).steps])

    def play_reading(self, reading: Reading) -> "Game":
        """Whatever was typed. Each move or dig in it is one action."""
        return self.play_code(reading.code)

    def play_code(self, code: str) -> "Game":
        """What a button stands for: the code of a move, a dig or a reading."""
        game = self
        for action in read_code(code):
            game = game.dig(action) if isinstance(action, Dig) else game._act(action)
        return game

    def _act(self, moves: list[Move]) -> "Game":
        if len(self.setup.opening) + self.moves_made + len(moves) > MAX_MOVES:
            raise RuleError(Reason(Why.MOVE_LIMIT, limit=MAX_MOVES))
        game = self
        for index, move in enumerate(moves):
            game = game._then(move, move.code, joined=index > 0)
        return game

    def _then(self, move: Move, code: str, *, joined: bool) -> "Game":
        step, undone = rules.play(self.position, move), self._undone
        return Game(
            self.setup,
            step.after,
            f"{self.log}{JOIN if joined else ' '}{code}" if self.log else code,
            self.score + move.cost,
            self.moves_made + 1,
            self.depth + 1,
            self.slips_used,
            _Stack(step, joined, self._done),
            undone.rest if undone and undone.top.move == move else None,
        )

    def undo(self, count: int = 1) -> "Game":
        """Take back up to `count` actions. The score stays, unless that is free."""
        if count < 1 or not self.depth:
            raise RuleError(Reason(Why.NOTHING_TO_UNDO))
        return self._slip() if count == 1 and self.undo_is_a_slip else self._take_back(count)

    def _slip(self) -> "Game":
        return replace(
            self._take_back(1),
            log=f"{self.log} {SLIP}",
            score=self.score - sum(step.move.cost for step in self.last_action),
            slips_used=self.slips_used + 1,
        )

    def _take_back(self, most: int) -> "Game":
        position, depth, done, undone = self.position, self.depth, self._done, self._undone
        count = cost = 0
        while done and count < most:
            undone = _Stack(done.top, done.joined, undone)
            count += not done.joined
            cost += done.top.move.cost
            position, depth, done = done.top.before, depth - 1, done.rest
        log = f"{self.log} {UNDO}{count}"
        score = self.score - cost if self.setup.free_undo else self.score
        return replace(
            self, position=position, log=log, score=score, depth=depth, _done=done, _undone=undone
        )

    def redo(self) -> "Game":
        """Play the last undone action again; it scores as any does."""
        if not self._undone:
            raise RuleError(Reason(Why.NOTHING_TO_REDO))
        return self._act([step.move for step in self.next_action])

    def restart(self) -> "Game":
        if not self.depth:
            raise RuleError(Reason(Why.ALREADY_AT_START))
        return self._take_back(self.depth)


def read_code(code: str) -> list[Dig | list[Move]]:
    return [
        Dig.from_code(action) if Dig.is_code(action) else [*map(Move.from_code, action.split(JOIN))]
        for action in code.split()
    ]
