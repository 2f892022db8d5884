"""The language of each member, and of each server's shared messages."""

from contextlib import suppress
from typing import NamedTuple

import sqlalchemy as sa
from cachetools import TTLCache

from bot.games.events import ErasingPlayer
from bot.games.locks import Locks
from bot.games.model import Transaction
from bot.games.settings import Setting, SettingChosen, player_settings
from bot.games.store import Store
from bot.locales import ENGLISH, LANGUAGES, N_, language_of, own_name
from bot.storage.database import Connection
from bot.storage.errors import StorageError
from bot.storage.shards import Shards
from bot.storage.statements import put
from bot.storage.tables import key, metadata, required

_SECONDS_KEPT = 600
AUTOMATIC = "auto"
LANGUAGE_NAMES = {language: own_name(language) for language in LANGUAGES}
LANGUAGE = Setting(
    "language", {AUTOMATIC: N_("Automatic: language, as in Discord"), **LANGUAGE_NAMES}
)
# Ordinary messages carry no locale, and nor does an edit that nobody asked for.
_LAST_SEEN = Setting("client_language", LANGUAGE_NAMES)

server_languages = sa.Table(
    "server_languages",
    metadata,
    key("guild_id", sa.BigInteger),
    required("chosen", sa.Text, AUTOMATIC),
    required("last_seen", sa.Text, ENGLISH),
)

_OF_MEMBER = sa.select(*player_settings.c["name", "value"]).filter_by(user_id=sa.bindparam("id"))
_OF_SERVER = sa.select(*server_languages.c["chosen", "last_seen"]).filter_by(
    guild_id=sa.bindparam("id")
)


class _Stored(NamedTuple):
    chosen: str = AUTOMATIC
    last_seen: str = ENGLISH

    @property
    def language(self) -> str:
        return language_of(self.last_seen if self.chosen == AUTOMATIC else self.chosen)

    def seeing(self, locale: str | None) -> "_Stored":
        return _Stored(self.chosen, language_of(locale)) if locale else self


def _member(db: Connection, user_id: int) -> _Stored:
    values: dict[str, str] = dict(db.execute(_OF_MEMBER, {"id": user_id}).all())
    return _Stored(values.get(LANGUAGE.name, AUTOMATIC), values.get(_LAST_SEEN.name, ENGLISH))


def _server(db: Connection, guild_id: int | None) -> _Stored:
    return _Stored(*((guild_id and db.execute(_OF_SERVER, {"id": guild_id}).first()) or ()))


def member_language(db: Connection, user_id: int) -> str:
    return _member(db, user_id).language


def server_language(db: Connection, guild_id: int | None) -> str:
    return _server(db, guild_id).language


def chosen_for_server(db: Connection, guild_id: int) -> str:
    return _server(db, guild_id).chosen


def has_language(db: Connection, guild_id: int) -> bool:
    """Whether one was chosen, or Discord gives any but its default of English."""
    return _server(db, guild_id) != _Stored()


def choose_for_server(tx: Transaction, guild_id: int, language: str) -> None:
    put(tx.db, server_languages, guild_id=guild_id, chosen=language)
    tx.publish(_ServerChose())


class Asker(NamedTuple):
    """Who asks and where, with the locales that Discord gave, if it gave any."""

    user_id: int
    guild_id: int | None
    locale: str | None
    guild_locale: str | None


class _ServerChose:
    """Published with a server's new language."""


class Languages:
    """Every request needs them, so they are kept, unless another process could change them."""

    def __init__(self, store: Store, shards: Shards) -> None:
        self._database, self._seconds_kept = store.database, _SECONDS_KEPT if shards.are_all else 0
        self._in_order = Locks()
        self.forget()
        for change in (SettingChosen, _ServerChose, ErasingPlayer):
            store.events.after(change, self.forget)

    def forget(self, _event: object = None) -> None:
        """A read that is under way adds its answer to the old cache."""
        self._known = TTLCache[Asker, tuple[str, str]](10_000, self._seconds_kept)

    async def of(self, asker: Asker) -> tuple[str, str]:
        """The member's language, and that of what they share here. Changes are remembered."""
        async with self._in_order[asker.user_id]:  # as their moves are
            known, stored = self._known, (_Stored(), _Stored())
            if languages := known.get(asker):
                return languages
            with suppress(StorageError):  # the apology for that needs a language too
                stored = await self._database.read(_both, asker)
                if _as_seen(stored, asker) != stored:
                    await self._database.write(_remember, asker)
                    self.forget()
                known[asker] = _spoken(stored, asker)
        return _spoken(stored, asker)


def _spoken(stored: tuple[_Stored, _Stored], asker: Asker) -> tuple[str, str]:
    member, server = _as_seen(stored, asker)
    return member.language, (server if asker.guild_id else member).language


def _both(db: Connection, asker: Asker) -> tuple[_Stored, _Stored]:
    return _member(db, asker.user_id), _server(db, asker.guild_id)


def _as_seen(stored: tuple[_Stored, _Stored], asker: Asker) -> tuple[_Stored, _Stored]:
    return stored[0].seeing(asker.locale), stored[1].seeing(asker.guild_locale)


def _remember(db: Connection, asker: Asker) -> None:
    stored = _both(db, asker)
    member, server = _as_seen(stored, asker)
    if member != stored[0]:
        _LAST_SEEN.choose(db, asker.user_id, member.last_seen)
    if server != stored[1]:
        put(db, server_languages, guild_id=asker.guild_id, last_seen=server.last_seen)
