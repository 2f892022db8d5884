"""Freecell Solver, the fastest peer, called in this process. Debian: libfreecell-solver0."""

import ctypes
from ctypes.util import find_library
from time import thread_time

from bot.engine.cards import RANK_CODES, Card, Suit
from bot.engine.position import Position

# The best options found for each game. Penguin is played with its ranks shifted, which is a
# slightly different game: nothing can be built on the beak.
OPTIONS = {
    "penguin": "-l as --stacks-num 7 --freecells-num 7 --sequences-are-built-by suit"
    " --sequence-move unlimited --empty-stacks-filled-by kings",
    "freecell": "-l lg",
    "bakers": "-l as --game bakers_game",
    "eight-off": "-l as --game eight_off",
    "seahaven": "-l as --game seahaven",
}
LIBRARY = find_library("freecell-solver")
SOLVED, IMPOSSIBLE = 0, 1


def board_text(position: Position) -> bytes:
    def code(card: Card | None) -> str:
        return RANK_CODES[position.height(card)] + card.suit.code if card else "-"

    homes = (f"{suit.code}-{('0' + RANK_CODES)[position.home[suit]]}" for suit in Suit)
    rows = [("Foundations:", *homes), ("Freecells:", *map(code, position.cells))]
    rows += [(":", *map(code, pile)) for pile in position.columns]
    return "".join(" ".join(row) + "\n" for row in rows).encode()


class FreecellSolver:
    def __init__(self, game: str) -> None:
        self._library = ctypes.CDLL(LIBRARY)
        self._library.freecell_solver_user_alloc.restype = ctypes.c_void_p
        self._solver = ctypes.c_void_p(self._library.freecell_solver_user_alloc())
        words = OPTIONS[game].encode().split()
        arguments, no_extras = (ctypes.c_char_p * len(words))(*words), (ctypes.c_char_p * 1)()
        error, last = ctypes.c_char_p(), ctypes.c_int()
        if self._library.freecell_solver_user_cmd_line_parse_args(
            self._solver,
            len(words),
            arguments,
            0,
            no_extras,
            None,
            None,
            ctypes.byref(error),
            ctypes.byref(last),
        ):
            raise RuntimeError(f"Freecell Solver refused its options: {error.value!r}")

    def solve(self, position: Position) -> tuple[bool, float]:
        """Whether it wins, and in how many seconds. Clearing its tables afterwards is not timed."""
        text = board_text(position)
        started = thread_time()
        result = self._library.freecell_solver_user_solve_board(self._solver, text)
        seconds = thread_time() - started
        self._library.freecell_solver_user_recycle(self._solver)
        if result not in (SOLVED, IMPOSSIBLE):
            raise RuntimeError(f"Freecell Solver stopped with code {result}.")
        return result == SOLVED, seconds

    def close(self) -> None:
        self._library.freecell_solver_user_free(self._solver)
