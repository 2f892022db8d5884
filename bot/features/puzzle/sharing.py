"""Where a puzzle has been posted, and how that server has fared with it."""

from dataclasses import asdict, dataclass
from datetime import timedelta

import sqlalchemy as sa

from bot.features.puzzle import queries
from bot.features.puzzle.modes import TallyChanged
from bot.features.puzzle.rules import finished_try
from bot.features.puzzle.tables import Post, StoredPuzzle, posts, tries
from bot.games.addressing import Turn
from bot.games.events import ErasingPlayer
from bot.games.model import Transaction
from bot.games.refusals import Refusal
from bot.locales import N_
from bot.solver.puzzles.model import Standing
from bot.storage.database import Connection
from bot.storage.statements import lock_key, put

_POSTING_TIME = timedelta(minutes=1)


class NotForSharing(Refusal):
    sentence = N_("A puzzle from your own game is only for you.")


class OnItsWay(Refusal):
    sentence = N_("That puzzle is on its way to this channel.")


@dataclass(frozen=True, slots=True)
class PostsOrphaned:
    posts: list[Post]


@dataclass(frozen=True, slots=True)
class PostView:
    post: Post
    puzzle: StoredPuzzle
    tried: int
    solved: int


def posts_where(db: Connection, /, **values: int) -> list[Post]:
    return [Post(*row) for row in db.execute(sa.select(posts).filter_by(**values))]


def save(db: Connection, post: Post) -> None:
    put(db, posts, **asdict(post))


def drop(db: Connection, post: Post) -> None:
    db.execute(posts.delete().filter_by(**asdict(post)))


def reserve(tx: Transaction, turn: Turn, guild_id: int) -> Post:
    """This channel's post of the puzzle. One with no message yet is the caller's to send."""
    tx.lock(turn.user_id)
    puzzle = finished_try(tx, turn)[1].puzzle
    if puzzle.owner_id:
        raise NotForSharing
    lock_key(tx.db, turn.channel_id)
    for old in posts_where(tx.db, puzzle_id=puzzle.id, channel_id=turn.channel_id):
        if old.message_id:
            return old
        if tx.now - old.posted_at < _POSTING_TIME:
            raise OnItsWay
    save(tx.db, post := Post(puzzle.id, turn.channel_id, guild_id, turn.user_id, None, tx.now))
    return post


def view_of(db: Connection, post: Post) -> PostView:
    """Only first tries count, since a later one may follow the solution."""
    solved = sa.func.count().filter(tries.c.standing == Standing.REACHED)
    tally = sa.select(sa.func.count(tries.c.standing), solved).where(
        tries.c.puzzle_id == post.puzzle_id, tries.c.guild_id == post.guild_id, tries.c.is_first
    )
    puzzle = queries.puzzle(db, post.puzzle_id)
    assert puzzle
    return PostView(post, puzzle, *db.execute(tally).one())


def note_erasure(tx: Transaction, event: ErasingPlayer) -> None:
    """The posts that name an erased member come down, and others stop counting them."""
    tx.publish(PostsOrphaned(posts_where(tx.db, user_id=event.user_id)))
    counted = sa.select(posts.c.puzzle_id, posts.c.guild_id).where(
        tries.c.user_id == event.user_id,
        tries.c.puzzle_id == posts.c.puzzle_id,
        tries.c.guild_id == posts.c.guild_id,
    )
    for row in tx.db.execute(counted.distinct()).all():
        tx.publish(TallyChanged(*row))
