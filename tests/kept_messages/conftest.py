import pytest

from bot.features.race.tables import Draw
from bot.games.values import Par
from tests.features.puzzle.solving import stock_up
from tests.kept_messages.cases.common import DEAL, solution
from tests.kept_messages.scene import RunningBot
from tests.standin import StandIn


@pytest.fixture
def starts_migrated():
    return True


@pytest.fixture(autouse=True)
def no_waiting(monkeypatch):
    par = Par.found_by(solution())
    for name, value in {
        "bot.games.outbox.FIRST_RETRY": 0.01,
        "bot.chat.requests.PASSING_SECONDS": 0,
        "bot.features.play.board_messages.AFTER_A_TURN": 0.01,
        "bot.features.play.board_messages.AFTER_THE_LAST_TURN": 0.01,
        "bot.features.daily.challenges._choose": lambda variant, day: (DEAL, solution()),
        "bot.features.race.rules.draw": lambda contest: Draw(DEAL, par),
        "bot.features.puzzle.stock.MOST_MADE": 0,
    }.items():
        monkeypatch.setattr(name, value)


@pytest.fixture
async def bot(sqlite_url):
    async with StandIn(validate=False) as discord:
        discord.limits.global_requests = discord.limits.channel_requests = 10_000
        discord.limits.answer_seconds = 60
        discord.limits.nonce_seconds = 0  # so that only the bot stands in the way of a repeat
        bot = RunningBot(discord, sqlite_url)
        await bot.start()
        await stock_up(bot.services)
        yield bot
        await bot.kill()
