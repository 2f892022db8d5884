"""Reading a database's URL, as hosts hand it out and people paste it."""

import re
from importlib.util import find_spec
from typing import TYPE_CHECKING
from urllib.parse import quote

import sqlalchemy as sa

from bot.storage.errors import UnusableDatabase
from bot.storage.sqlite import Sqlite

if TYPE_CHECKING:  # psycopg is an extra
    from bot.storage.postgres import Postgres

_NO_FILE = None, "", ":memory:"
# A password runs to the first @ after which the rest reads as a host, a name and options.
_PASSWORD = re.compile(
    r"^(postgres[^:]*://[^:/]*:)(.*?)(?=@[^@/?]*(/[^@?]*)?(\?([A-Za-z]\w\w+=.*)?)?$)"
)


def backend_for(address: str) -> "Sqlite | Postgres":
    address = _PASSWORD.sub(lambda found: found[1] + quote(found[2], safe="%"), address)
    try:
        url = sa.make_url(address)
    except (sa.exc.ArgumentError, ValueError):
        url = sa.URL.create("")
    options = {
        "poolclass": sa.NullPool,
        "hide_parameters": True,
        "execution_options": {"preserve_rowcount": True},  # or psycopg loses an INSERT's
    }
    has_host = bool(url.host or url.username or url.port)  # as in sqlite://data/penguin.db
    if url.get_backend_name() == "sqlite" and not has_host and url.database not in _NO_FILE:
        return Sqlite(url, **options)
    if url.get_backend_name() not in ("postgres", "postgresql") or "@" in (url.host or ""):
        raise UnusableDatabase(
            "A database URL must look like sqlite:///penguin.db or"
            " postgres://user:password@host/name, with no quotes or other words around it."
        )
    if not find_spec("psycopg"):
        raise UnusableDatabase("PostgreSQL needs Penguin to be installed with its postgres extra.")
    from bot.storage.postgres import Postgres

    return Postgres(url, **options)
