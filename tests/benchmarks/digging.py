"""Round trips in a par game, with and without digging: python -m tests.benchmarks.digging

A round trip is one action: a move, or a dig whose steps are the next moves of the solver's par
line. The line is never reordered, so a player might need fewer. Automatic moves are not counted.
"""

from contextlib import suppress
from statistics import mean

from bot.engine.deals import deal
from bot.engine.digging import Dig, play_dig
from bot.engine.errors import IllegalMove
from bot.engine.moves import Zone
from bot.engine.variants import PENGUIN
from bot.solver import budgets, search
from tests.engine.digs import digs

DEALS = range(1, 101)


def typed_digs(position):
    """Those of the menu, and those that end in a cell or an empty column, or only uncover."""
    found = digs(position)
    for card in (card for pile in position.columns for card in pile):
        for target in (None, *position.empty_columns[:1], *position.free_cells[-1:]):
            with suppress(IllegalMove):
                found.append(play_dig(position, Dig(card, target)))
    return found


def round_trips(line, offered):
    """The fewest actions that play exactly this line, whichever cells they use."""
    wanted = [step.move.text for step in line]
    fewest = [0] * (len(line) + 1)
    for at in reversed(range(len(line))):
        plays = ([step.move.text for step in one.steps] for one in offered(line[at].before))
        lengths = [len(play) for play in plays if play == wanted[at : at + len(play)]]
        fewest[at] = 1 + min(fewest[at + length] for length in (1, *lengths))
    return fewest[0]


def main():
    solutions = [search.shortest(deal(PENGUIN, number), budgets.DEEP) for number in DEALS]
    won = [solution for solution in solutions if solution.line]
    proved = sum(solution.shortest for solution in won)
    print(f"{len(won)} winnable deals of {len(DEALS)}, par proved for {proved}")
    print(f"Par: {mean(solution.score for solution in won):.1f}")
    ends = mean(sum(step.move.to.zone is not Zone.CELL for step in one.line) for one in won)
    print(f"Moves that do not go to a cell, each of which ends an action: {ends:.1f}")
    for name, offered in (
        ("without digging", lambda position: []),
        ("with the menu's digs", digs),
        ("with any dig that can be typed", typed_digs),
    ):
        trips = [round_trips(solution.line, offered) for solution in won]
        print(f"Round trips {name}: mean {mean(trips):.1f}, {min(trips)} to {max(trips)}")


if __name__ == "__main__":
    main()
