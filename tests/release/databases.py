"""The frozen database of format 0001, as the first release left it on either engine."""

import sqlite3
from contextlib import closing
from pathlib import Path

import sqlalchemy as sa
from alembic import command
from alembic.config import Config

ROOT = Path(__file__).parents[2]
DUMP = ROOT / "tests/storage/formats/0001.sql"
MIGRATIONS = ROOT / "bot/storage/migrations"


def restore(url):
    """Fill an empty database."""
    url = sa.make_url(url)
    on_sqlite = url.get_backend_name() == "sqlite"
    with closing(sqlite3.connect(url.database if on_sqlite else ":memory:")) as frozen:
        frozen.executescript(DUMP.read_text())
        if not on_sqlite:
            _copy_to_postgres(sa.create_engine("sqlite://", creator=lambda: frozen), url)


def _copy_to_postgres(source, url):
    target = sa.create_engine(url.set(drivername="postgresql+psycopg"), poolclass=sa.NullPool)
    with source.connect() as frozen, target.begin() as postgres:
        config = Config(attributes={"connection": postgres})
        config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
        command.upgrade(config, "0001")
        dumped, migrated = sa.MetaData(), sa.MetaData()
        dumped.reflect(frozen)
        migrated.reflect(postgres)
        assert _columns(migrated) == _columns(dumped), "migration 0001 has been changed"
        for table in migrated.sorted_tables:
            if table.name != "alembic_version":
                rows = frozen.execute(dumped.tables[table.name].select()).mappings().all()
                postgres.execute(table.insert(), rows)
        for name in ("challenges", "games"):
            sequence = sa.func.pg_get_serial_sequence(name, "id")
            last = sa.func.max(migrated.tables[name].c.id)
            postgres.execute(sa.select(sa.func.setval(sequence, last)))


def _columns(schema):
    return {name: set(table.columns.keys()) for name, table in schema.tables.items()}
