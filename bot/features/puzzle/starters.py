"""Each game's first puzzle, so that nobody waits for a stock. A test makes each one afresh."""

from typing import NamedTuple

from bot.engine.game import Setup
from bot.engine.variants import Variant
from bot.features.puzzle.generation import NewPuzzle
from bot.games.values import from_codes
from bot.solver.puzzles.model import LENGTHS, Aim, Goal, Puzzle, Theme

QUICKEST = Goal(Aim.WIN_IN, LENGTHS[0])


class _Starter(NamedTuple):
    deal: int
    opening: str
    line: str
    theme: Theme
    difficulty: float


_STARTERS = {
    "penguin": _Starter(
        703_189,
        "AH^ 2DA 3DB 3CC 3SD THE QDF KD^ 5SA 5DB TSC TCG QH1 5S5 4HA TC7 JDG 9C7 QSA 9D4 8D4"
        " 9SD 7D4 TS3",
        "QD1 JD1 TD1",
        Theme.FREE_A_CELL,
        1.22,
    ),
    "freecell": _Starter(
        704_136,
        "AS^ 2DA TSB 9HC 8CA 5SD 3D^ 6D1 TS3 7C6 4D^ 3CB QS4 9H3 KCC 5C6 5D^ 3C^ 4C^ 5S1 8C3"
        " 7H3 3HA 8DB 6S3 8D8 9S7 JD4 8H2 TD6 QHA 5S^ 5C^ 6S^ KDB 7S^ 6H2 QD1 JH8 9D^ 9H^",
        "KH2 QC3 JC1",
        Theme.MOVE_A_RUN,
        2.06,
    ),
    "bakers": _Starter(
        700_793,
        "AS^ 2CA 5CB KDA 8SC 8CD 9H3 8C5 9C4 5S7 TS6 TC2 8H3 7C2 7H3 KSB 4D1 8S5 9S6 7S6 5SC"
        " 6SD 3D1 8D5 6S6 4SD 7D5 5D8",
        "JH2 KHB 6H2",
        Theme.MOVE_A_RUN,
        3.15,
    ),
    "eight-off": _Starter(
        701_556,
        "AD^ 9DE 5HF 3H1 6HG QH5 6S4 JC8 QHA KHC 5S4 5DB JSH 7H7 QS6 JD5 6H7 5H7 JS6 JCF QCG"
        " KDH 9D4 THE 9C8 QC3 JC3 TC3 4CF 4DG 4C8 4H7 TH1 KH2 QH2 JSA QSC KSE 6CF 9H1 TD5 9DA",
        "KD2 QD2 6D5",
        Theme.FREE_A_CELL,
        1.08,
    ),
    "seahaven": _Starter(
        704_041,
        "AD^ 7SC 9CD 2H9 5H6 9SB 9C3 QDD TD7 5C9 9H5 QD8 JD8 9D8 TC7 JSA 7S3 5DC 6S3 4DD 6C1"
        " KH9 6H4 QCC JS10 9HA THD 4C1 TH8 9H8 8C7 JH2 6SA 7SC",
        "8SD KS1 QS1",
        Theme.MOVE_A_RUN,
        0.56,
    ),
}


def starter(variant: Variant) -> NewPuzzle:
    deal, opening, codes, theme, difficulty = _STARTERS[variant.id]
    setup, line = Setup(variant, deal, None, from_codes(opening)), from_codes(codes)
    return NewPuzzle(setup, Puzzle(setup.start(), QUICKEST, line, theme, difficulty), line)
