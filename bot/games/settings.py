"""A member's settings. Each is a line of /settings, and features add their own."""

from collections.abc import Mapping
from dataclasses import dataclass

import sqlalchemy as sa

from bot.locales import N_
from bot.storage.database import Connection
from bot.storage.statements import put
from bot.storage.tables import key, metadata, required
from render.scene import Deck

player_settings = sa.Table(
    "player_settings",
    metadata,
    key("user_id", sa.BigInteger),
    key("name", sa.Text),
    required("value", sa.Text),
)

_VALUE = sa.select(player_settings.c.value).where(
    player_settings.c.user_id == sa.bindparam("user_id"),
    player_settings.c.name == sa.bindparam("name"),
)


@dataclass(frozen=True, slots=True)
class SettingChosen:
    user_id: int


@dataclass(frozen=True, slots=True)
class Setting:
    name: str  # stored, so it never changes
    # Each value with its message; the first is the default. A message begins with the state, since
    # a phone cuts off the end of a long one.
    labels: Mapping[str, str]

    def for_member(self, user_id: sa.ColumnElement[int]) -> sa.Label[str]:
        """Its value, as a column of a query."""
        chosen = sa.select(player_settings.c.value).filter_by(user_id=user_id, name=self.name)
        return sa.func.coalesce(chosen.scalar_subquery(), next(iter(self.labels))).label(self.name)

    def of(self, db: Connection, user_id: int) -> str:
        chosen: str | None = db.scalar(_VALUE, {"user_id": user_id, "name": self.name})
        return chosen or next(iter(self.labels))

    def choose(self, db: Connection, user_id: int, value: str) -> None:
        put(db, player_settings, user_id=user_id, name=self.name, value=value)


DECK = Setting(
    "deck",
    {
        Deck.AUTOMATIC.value: N_("Automatic deck, to suit the game"),
        Deck.FOUR_COLOUR.value: N_("Four-colour deck"),
        Deck.TWO_COLOUR.value: N_("Red and black deck"),
        Deck.COLOUR_BLIND.value: N_("Colour-blind deck"),
    },
)
TEXT_BOARD = Setting("text_board", {"off": N_("Picture board"), "on": N_("Text board")})
WATCHABLE = Setting("watchable", {"on": N_("On: spectators"), "off": N_("Off: spectators")})
COACH = Setting(
    "coach",
    {
        "off": N_("Off: coach, who warns of a loss"),
        "on": N_("On: coach (casual games count as hinted)"),
    },
)
