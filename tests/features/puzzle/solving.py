"""Known puzzles, and members who try them as the chat layer lets them."""

from functools import cache

from bot.engine.options import legal_moves
from bot.engine.variants import PENGUIN
from bot.features.puzzle import queries, rules
from bot.features.puzzle.generation import PuzzleSource
from bot.features.puzzle.stock import Stock
from bot.games.background import Background
from bot.games.members import Member
from bot.solver.puzzles.judging import judge
from bot.solver.puzzles.model import Aim, Goal
from tests.features.acting import HERE

WIN_IN_4 = Goal(Aim.WIN_IN, 4)


@cache
def made(goal=WIN_IN_4, count=1, first_deal=1, most_cards=rules.NEWCOMER_CARDS):
    source = PuzzleSource(PENGUIN, goal, first_deal, most_cards)
    return [source.work(60) for _ in range(count)]


async def stock_up(services, *puzzles):
    for puzzle in puzzles or made():
        await services.database.write(queries.add, puzzle)


async def _at_once():
    """Nobody to give way to."""


def stock_of(services):
    """A stock, and the background in which it refills."""
    background = Background(services.metrics)
    return Stock(services.store, services.searches, background, _at_once), background


def member(player, guild_id=HERE):
    return Member(player.id, guild_id, "A player")


async def rated(player, guild_id=HERE, variant=PENGUIN):
    opened = await player.services.store.write(rules.open_rated, member(player, guild_id), variant)
    return opened and opened.saved


async def unrated(player, puzzle_id, guild_id=HERE):
    store = player.services.store
    return (await store.write(rules.open_by_number, member(player, guild_id), puzzle_id)).saved


async def rating(player):
    return await player.services.database.read(queries.rating_of, player.id)


def answer(saved):
    """The solution, as far as its last counted move."""
    puzzle = saved.mode.puzzle
    if puzzle.goal.aim is not Aim.WIN_IN:
        return puzzle.line[:1]
    return puzzle.line[: max(n for n, move in enumerate(puzzle.line, 1) if move.cost)]


def wrong_move(saved):
    start, played = saved.game.setup.start(), [step.move for step in saved.game.line]
    moves = legal_moves(saved.game.position)
    return next(m for m in moves if judge(start, saved.mode.puzzle.goal, [*played, m]).lost)
