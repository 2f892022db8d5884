from contextlib import aclosing
from datetime import UTC, datetime, timedelta, timezone

import pytest
import sqlalchemy as sa

from bot.games.tables import games
from bot.games.values import Status
from bot.storage.database import Database
from bot.storage.migrate import migrate
from bot.storage.prepared import Prepared

NOON = datetime(2026, 3, 1, 12, 0, 0, 250, UTC)
GAME = {"user_id": 2**62, "kind": "casual", "variant": "penguin", "updated_at": NOON}
BY_DEAL = games.c.deal == sa.bindparam("wanted")


@pytest.fixture
async def database(database_url):
    rows = [GAME | {"deal": deal, "status": status} for deal, status in enumerate(Status)]
    async with aclosing(Database(database_url)) as database:
        await migrate(database)
        await database.write(lambda db: db.execute(games.insert(), rows))
        yield database


def typed(rows):
    return [[(type(value), value) for value in row] for row in rows]


async def test_it_reads_every_kind_of_column_as_sqlalchemy_does(database):
    won = games.select().where(
        games.c.status == Status.WON,
        games.c.kind == sa.bindparam("kind"),
        games.c.updated_at <= sa.bindparam("until"),
    )
    values = {"kind": "casual", "until": NOON.astimezone(timezone(timedelta(hours=-5)))}
    rows = await database.read(Prepared(won).rows, **values)
    assert typed(rows) == typed(await database.read(lambda db: db.execute(won, values).all()))
    assert [(row.status, row.updated_at, row.kind) for row in rows] == [("won", NOON, "casual")]


async def test_no_row_is_none(database):
    score = Prepared(sa.select(games.c.score).where(BY_DEAL))
    assert await database.read(score.number, wanted=1) == 0
    assert await database.read(score.number, wanted=9) is None
    assert await database.read(score.first, wanted=9) is None


async def test_an_update_sets_just_the_columns_that_it_is_given(database):
    update = Prepared(games.update().where(BY_DEAL))
    assert await database.write(update.change, wanted=0, score=7, status=Status.WON) == 1
    assert await database.write(update.change, wanted=0, token_at=NOON, hinted=True) == 1
    assert await database.write(update.change, wanted=9, score=8) == 0
    stored = sa.select(*games.c["score", "status", "token_at", "hinted"]).filter_by(deal=0)
    assert await database.read(lambda db: db.execute(stored).one()) == (7, "won", NOON, True)


async def test_an_update_is_rolled_back_with_its_transaction(database):
    def fail(db):
        Prepared(games.update().where(BY_DEAL)).change(db, wanted=0, score=7)
        raise LookupError

    with pytest.raises(LookupError):
        await database.write(fail)
    assert await database.read(lambda db: db.scalar(sa.select(sa.func.max(games.c.score)))) == 0
