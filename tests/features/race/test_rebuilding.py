"""Ratings are made again in batches, whatever happens between two of them."""

import pytest
import sqlalchemy as sa

from bot.features.account.data import erase
from bot.features.race import ratings, rebuilding
from bot.features.race.refusals import RatingsRebuilding
from bot.storage.shards import Shards
from tests.features.acting import HERE
from tests.features.race.contesting import beat, field_of, table
from tests.features.race.history import add_races

RACES = 12


@pytest.fixture(autouse=True)
async def _history(services, monkeypatch):
    await services.database.write(add_races, RACES)
    await services.store.write(rebuilding.rebuild, HERE, [1])
    monkeypatch.setattr(rebuilding, "BATCH", 3)


async def void_winner(services, contest_id):
    winner = (await field_of(services, contest_id))[0].user_id
    assert await services.store.write(rebuilding.set_voided, HERE, contest_id, winner, True)


async def finish(services):
    await rebuilding.finish_rebuilds(services.store, Shards(), is_closing=lambda: False)


async def outcome(services):
    return await table(services), [await field_of(services, n) for n in range(1, RACES + 1)]


async def assert_same_as_in_one_batch(services):
    in_batches = await outcome(services)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(rebuilding, "BATCH", 100)
        await services.store.write(rebuilding.rebuild, HERE, [1])
    assert await outcome(services) == in_batches


async def test_the_old_ratings_stand_until_any_process_has_finished(services, second_process):
    before = await table(services)
    await void_winner(services, 1)
    assert await table(services) == before
    with pytest.raises(RatingsRebuilding):
        await services.store.write(ratings.start_afresh, HERE)
    await finish(second_process)
    assert await table(services) != before
    await assert_same_as_in_one_batch(services)


@pytest.mark.parametrize("meanwhile", ["void", "erasure", "duel"])
async def test_what_happens_between_batches_counts(services, adelie, gentoo, meanwhile):
    write = services.store.write
    await void_winner(services, 1)
    progress = await write(rebuilding.replay_batch, rebuilding.RebuildUnfinished(HERE))
    await {
        "void": lambda: void_winner(services, 2),
        "erasure": lambda: write(erase, adelie.id),
        "duel": lambda: beat(adelie, gentoo),
    }[meanwhile]()
    while progress:
        progress = await write(rebuilding.replay_batch, progress)
    assert (adelie.id in await table(services)) == (meanwhile != "erasure")
    await assert_same_as_in_one_batch(services)


async def test_a_void_writes_no_more_than_a_batch_in_its_own_transaction(services):
    rows = []

    @sa.event.listens_for(services.database.engine, "after_cursor_execute")
    def count(_db, cursor, statement, *_rest):
        rows.append(cursor.rowcount if statement.startswith("UPDATE entrants") else 0)

    await void_winner(services, 1)
    assert 10 < sum(rows) <= 1 + 10 * rebuilding.BATCH
