"""Which games count in a player's records."""

from bot.engine.game import Setup
from bot.engine.variants import PENGUIN, VARIANTS
from bot.features.study.practice import Practice
from bot.games.dealing import begin
from bot.games.model import NewGame
from tests.features.acting import HERE


async def test_each_deal_counts_once_and_only_real_games_count(services, adelie):
    async def record(variant=PENGUIN):
        stats = await adelie.stats(variant)
        return stats.games, stats.wins, stats.over_par

    for wasted in (2, 0):
        await services.pars.find(await adelie.start(deal=1))
        await adelie.win(wasted)
    assert await record() == (1, 1, [2])

    await adelie.start(deal=2)
    await adelie.type("1 to cell")
    await adelie.resign()
    assert await record() == (2, 1, [2])
    await services.pars.find(await adelie.start(deal=2))
    await adelie.win()
    assert await record() == (2, 2, [2, 0])

    await adelie.start(deal=3)  # never touched
    await adelie.start(deal=1126)  # unwinnable
    await adelie.type("1 to cell")
    await adelie.resign()
    await services.store.write(begin, NewGame(adelie.id, Practice(), Setup(PENGUIN, 4)))
    await adelie.win()
    await adelie.start(deal=5, together=True)
    await adelie.win()
    await adelie.start(variant=VARIANTS["eight-off"], deal=1, seen_in=HERE)
    await adelie.win()
    assert await record() == (2, 2, [2, 0])
    assert await record(VARIANTS["eight-off"]) == (1, 1, [])
