"""Each game's first puzzle, so that nobody waits for a stock. A test makes each one afresh."""

from typing import NamedTuple

from bot.engine.game import Setup
from bot.engine.variants import Variant
from bot.features.puzzle.making import Made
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
        700_015,
        "QD^ 8CA KCB KSC TSD 9D1 2HE 4SF 3CB 5H3 9HG 4H3 TD5 2H1 3H3 9CE JS^ TS1 9S1 2S7 3DD"
        " 9C2 8C2 7C2 7DA KH6 7SE AH3 KS6 6SC 7D4 8D5 TC4 6C4",
        "4CA 6H2 4DF",
        Theme.MOVE_A_RUN,
        8.37,
    ),
    "freecell": _Starter(
        700_026,
        "6DA 9DB 3D^ KDC KSD 4D^ 5D^ 6D^ 7D^ TD4 7H1 9S4 JD8 QS6 3HA 3S^ 4S^ 9C8 3H^ JH2 5H1"
        " KS3 3CA 4H^ 5H^ 6H^ TH7 9C7 JC5 5C8 8D^ 9D^ 9SB TD^ JD^ TH5 7SD JS4 6CD 7H^ 9S^ TC2"
        " QH3 KH4",
        "KCB QD^ KD^ 4CC QC1",
        Theme.EMPTY_A_COLUMN,
        10.6,
    ),
    "bakers": _Starter(
        700_047,
        "QDA 5DB 6S6 5C5 JCC QD3 4DA JC7 QC8 8H7 6HC 9DD JD3 5D1 8SB 4D1 5S6 3D1 9H4 TSA 9D7"
        " TD3 8S7 7S7 7CB 9C1 3C6 JSD 8D3 JS2 TS2 JCA QCC",
        "KCD KSB 9S2",
        Theme.FILL_THE_CELLS,
        8.39,
    ),
    "eight-off": _Starter(
        700_053,
        "AC^ 2HC 5H1 JSC KDE 9DF 7DG JH6 KHH JS3 TCC 8C7 7C7 JSA QSD 5CB QDH QC1 TD4 8DB 9D4"
        " 8D4 7D4 QCB KCF 6D4 TC6 9C6 TSC KS1 QS1 JS1 TS1 6DA 7DB",
        "KD2 QD2 JD2",
        Theme.FREE_A_CELL,
        8.57,
    ),
    "seahaven": _Starter(
        700_026,
        "6DC 3D5 KSD 3HB 9DC 6H10 9D5 JCC 9C9 QH6 KS4 TD7 JSD JH6 6C1 TH6 KD5 9SA 6S2 3H3 KCB"
        " 5S2 JC8 KSC KC4 QC4 9S2 5H10",
        "KS3 KH8 QD5",
        Theme.FREE_A_CELL,
        8.38,
    ),
}


def starter(variant: Variant) -> Made:
    deal, opening, codes, theme, difficulty = _STARTERS[variant.id]
    setup, line = Setup(variant, deal, None, from_codes(opening)), from_codes(codes)
    return Made(setup, Puzzle(setup.start(), QUICKEST, line, theme, difficulty), line)
