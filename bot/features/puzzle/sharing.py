"""Where a puzzle has been posted, and how that server has fared with it."""

from dataclasses import asdict, dataclass

import sqlalchemy as sa

from bot.chat.places import Place, RemoveMessage
from bot.features.puzzle import queries
from bot.features.puzzle.modes import KeepPost, owe_tallies
from bot.features.puzzle.rules import finished_try
from bot.features.puzzle.tables import Post, StoredPuzzle, posts, tries
from bot.games.addressing import Turn
from bot.games.events import DetachingPlayer
from bot.games.model import Transaction
from bot.games.outbox import owe
from bot.games.refusals import Refusal
from bot.locales import N_
from bot.solver.puzzles.model import Standing
from bot.storage.database import Connection
from bot.storage.statements import insert_new


class NotForSharing(Refusal):
    sentence = N_("A puzzle from your own game is only for you.")


@dataclass(frozen=True, slots=True)
class PostView:
    post: Post
    puzzle: StoredPuzzle
    tried: int
    solved: int


def post_of(db: Connection, job: KeepPost) -> Post | None:
    row = db.execute(posts.select().filter_by(**vars(job))).first()
    return Post(*row) if row else None


def record(post: Post, tx: Transaction, message_id: int) -> bool:
    its_row = posts.update().filter_by(puzzle_id=post.puzzle_id, channel_id=post.channel_id)
    unsent = sa.func.coalesce(posts.c.message_id, message_id) == message_id
    return bool(tx.db.execute(its_row.where(unsent).values(message_id=message_id)).rowcount)


def drop(db: Connection, post: Post) -> None:
    db.execute(posts.delete().filter_by(**asdict(post)))


def share(tx: Transaction, turn: Turn, guild_id: int) -> tuple[KeepPost, bool]:
    """The job of this channel's one post of the puzzle, and whether that post is new."""
    tx.lock(turn.user_id)
    puzzle = finished_try(tx, turn)[1].puzzle
    if puzzle.owner_id:
        raise NotForSharing
    assert turn.channel_id
    owe(tx, job := KeepPost(puzzle.id, turn.channel_id))
    by = {"guild_id": guild_id, "user_id": turn.user_id, "posted_at": tx.now}
    return job, insert_new(tx.db, posts, **vars(job), **by)


def view_of(db: Connection, post: Post) -> PostView:
    """Only first tries count, since a later one may follow the solution."""
    solved = sa.func.count().filter(tries.c.standing == Standing.REACHED)
    tally = sa.select(sa.func.count(tries.c.standing), solved).where(
        tries.c.puzzle_id == post.puzzle_id, tries.c.guild_id == post.guild_id, tries.c.is_first
    )
    puzzle = queries.puzzle(db, post.puzzle_id)
    assert puzzle
    return PostView(post, puzzle, *db.execute(tally).one())


def take_down_posts(tx: Transaction, event: DetachingPlayer) -> None:
    """The posts that name an erased member come down, and others stop counting them."""
    theirs = posts.delete().filter_by(user_id=event.user_id)
    for channel_id, message_id in tx.db.execute(
        theirs.returning(posts.c.channel_id, posts.c.message_id)
    ).all():
        if message_id:
            owe(tx, RemoveMessage(Place(channel_id, message_id)))
    counted = sa.select(posts.c.puzzle_id, posts.c.guild_id).where(
        tries.c.user_id == event.user_id,
        tries.c.puzzle_id == posts.c.puzzle_id,
        tries.c.guild_id == posts.c.guild_id,
    )
    for row in tx.db.execute(counted.distinct()).all():
        owe_tallies(tx, *row)
