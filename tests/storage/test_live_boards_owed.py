"""Live boards as an earlier format stored them."""

from bot.features.watch.rules import RefreshLiveBoard
from bot.games.outbox import outbox
from tests.features.acting import CHANNEL, Clock, running
from tests.storage import played_in


async def test_every_stored_live_board_is_owed_a_refresh(tmp_path):
    url = played_in.restore(played_in.FORMATS / "0002.sql", tmp_path / "old.db")
    query = outbox.select().filter_by(name=RefreshLiveBoard.name)
    async with running(url, Clock(played_in.OPENED_AT)) as services:
        rows = await services.database.read(lambda db: db.execute(query).all())
    jobs = {RefreshLiveBoard.parse(row.fields) for row in rows}
    assert jobs == {RefreshLiveBoard(game_id, CHANNEL) for game_id in (14, 26, 27)}
