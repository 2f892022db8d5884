"""Finding a card, and how those who played it have done."""

from collections import Counter
from typing import NamedTuple

import sqlalchemy as sa

from bot.features.member_posts.rules import find
from bot.features.member_posts.tables import MemberPost, member_posts
from bot.features.score_card.tables import KIND, tries
from bot.games.members import is_shown
from bot.games.tables import games
from bot.games.values import Status
from bot.storage.database import Connection


class ToBeat(NamedTuple):
    card_id: int
    game_id: int
    score: int


class Win(NamedTuple):
    user_id: int
    score: int
    hinted: bool
    helped: bool
    try_number: int


class Tally(NamedTuple):
    wins: list[Win]  # each member's best, the best first
    players: int


def card(db: Connection, /, **where: int) -> MemberPost | None:
    return find(db, kind=KIND, **where)


def to_beat(db: Connection, game_id: int) -> ToBeat | None:
    """Of the cards that a game was dealt from or resumed by, the one with the best score."""
    query = sa.select(tries.c.card_id, games.c.id, games.c.score).join_from(tries, member_posts)
    query = query.join(games, games.c.id == member_posts.c.subject_id)
    best_first = query.where(tries.c.game_id == game_id).order_by(games.c.score, tries.c.card_id)
    row = db.execute(best_first).first()
    return ToBeat(*row) if row else None


def tally(db: Connection, of: MemberPost) -> Tally:
    """An unaided win comes before any other. Later games of the card's author are left out."""
    ended = (
        sa.select(*games.c["status", "user_id", "score", "hinted", "helped"])
        .join_from(tries, games)
        .where(tries.c.card_id == of.id, games.c.user_id != of.user_id)
        .where(games.c.status != Status.PLAYING, is_shown(games.c.user_id, of.guild_id))
        .order_by(games.c.updated_at, games.c.id)
    )
    played, wins = Counter[int](), []
    for status, user_id, score, hinted, helped in db.execute(ended):
        played[user_id] += 1
        if status is Status.WON:
            wins.append(Win(user_id, score, hinted, helped, played[user_id]))
    best: dict[int, Win] = {}
    for win in sorted(wins, key=lambda win: (win.hinted or win.helped, win.score)):
        best.setdefault(win.user_id, win)
    return Tally(list(best.values()), len(played))
