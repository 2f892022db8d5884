"""Who and what the frozen database holds. tests/storage/played_in.py says how it came about."""

from datetime import UTC, datetime

from bot.engine.game import Game, Setup
from bot.engine.moves import Move
from bot.engine.variants import PENGUIN

NOW = datetime(2026, 3, 3, 12, tzinfo=UTC)  # the day of Daily #427, which is challenge 2

USERS = {
    "Adélie": 1400000000000000001,
    "Gentoo": 1400000000000000002,
    "Macaroni": 1400000000000000003,
}
HERE, THERE = 1400000000000001001, 1400000000000001002
GENERAL, LOUNGE, TOKYO = 1400000000000002001, 1400000000000002002, 1400000000000002006
PINGED_ROLE = 1400000000000000007
TODAYS_POST, ADELIES_BOARD = 1400000000000010002, 1400000000000010004


def after(game, codes):
    return game.play_all(map(Move.from_code, codes.split()))


CASUAL_START = Game.new(Setup(PENGUIN, 1, 6))
# Game 13, Adélie's, at revision 2. She has undone 3DA, which Gentoo suggests, and had one hint.
CASUAL = after(CASUAL_START, "8C5 9C3")
# Game 5, Macaroni's ranked attempt, at revision 1.
DAILY = after(Game.new(Setup(PENGUIN, 911382974)), "JCA")
DAILY_WIN = (
    "QD5 KD6 JC2 QHA KHB TC2 9S4 5HC 9DD 6CE 8CF 2C^ 9HG AD1 9C2 6S6 5SE 6DE AC6 9D4 8C2 TD1 JHD"
    " ASF THC"
)
YESTERDAYS_DAILY = Game.new(Setup(PENGUIN, 628224540))
# Game 12, Gentoo's table in the lounge, at revision 1.
TABLE = after(Game.new(Setup(PENGUIN, 2)), "8DA")
