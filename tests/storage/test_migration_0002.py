"""Rows as format 0001 held them, and what format 0002 makes of them."""

from contextlib import aclosing

import pytest
import sqlalchemy as sa
from alembic import command
from alembic.config import Config

from bot.features.daily import servers
from bot.features.daily.modes import DailyPractice, RankedDaily, Spoiler
from bot.features.daily.tables import Problem
from bot.features.study.practice import Practice
from bot.storage.database import Database
from tests.features.acting import Clock, running, snowflake
from tests.storage import played_in

CHANNEL = "<#1400000000000002001>"
SENTENCES = {
    None: (None, None),
    "The daily channel has been deleted.": (Problem.CHANNEL_GONE, None),
    f"{CHANNEL} is an archived thread.": (Problem.ARCHIVED, None),
    f"I could not post in {CHANNEL} without Send Messages.": (Problem.NOT_ALLOWED, None),
    f"I could not post in {CHANNEL} without View Channel, Send Messages in Threads, Attach Files,"
    " Read Message History.": (Problem.NOT_ALLOWED, None),
    f"Discord refused the post in {CHANNEL} (code 50001).": (Problem.REFUSED, 50001),
    f"Discord refused the post in {CHANNEL} (code 0).": (Problem.REFUSED, 0),
    "I was interrupted while posting, and without Read Message History I can't tell"
    " whether the post went out, so I did not repeat it.": (Problem.INTERRUPTED, None),
}


@pytest.fixture
async def change_0001(database_url, tmp_path):
    """Fill the database with the frozen rows, unmigrated. Gives a way to run SQL on them."""
    frozen = played_in.restore(played_in.FORMATS / "0001.sql", tmp_path / "frozen.db")

    def fill(db):
        config = Config(attributes={"connection": db})
        config.set_main_option("script_location", "bot.storage:migrations")
        command.upgrade(config, "0001")
        with sa.create_engine(frozen, poolclass=sa.NullPool).connect() as source:
            (old := sa.MetaData()).reflect(source)
            for table in old.sorted_tables:
                if table.name != "alembic_version":
                    db.execute(table.insert(), source.execute(table.select()).mappings().all())

    async with aclosing(Database(database_url)) as database:
        await database.write_at_length(fill)
        yield lambda sql, **values: database.write(
            lambda db: db.execute(sa.text(sql), values).rowcount
        )


async def test_practice_on_a_challenge_keeps_its_secret(change_0001, database_url):
    await change_0001("UPDATE games SET kind = 'PRACTICE' WHERE id = 3")
    async with running(database_url, Clock(played_in.OPENED_AT)) as services:
        games = [await services.store.load(game_id) for game_id in (3, 4, 14)]
        assert [type(saved.mode) for saved in games] == [DailyPractice, RankedDaily, Practice]
        practice = games[0]
        assert practice.mode.sealed
        assert practice.title == "Penguin Daily #427 · practice"
        with pytest.raises(Spoiler):
            await services.store.write(practice.mode.waive_ranking_or_refuse, snowflake(99))


async def test_each_sentence_becomes_its_reason(change_0001, database_url):
    guild_ids = {sentence: snowflake(5000 + n) for n, sentence in enumerate(SENTENCES)}
    for sentence, guild_id in guild_ids.items():
        await change_0001(
            "INSERT INTO servers (guild_id, opens_at, zone, variant, enabled, failures, problem)"
            " VALUES (:guild_id, '09:00:00', 'UTC', 'penguin', TRUE, 1, :sentence)",
            guild_id=guild_id,
            sentence=sentence,
        )
    async with running(database_url, Clock(played_in.OPENED_AT)) as services:
        found = await services.database.read(servers.get_all, list(guild_ids.values()))
    assert [(one.problem, one.problem_code) for one in found] == list(SENTENCES.values())
    assert {one.failures for one in found} == {1}
