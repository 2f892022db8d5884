import asyncio
from contextlib import aclosing

import pytest
from click.testing import CliRunner

from bot.cli import main
from bot.storage.database import Database
from bot.storage.migrate import migrate
from tests.features.acting import Clock, Player, running
from tests.storage import played_in

DUMP = played_in.DUMPS[-1]


async def penguin(*arguments):
    return await asyncio.to_thread(CliRunner().invoke, main, arguments)


async def rows_at(url):
    async with aclosing(Database(url)) as database:
        await migrate(database)
        return await played_in.rows(database)


@pytest.fixture
def source(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return played_in.restore(DUMP, tmp_path / "penguin.db")


async def test_a_backup_of_a_live_database_restores(source):
    async with running(source, Clock(played_in.OPENED_AT)) as services:
        player = Player(services, played_in.USERS[0])
        before = await player.type("1 to cell")  # so far only in the write-ahead log
        assert (await penguin("backup", "saved.db")).output == "Backed up to saved.db.\n"
        everything = await played_in.rows(services.database)
        await player.type("2 to cell")
    assert await rows_at("sqlite:///saved.db") == everything
    async with running("sqlite:///saved.db", Clock()) as restored:
        assert (await Player(restored, player.id).game()).game.log == before.game.log


@pytest.mark.parametrize(
    ("target", "reason"), [("penguin.db", "never overwrites"), ("nowhere/a.db", "no folder")]
)
async def test_a_backup_harms_nothing(source, tmp_path, target, reason):
    before = (tmp_path / "penguin.db").read_bytes()
    result = await penguin("backup", target)
    assert (result.exit_code, reason in result.output) == (2, True)
    assert (tmp_path / "penguin.db").read_bytes() == before


async def test_a_missing_database_is_not_backed_up_as_an_empty_one(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert "There is no database" in (await penguin("backup", "saved.db")).output
    assert not list(tmp_path.iterdir())


async def test_an_installation_moves_whole_and_plays_on(source, postgres_url):
    assert (await penguin("copy-db", postgres_url)).exit_code == 0
    before = await rows_at(source)
    assert await rows_at(postgres_url) == before
    assert await played_in.as_users_see_it(postgres_url) == played_in.expected(DUMP)
    async with running(postgres_url, Clock()) as services:
        saved = await Player(services, 4).start(deal=1)
    assert saved.id == before["games"][-1].id + 1


async def test_a_copy_refuses_a_database_that_holds_data(source):
    assert (await penguin("copy-db", "sqlite:///new.db")).exit_code == 0
    again = await penguin("copy-db", "sqlite:///new.db")
    assert (again.exit_code, "already holds data" in again.output) == (2, True)
    assert await rows_at("sqlite:///new.db") == await rows_at(source)


async def test_a_copy_refuses_to_run_beside_the_bot(database_url, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("DATABASE_URL", database_url)
    async with running(database_url, Clock()) as services:
        player = Player(services, 4)
        await player.start(deal=1)
        result = await penguin("copy-db", "sqlite:///new.db")
        assert (result.exit_code, "stop the bot" in result.output) == (2, True)
        assert not (tmp_path / "new.db").exists()
        await player.type("3 to cell")
    assert (await penguin("copy-db", "sqlite:///new.db")).exit_code == 0
    assert await rows_at("sqlite:///new.db") == await rows_at(database_url)


async def test_a_database_that_was_never_set_up_is_not_copied(database_url, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("DATABASE_URL", database_url)
    result = await penguin("copy-db", "sqlite:///new.db")
    assert (result.exit_code, "no database yet" in result.output) == (2, True)
    assert not list(tmp_path.iterdir())


async def test_a_copy_names_a_missing_folder(source):
    result = await penguin("copy-db", "sqlite:///nowhere/new.db")
    assert (result.exit_code, "nowhere for the database" in result.output) == (2, True)
