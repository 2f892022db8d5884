"""How a server keeps its channels quiet."""

from dataclasses import dataclass

import sqlalchemy as sa

from bot.storage.database import Connection
from bot.storage.statements import put
from bot.storage.tables import key, metadata, required

house_rules = sa.Table(
    "house_rules",
    metadata,
    key("guild_id", sa.BigInteger),
    required("private_games", sa.Boolean, False),
    required("results_in_thread", sa.Boolean, False),
)


@dataclass(frozen=True, slots=True)
class HouseRules:
    private_games: bool = False  # unless a member asks for a public one
    results_in_thread: bool = False


def rules_of(db: Connection, guild_id: int | None) -> HouseRules:
    query = sa.select(*house_rules.c["private_games", "results_in_thread"])
    return HouseRules(*db.execute(query.filter_by(guild_id=guild_id)).first() or ())


def set_rule(db: Connection, guild_id: int, rule: str, on: bool) -> None:
    put(db, house_rules, guild_id=guild_id, **{rule: on})
