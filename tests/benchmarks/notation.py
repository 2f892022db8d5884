"""The cost of reading the worst texts: python -m tests.benchmarks.notation"""

import random
from contextlib import suppress
from time import process_time

from bot.engine.errors import RuleError
from bot.engine.notation import MAX_TEXT, looks_like_move, read
from tests.engine.boards import board, start
from tests.engine.solutions import FREECELL_1

LONG_RUN = board("freecell", "KC QH JC TH 9C 8H 7C 6H 5C 4H 3C" + " | -" * 7)


def texts():
    chance = random.Random(1)
    for unit in ("k ", "1", "a-", "3d,", "cell a ", "tocell", "dig 3s ", "=", "#", "é", "🃚", "ac "):
        yield f"{unit!r} to the limit", start(), (unit * MAX_TEXT)[:MAX_TEXT]
        yield f"{unit!r} 399 times", start(), unit * 399
    yield "'k ' 800 times", start(), "k " * 800
    yield "articles", start(), "to a 1 " * 260 + "to"
    yield "terse articles", start(), "a 1 " * 399
    yield "digs", start(), "dig 3s " * 260
    yield "jumbled", start(), " ".join(chance.choices("123456abcdhkq", k=800))
    yield "a real solution", start("freecell"), FREECELL_1
    yield "400 pasted moves", start(), "2a" + " a5 5a" * 199
    yield "400 with a late mistake", start(), "6b 2a" + " a5 5a" * 198 + " 77"
    yield "260 typed moves", start(), "2a" + " a-5 5-a" * 130
    yield "doubt at every pasted move", LONG_RUN, "12 21 " * 199 + "87"
    yield "doubt at every typed move", LONG_RUN, "1-2 2-1 " * 130 + "87"
    yield "a short typing slip", start(), "colum thre too celll, " * 3


def milliseconds(call, position, text):
    times = []
    for _ in range(5):
        started = process_time()
        with suppress(RuleError):
            call(position, text)
        times.append(process_time() - started)
    return min(times) * 1000


if __name__ == "__main__":
    print(f"{'ms':30}{'read':>8}{'looks_like_move':>17}")
    for name, position, text in texts():
        costs = [milliseconds(call, position, text) for call in (read, looks_like_move)]
        print(f"{name:30}{costs[0]:8.1f}{costs[1]:17.1f}")
