"""What is particular to PostgreSQL. Nothing outlives a transaction, as PgBouncer requires."""

import math
import re
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import Any, NamedTuple, cast

import psycopg
import sqlalchemy as sa

from bot.storage import timed_call
from bot.storage.errors import InUse, UnusableDatabase

# Hosts put these in their URLs for Prisma and other clients.
_NOT_FOR_US = {
    *("pgbouncer", "connection_limit", "pool", "pool_timeout", "socket_timeout", "schema"),
    *("statement_cache_size", "supa", "workaround", "uselibpqcompat"),
    *("prepared_statement_cache_size", "prepareThreshold"),
}
_SSL_MODES = {"true": "require", "1": "require", "no-verify": "require", "false": "", "0": ""}
_FORBIDDEN = re.compile(
    r"(permission denied|role .* not permitted to log in|(no )?pg_hba\.conf (entry|rejects)).*"
)
_BAD_OPTION = re.compile(
    r"(unrecognized configuration parameter|invalid (\w+ )?value|server does not support SSL).*"
)
_AGE_OF_CONNECTION = """
    SELECT extract(epoch FROM now() - backend_start) FROM pg_stat_activity
    WHERE pid = pg_backend_pid()
"""
_OTHER_PENGUINS = """
    SELECT count(*) FROM pg_stat_activity
    WHERE datname = current_database() AND pid <> pg_backend_pid()
        AND application_name IN ('penguin', current_setting('application_name'))
"""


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
        "connect_timeout": math.ceil(timed_call.TIMEOUT),
        "client_encoding": "utf8",
        "fallback_application_name": "penguin",
    }


class Postgres:
    readers, writers = 4, 6

    def __init__(self, url: sa.URL, **options: Any) -> None:
        self._parameters = _parameters(url)
        self._connecting_at = 0.0
        self.engine = sa.create_engine(
            "postgresql+psycopg://", creator=self._connect, use_native_hstore=False, **options
        )

    def _connect(self) -> psycopg.Connection:
        self._connecting_at = time.monotonic()
        try:
            driver = psycopg.connect(**self._parameters, prepare_threshold=None)
        except psycopg.OperationalError as error:
            if reason := self._lasting_reason(str(error)):
                raise UnusableDatabase(reason) from error
            raise
        if (encoding := driver.info.parameter_status("server_encoding")) != "UTF8":
            driver.close()
            raise UnusableDatabase(
                f"The database's encoding is {encoding}, which cannot hold every name: use one"
                " created with ENCODING 'UTF8' TEMPLATE template0."
            )
        if watcher := timed_call.current.get(None):
            watcher.watch(driver.fileno())  # SQLAlchemy has questions of its own to ask first
        return driver

    def _lasting_reason(self, refusal: str) -> str | None:
        """A refused connection has no code to go by."""
        if re.search(r'authentication failed|no password supplied|role ".*" does not', refusal):
            return "The database refused the user or the password in its URL."
        if missing := re.search(r'database "(.*)" does not exist', refusal):
            return f"The server has no database named {missing[1]}: create it, or correct the URL."
        if "unsupported startup parameter" in refusal:
            names = ", ".join(re.findall(r"([\w.]+)=", self._parameters.get("options", "")))
            return f"The database's pooler takes no {names or 'options'}: remove that from the URL."
        if found := _FORBIDDEN.search(refusal):
            return f"The server does not let the database's user in: {found[0]}."
        if found := _BAD_OPTION.search(refusal):
            return f"An option in the database's URL is wrong: {found[0]}."
        return None

    def set_to_read(self, db: sa.Connection) -> None:
        db.execution_options(isolation_level="AUTOCOMMIT")  # one round trip, not three

    @contextmanager
    def using(self, db: sa.Connection, *, writing: bool) -> Iterator[None]:
        driver = cast(psycopg.Connection, db.connection.dbapi_connection)
        timed_call.current.get().watch(driver.fileno())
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

    @contextmanager
    def alone(self, db: sa.Connection) -> Iterator[None]:
        db.execution_options(isolation_level="REPEATABLE READ")
        age = db.exec_driver_sql(_AGE_OF_CONNECTION).scalar() or 0
        if age > time.monotonic() - self._connecting_at:  # it is lent, and may be the bot's
            raise UnusableDatabase(
                "A pooler hides whether the bot is running: set DATABASE_URL to the database's"
                " direct address for this command."
            )
        _check_alone(db)
        yield
        _check_alone(db)  # nothing keeps a bot from starting meanwhile


def _check_alone(db: sa.Connection) -> None:
    for _ in range(10):  # a connection that has just closed is listed for a moment longer
        db.exec_driver_sql("SELECT pg_stat_clear_snapshot()")
        if not db.exec_driver_sql(_OTHER_PENGUINS).scalar():
            return
        time.sleep(0.1)
    raise InUse("A pooler can keep a stopped bot's connections for some minutes.")
