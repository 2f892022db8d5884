"""A server's members in order, a page at a time."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import sqlalchemy as sa

from bot.games.members import is_shown
from bot.storage.database import Connection


@dataclass(frozen=True, slots=True)
class Standing:
    place: int
    user_id: int
    value: int  # a score, points or a rating
    hinted: bool = False
    days: int = 1


@dataclass(frozen=True, slots=True)
class Page:
    rows: list[Standing]
    players: int
    own: Standing | None

    @property
    def user_ids(self) -> list[int]:
        return [row.user_id for row in (*self.rows, self.own) if row]


@dataclass(frozen=True, slots=True)
class Archive:
    """A ranking's tables that a server has closed, each with its number."""

    eras: Callable[[Connection, int], list[int]]
    page: Callable[[Connection, int, int, range, int | None], Page]


@dataclass(frozen=True, slots=True)
class Ranking:
    """A table of ratings that a feature adds to /leaderboard."""

    id: str  # a command's choice and part of a button's id, so it never changes
    name: str  # this and the next two are messages, translated when they are shown
    rule: str
    how_to_enter: str
    page: Callable[
        [Connection, int, range, int | None], Page
    ]  # of a server, with the asker's place
    archive: Archive | None = None


def page_of(
    db: Connection,
    guild_id: int,
    sort_key: sa.ColumnClause[int],
    scope: sa.ColumnElement[bool],
    details: Mapping[str, sa.ColumnElement[Any]],
    rows: range,
    user_id: int | None,
) -> Page:
    """Places are counted along an index, where a window function would sort every row."""
    assert sort_key.table is not None
    player = sort_key.table.c.user_id
    scope = sa.and_(scope, is_shown(player, guild_id))
    query = sa.select(sort_key, player, *details.values()).where(scope)

    def count(*conditions: sa.ColumnElement[bool]) -> int:
        return db.scalar(sa.select(sa.func.count()).where(scope, *conditions)) or 0

    def standing(place: int, row: Sequence[Any]) -> Standing:
        return Standing(place, row[1], **dict(zip(details, row[2:], strict=True)))

    # Earlier pages are skipped in the index alone, without fetching their rows.
    order = sort_key.desc(), player.desc()
    top = sa.select(sort_key, player).where(scope).order_by(*order).offset(rows.start).limit(1)
    from_top = query.where(sa.tuple_(sort_key, player) <= top.correlate(None).scalar_subquery())
    found = db.execute(from_top.order_by(*order).limit(len(rows))).all()
    places: dict[int, int] = {}
    if found and rows.start:  # a tie may have begun on an earlier page
        best, first = found[0][:2]
        places[best] = rows.start + 1 - count(sort_key == best, player > first)
    for position, row in enumerate(found, rows.start + 1):
        places.setdefault(row[0], position)
    shown = [standing(places[row[0]], row) for row in found]
    mine = db.execute(query.where(player == user_id)).first() if user_id else None
    if not mine:
        return Page(shown, count(), None)
    ahead = count(sort_key > mine[0])
    return Page(shown, ahead + count(sort_key <= mine[0]), standing(ahead + 1, mine))
