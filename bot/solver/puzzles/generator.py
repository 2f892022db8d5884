"""Makes one kind of puzzle from deal after deal, a slice at a time."""

from collections.abc import Iterator
from random import Random
from time import monotonic

from bot.engine.deals import deal
from bot.engine.variants import Variant
from bot.solver.puzzles.candidates import Find, near_full_cells, near_the_end
from bot.solver.puzzles.model import (
    ALL_CARDS,
    DEALS,
    LENGTHS,
    SAVE_THE_GAME,
    Aim,
    DealtPuzzle,
    Goal,
    Unproved,
)
from bot.solver.puzzles.proofs import Prover, Task


class PuzzleGenerator:
    """Never gives "Win in N" the same theme twice running. One thread at a time may use it."""

    def __init__(
        self, variant: Variant, goal: Goal, first_deal: int, most_cards: int = ALL_CARDS
    ) -> None:
        if goal != SAVE_THE_GAME and not (goal.aim is Aim.WIN_IN and goal.moves in LENGTHS):
            raise ValueError(f"No puzzles are made for {goal}.")
        if first_deal not in DEALS:
            raise ValueError(f"Puzzles come from deals {DEALS[0]} to {DEALS[-1]:,}.")
        self.next_deal = first_deal  # a new generator can go on from here
        self.barren_deals = 0  # tried since the last puzzle
        self._variant, self._goal = variant, goal
        self._most_cards = most_cards  # in a "Win in N"
        self._steps = self._forever()

    def work(self, seconds: float) -> DealtPuzzle | None:
        """Work until a puzzle is made or the time is up, which one small search may overrun."""
        end = monotonic() + seconds
        while not (made := next(self._steps)) and monotonic() < end:
            pass
        return made

    def _forever(self) -> Iterator[DealtPuzzle | None]:
        last_theme = None
        while True:
            number = self.next_deal
            found = yield from self._search_deal(number)
            if found and self._goal.aim is Aim.WIN_IN:  # the other kind is too rare to waste
                theme = found[1].theme
                found, last_theme = (None if theme is last_theme else found), theme
            self.next_deal = number % len(DEALS) + 1
            self.barren_deals = 0 if found else self.barren_deals + 1
            yield DealtPuzzle(number, *found) if found else None

    def _search_deal(self, number: int) -> Task[Find | None]:
        start, prover = deal(self._variant, number), Prover(patient=False)
        try:
            if self._goal.moves is None:
                return (yield from near_full_cells(prover, start, Random(number)))
            return (yield from near_the_end(prover, start, self._goal.moves, self._most_cards))
        except Unproved:
            return None
