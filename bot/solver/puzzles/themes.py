"""A puzzle's theme: something that no solution avoids, so it is true however it was solved."""

from collections.abc import Iterator
from functools import cache

from bot.engine.moves import HOME, Move, Zone
from bot.engine.position import Position
from bot.engine.rules import Step, builds_on
from bot.solver.puzzles.model import Theme
from bot.solver.puzzles.solutions import Fork


def theme_of(root: Fork) -> Theme | None:
    start = root.choices[0].step.before

    @cache
    def unavoidable(fork: Fork | None) -> frozenset[Theme]:
        if fork is None:
            return frozenset()
        ways = (
            unavoidable(fork.onward.get(choice.step.move)).union(_shown(start, fork, choice.step))
            for choice in fork.working
        )
        return frozenset.intersection(*ways)

    return min(unavoidable(root), key=list(Theme).index, default=None)


def _shown(start: Position, fork: Fork, step: Step) -> Iterator[Theme]:
    """The themes that one working move shows."""
    position, (card, to) = step.before, step.move
    source, pile = position.find(card)
    traps = [choice.step.move for choice in fork.failing]
    for trap in traps:
        if trap.to == HOME:
            yield Theme.LEAVE_THE_BEAK if trap.card == position.beak else Theme.HOLD_BACK
    movable_whole = any(card in position.find(trap.card)[1][1:] for trap in traps)
    splits = to.zone is Zone.COLUMN or (to.zone is Zone.CELL and movable_whole)
    if splits and _lies_on_parent(position, step.move):
        yield Theme.SPLIT_A_RUN
    if len(pile) > 1:
        yield Theme.MOVE_A_RUN
    if to.zone is Zone.CELL:
        if len(position.free_cells) == 1:
            yield Theme.FILL_THE_CELLS
        for trap in traps:
            if trap.to.zone is Zone.COLUMN and position.columns[trap.to.slot]:
                yield Theme.REFUSE_A_BUILD if trap.card == card else Theme.DIG_FIRST
    elif to.zone is Zone.COLUMN:
        if source.zone is Zone.CELL:
            yield Theme.FREE_A_CELL if card in start.cells else Theme.THERE_AND_BACK
        if not (target := position.columns[to.slot]):
            yield Theme.USE_THE_SPACE if start.empty_columns else Theme.EMPTY_A_COLUMN
        elif card.rank > target[-1].rank:
            yield Theme.USE_THE_WRAP


def _lies_on_parent(position: Position, move: Move) -> bool:
    source, pile = position.find(move.card)
    if source.zone is Zone.CELL or not (beneath := position.columns[source.slot][: -len(pile)]):
        return False
    return builds_on(position.variant, move.card, beneath[-1])
