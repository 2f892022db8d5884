"""Addresses as hosts hand them out and people paste them, and PgBouncer."""

import asyncio
import os
import shutil
import socket
import subprocess
import uuid
from contextlib import aclosing

import pytest
import sqlalchemy as sa

from bot.storage import notes
from bot.storage.database import Connection, Database
from bot.storage.errors import UnusableDatabase
from bot.storage.health import check_write
from bot.storage.migrate import migrate, rehearse
from bot.storage.statements import lock_key
from bot.storage.status import check_rights, format_of
from bot.storage.transfer import copy
from tests.conftest import scratch_postgres

PGBOUNCER = shutil.which("pgbouncer") or shutil.which("pgbouncer", path="/usr/sbin")
HOSTS_OPTIONS = [
    "",
    "?sslmode=prefer&channel_binding=prefer&connect_timeout=15",
    "?pgbouncer=true&connection_limit=1&pool_timeout=0&schema=public",
    "?keepalives=1&keepalives_idle=30&application_name=me@home",
    "?supa=base-pooler.x&workaround=supabase-pooler.vercel",
    "?pool=true&statement_cache_size=0&socket_timeout=5",
    "?ssl=false&prepared_statement_cache_size=0&prepareThreshold=0",
]


async def ask(url, expression):
    async with aclosing(Database(url)) as database:
        return await database.read(Connection.scalar, sa.select(expression))


async def test_a_url_works_as_hosts_hand_it_out(postgres_url):
    rest, name = postgres_url.partition("://")[2], sa.make_url(postgres_url).database
    urls = [postgres_url + options for options in HOSTS_OPTIONS]
    urls += [f"{scheme}://{rest}" for scheme in ("postgres", "postgresql+asyncpg")]
    for url in urls:
        assert await ask(url, sa.func.current_database()) == name


async def test_a_servers_setting_is_passed_on_or_refused_by_name(postgres_url):
    setting = sa.func.current_setting("search_path")
    for options in ("search_path=a, b", "options=-c%20search_path%3Da,%5C%20b"):
        assert await ask(f"{postgres_url}?{options}", setting) == "a, b"
    for name in ("sslmod", "sslmode", "statement_timeout", "keepalives"):
        with pytest.raises(UnusableDatabase, match=f"option .* is wrong: .*{name}"):
            await ask(f"{postgres_url}?{name}=requir", setting)


@pytest.mark.parametrize(
    "option", ["sslmode=verify-full", "sslmode=no-verify", "ssl=true", "ssl=require", "ssl=1"]
)
async def test_a_demand_for_encryption_is_obeyed(postgres_url, option):
    with pytest.raises(UnusableDatabase, match="SSL was required"):  # the test server has none
        await ask(f"{postgres_url}?{option}", 1)


@pytest.mark.parametrize(
    ("password", "typed"),
    [(raw, raw) for raw in ("p@ss", "@p@ss@", "p@s/s?#:[1]", "100%", "p@s?s", "Xy@7q/Zk?9=w")]
    + [("p@ss", "p%40ss")],
)
async def test_a_password_needs_no_escaping(postgres_url, password, typed):
    url, user = sa.make_url(postgres_url), f"penguin_{uuid.uuid4().hex}"
    place = f"{url.host}:{url.port}/{url.database}"
    async with aclosing(Database(postgres_url)) as admin:
        create = f"CREATE ROLE {user} LOGIN PASSWORD '{password.replace('%', '%%')}'"
        await admin.write(lambda db: db.exec_driver_sql(create).close())
        try:
            assert await ask(f"postgres://{user}:{typed}@{place}", sa.func.current_user()) == user
            assert await ask(f"postgres://{user}:{typed}@{place}?TimeZone=UTC", 1) == 1
            with pytest.raises(UnusableDatabase, match="user or the password") as refusal:
                await ask(f"postgres://{user}:{typed}hunter2@{place}", 1)
            assert "hunter2" not in str(refusal.value)
        finally:
            await admin.write(lambda db: db.exec_driver_sql(f"DROP ROLE {user}").close())


async def test_each_right_that_a_user_lacks_is_named(postgres_url):
    user = f"penguin_{uuid.uuid4().hex}"
    url = sa.make_url(postgres_url).set(username=user, password="pw").render_as_string(False)
    async with aclosing(Database(postgres_url)) as admin, aclosing(Database(url)) as database:

        async def run(statement):
            await admin.write(lambda db: db.exec_driver_sql(statement).close())

        async def refused(check, name):
            with pytest.raises(UnusableDatabase, match=f"lacks rights.*{name}"):
                await check(database)

        await run(f"CREATE ROLE {user} LOGIN PASSWORD 'pw'")
        try:
            await run("REVOKE CREATE ON SCHEMA public FROM PUBLIC")
            await refused(rehearse, "schema public")
            await migrate(admin)
            await refused(format_of, "alembic_version")
            await run(f"GRANT SELECT ON ALL TABLES IN SCHEMA public TO {user}")
            await refused(check_rights, "attempts")
            await run(f"GRANT ALL ON ALL TABLES IN SCHEMA public TO {user}")
            await refused(check_rights, "_id_seq")
            await run(f"GRANT ALL ON ALL SEQUENCES IN SCHEMA public TO {user}")
            await check_rights(database)
        finally:
            await run(f"DROP OWNED BY {user}; DROP ROLE {user}")


@pytest.mark.parametrize(
    ("login", "reason"), [("LOGIN", "permission denied for database"), ("", "not permitted to log")]
)
async def test_a_user_who_may_not_connect_is_not_told_to_wait(postgres_url, login, reason):
    user = f"penguin_{uuid.uuid4().hex}"
    url = sa.make_url(postgres_url).set(username=user, password="pw")
    create = f"CREATE ROLE {user} {login} PASSWORD 'pw'"
    revoke = f"REVOKE CONNECT ON DATABASE {url.database} FROM PUBLIC"
    async with aclosing(Database(postgres_url)) as admin:
        await admin.write(lambda db: db.exec_driver_sql(f"{create}; {revoke}").close())
        try:
            with pytest.raises(UnusableDatabase, match=reason):
                await ask(url.render_as_string(False), 1)
        finally:
            await admin.write(lambda db: db.exec_driver_sql(f"DROP ROLE {user}").close())


async def test_a_rehearsal_leaves_nothing_and_finds_another_programs_tables(database_url):
    async with aclosing(Database(database_url)) as database:
        await rehearse(database)
        assert not await database.read(lambda db: sa.inspect(db).get_table_names())
        await database.write(lambda db: db.exec_driver_sql("CREATE TABLE games (a INT)").close())
        with pytest.raises(UnusableDatabase, match="another program"):
            await rehearse(database)


@pytest.mark.parametrize(
    ("url", "reason"),
    [
        ("penguin.db", "must look like"),
        ("sqlite://", "must look like"),
        ("sqlite://data/penguin.db", "must look like"),
        ("://", "must look like"),
        ("mysql://me:hunter2@127.0.0.1/db", "must look like"),
        ("postgres://me:hunter2", "must look like"),
        ("postgres://me:my@hunter2@127.0.0.1/db?x", "must look like"),
        ("psql 'postgres://me:hunter2@127.0.0.1/db'", "no quotes or other words"),
        ('"postgres://me:hunter2@127.0.0.1/db', "no quotes"),
        ("postgres://me:hunter2@127.0.0.1/db?schema=games", "schema games"),
    ],
)
def test_an_unusable_url_is_refused_without_quoting_it(url, reason):
    with pytest.raises(UnusableDatabase, match=reason) as refusal:
        Database(url)
    assert "hunter2" not in str(refusal.value)


@pytest.fixture
def pooled_url(postgres_url, tmp_path):
    if not PGBOUNCER:
        pytest.skip("pgbouncer is not installed")
    url = sa.make_url(postgres_url)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    (settings := tmp_path / "pgbouncer.ini").write_text(
        f"[databases]\n{url.database} = host={url.host} port={url.port}"
        f" user={url.username} password={url.password}\n"
        f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
        "auth_type = any\npool_mode = transaction\ndefault_pool_size = 2\n"
        "server_round_robin = 1\nlog_connections = 0\nlog_disconnections = 0\n"
    )
    # It refuses to run as root, and reads its settings before it changes user.
    command = [PGBOUNCER, *(["-u", "nobody"] if os.geteuid() == 0 else []), settings]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as pooler:
        try:
            assert any("process up" in line for line in pooler.stderr), "pgbouncer did not start"
            yield url.set(host="127.0.0.1", port=port).render_as_string(hide_password=False)
        finally:
            pooler.kill()


async def test_everything_works_behind_pgbouncer_in_transaction_mode(pooled_url):
    def count(db):
        lock_key(db, 1)
        notes.save(db, "count", str(int(notes.get(db, "count") or 0) + 1))

    async with aclosing(Database(f"{pooled_url}?pgbouncer=true&keepalives=1")) as database:
        await asyncio.gather(migrate(database), migrate(database))
        await asyncio.gather(*(database.write(count) for _ in range(60)))
        counts = await asyncio.gather(*(database.read(notes.get, "count") for _ in range(60)))
        assert set(counts) == {"60"}
        await check_write(database)


async def test_an_option_that_pgbouncer_refuses_is_named(pooled_url):
    with pytest.raises(UnusableDatabase, match="takes no statement_timeout"):
        await ask(f"{pooled_url}?statement_timeout=500", 1)


async def test_a_bot_behind_pgbouncer_is_not_copied(pooled_url, postgres_url, sqlite_url):
    async with aclosing(Database(pooled_url)) as bot, aclosing(Database(sqlite_url)) as target:
        await migrate(bot)
        for url, reason in ((pooled_url, "direct address"), (postgres_url, "stop the bot")):
            async with aclosing(Database(url)) as source:
                with pytest.raises(UnusableDatabase, match=reason):
                    await copy(source, target)


async def test_a_missing_database_is_named(postgres_url):
    with pytest.raises(UnusableDatabase, match=r"no database named penguin_.*_typo:"):
        await ask(f"{postgres_url}_typo", 1)


@pytest.mark.parametrize("encoding", ["LATIN1", "SQL_ASCII"])
async def test_a_database_that_is_not_utf8_is_refused_by_its_encoding(migrated_postgres, encoding):
    with scratch_postgres(f"template0 ENCODING '{encoding}' LOCALE 'C'") as url:
        async with aclosing(Database(url)) as database:
            with pytest.raises(UnusableDatabase, match=f"encoding is {encoding}"):
                await migrate(database)
