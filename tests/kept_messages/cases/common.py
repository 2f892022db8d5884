"""What a case is, and what all of them use."""

from collections import defaultdict
from collections.abc import Callable
from functools import cache, partial
from typing import NamedTuple

from bot.engine.deals import deal
from bot.engine.variants import PENGUIN
from bot.solver import search
from tests.standin import Route

DEAL = 1_000_001  # of every daily and contest here
SEND = (Route.CREATE_MESSAGE,)
EDIT = Route.EDIT_MESSAGE, Route.EDIT_FOLLOWUP
REMOVE = Route.DELETE_MESSAGE, Route.DELETE_FOLLOWUP

CASES_OF = defaultdict(list)  # by module


class Case(NamedTuple):
    routes: tuple[Route, ...]  # of the request that meets the fault
    act: Callable
    is_right: Callable
    sends: int = 0  # how many messages the act posts
    message: object = None  # if the act changes others too


def case(prepare):
    CASES_OF[prepare.__module__].append(prepare)
    return prepare


@cache
def solution():
    return search.shortest(deal(PENGUIN, DEAL))


def winning_moves():
    return ", ".join(step.move.text for step in solution().line)


def slash(scene, user, name, **options):
    return partial(scene.discord.slash, user, scene.channel, name, **options)


def click(scene, user, message, label):
    return partial(scene.discord.click, user, message, label)
