"""Searches along a played line, where what is proved of a position bounds its neighbours."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from bot.engine import rules
from bot.engine.cards import Suit
from bot.engine.moves import HOME, Move
from bot.engine.options import legal_moves
from bot.engine.position import Position
from bot.engine.rules import Step
from bot.solver.budgets import QUICK, Budget
from bot.solver.inquiry import Inquiry
from bot.solver.kernel.best_first import NO_LIMIT
from bot.solver.results import Solution, Verdict
from bot.solver.workspace import Workspace

# Every position gets a small share of a budget before any gets a large one.
_SHARES = (1 / 128, 1 / 16, 1)


class _Link(NamedTuple):
    before: Inquiry
    step: Step
    after: Inquiry


def _likely_moves(before: Position, after: Position) -> Iterator[Move]:
    """Moves home come first, as they are free."""
    for suit in Suit:
        if before.home[suit] < after.home[suit] and (card := before.foundation_needs(suit)):
            yield Move(card, HOME)
    for slot, cards in enumerate(after.columns):
        if arrived := [card for card in cards if card not in before.columns[slot]]:
            yield Move(arrived[0], after.find(arrived[0])[0])
    for card in filter(None, after.cells):
        if card not in before.cells:
            yield Move(card, after.find(card)[0])
    yield from legal_moves(before)


def _step_between(before: Position, after: Position) -> Step | None:
    moves = (move for move in _likely_moves(before, after) if not rules.objection(before, move))
    steps = (rules.play(before, move) for move in moves)
    return next((step for step in steps if step.after == after), None)


def _share(links: list[_Link]) -> None:
    for before, step, after in reversed(links):
        if after.best + step.move.cost < before.best:
            before.offer((step, *after.line))
    for before, step, after in links:
        if before.verdict is Verdict.UNWINNABLE:
            after.at_least = NO_LIMIT
            continue
        after.at_least = max(after.at_least, before.at_least - step.move.cost)
        if before.best - step.move.cost < after.best and before.line[:1] == (step,):
            after.offer(before.line[1:])


def assess(positions: Sequence[Position], budget: Budget = QUICK) -> list[Solution]:
    """As `shortest` for each position of a played line, in two budgets for the whole line."""
    workspace = Workspace(budget.megabytes)
    inquiries = [Inquiry(position, workspace) for position in positions]
    links = [
        _Link(before, step, after)
        for before, after in pairwise(inquiries)
        if (step := _step_between(before.position, after.position))
    ]
    for search in (Inquiry.decide, Inquiry.shorten):
        left = budget.work  # for all the verdicts, and again for all the scores
        for share in _SHARES:
            for inquiry in reversed(inquiries):
                if left > 0 and not inquiry.settled:
                    known, worked = (inquiry.at_least, inquiry.best), inquiry.work
                    search(inquiry, min(left, int(share * budget.work)))
                    left -= inquiry.work - worked
                    if (inquiry.at_least, inquiry.best) != known:
                        _share(links)
    return [inquiry.solution() for inquiry in inquiries]
