"""Contests of format 0002, in which each had one deal."""

from bot.features.race import queries
from bot.features.race.tables import Draw
from bot.games.values import Par
from tests.features.race.contesting import places
from tests.storage.played_in import RIVALS
from tests.storage.test_contest_messages_owed import upgraded


async def test_a_duel_keeps_its_deal_its_games_and_its_places(tmp_path):
    narrow = "UPDATE entrants SET outcome = 'WON', score = 20 WHERE game_id = 21"
    async with await upgraded(tmp_path, narrow) as services:
        read = services.database.read
        assert await read(queries.deals, 1) == [Draw(1_000_001, Par.known(25, proved=True))]
        assert (await read(queries.entry_of_game, 18)).game.won_in == 21
        assert await places(services, 1) == {RIVALS[0]: 1, RIVALS[1]: 2}
        assert await places(services, 2) == {RIVALS[1]: 1, RIVALS[0]: 2}
