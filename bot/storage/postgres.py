"""What is particular to PostgreSQL. Nothing outlives a transaction, as PgBouncer requires."""

import math
import re
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import Any, NamedTuple, cast

import psycopg
import sqlalchemy as sa

from bot.storage import trip
from bot.storage.errors import UnusableDatabase

# Hosts put these in their URLs for Prisma and other clients.
_NOT_FOR_US = {
    *("pgbouncer", "connection_limit", "pool", "pool_timeout", "socket_timeout", "schema"),
    *("statement_cache_size", "supa", "workaround", "uselibpqcompat"),
    *("prepared_statement_cache_size", "prepareThreshold"),
}
_SSL_MODES = {"true": "require", "1": "require", "no-verify": "require", "false": "", "0": ""}


class Receipt(NamedTuple):
    """Names a transaction whose COMMIT went unanswered."""

    transaction: str
    server_started: datetime  # after a crash or a failover, its number can be given out again

    def status(self, db: sa.Connection) -> str | None:
        question = (
            "SELECT pg_xact_status(CAST(:transaction AS xid8))"
            " WHERE pg_postmaster_start_time() = :server_started"
        )
        return cast(str | None, db.scalar(sa.text(question), self._asdict()))


def _parameters(url: sa.URL) -> dict[str, Any]:
    given = {name: values[-1] for name, values in url.normalized_query.items()}
    if (schema := given.get("schema", "public")) != "public":
        raise UnusableDatabase(
            f"The database URL asks for the schema {schema}, but Penguin uses the user's default"
            " one: remove schema= from the URL."
        )
    mode = given.pop("sslmode", given.pop("ssl", ""))
    if mode := _SSL_MODES.get(mode.lower(), mode):
        given["sslmode"] = mode
    known = {option.keyword.decode() for option in psycopg.pq.Conninfo.get_defaults()}
    # The rest are the server's settings, and it refuses by name one that it does not have.
    for name in sorted(given.keys() - known - _NOT_FOR_US):
        value = given[name].replace(" ", "\\ ")
        given["options"] = f"{given.get('options', '')} -c {name}={value}"
    return {
        **url.translate_connect_args(username="user", database="dbname"),
        **{name: given[name] for name in given.keys() & known},
        "connect_timeout": math.ceil(trip.PATIENCE),
        "client_encoding": "utf8",
    }


class Postgres:
    readers, writers = 4, 6

    def __init__(self, url: sa.URL, **options: Any) -> None:
        self._parameters = _parameters(url)
        self.engine = sa.create_engine(
            "postgresql+psycopg://", creator=self._connect, use_native_hstore=False, **options
        )

    def _connect(self) -> psycopg.Connection:
        try:
            driver = psycopg.connect(**self._parameters, prepare_threshold=None)
        except psycopg.OperationalError as error:
            if reason := self._lasting_reason(str(error)):
                raise UnusableDatabase(reason) from error
            raise
        if watcher := trip.current.get(None):
            watcher.watch(driver.fileno())  # SQLAlchemy has questions of its own to ask first
        return driver

    def _lasting_reason(self, refusal: str) -> str | None:
        """A refused connection has no code to go by."""
        if "authentication failed" in refusal:
            return "The database refused the user or the password in its URL."
        if "unsupported startup parameter" in refusal:
            names = ", ".join(re.findall(r"([\w.]+)=", self._parameters.get("options", "")))
            return f"The database's pooler takes no {names or 'options'}: remove that from the URL."
        return None

    def set_to_read(self, db: sa.Connection) -> None:
        db.execution_options(isolation_level="AUTOCOMMIT")  # one round trip, not three

    @contextmanager
    def using(self, db: sa.Connection, *, writing: bool) -> Iterator[None]:
        trip.current.get().watch(cast(psycopg.Connection, db.connection.dbapi_connection).fileno())
        if writing:
            db.begin()
        yield

    def commit(self, db: sa.Connection) -> Receipt | None:
        """Returns a receipt if the connection was lost with changes at stake."""
        transaction, server_started = db.exec_driver_sql(
            "SELECT pg_current_xact_id_if_assigned()::text, pg_postmaster_start_time()"
        ).one()
        try:
            db.commit()
        except sa.exc.DBAPIError as error:
            if not (error.connection_invalidated and transaction):
                raise
            return Receipt(transaction, server_started)
        return None
