"""Which puzzles may be posted, and how a server has fared with one."""

import sqlalchemy as sa

from bot.features.member_posts.rules import Draft, owe_updates
from bot.features.member_posts.tables import MemberPost, member_posts
from bot.features.puzzle.rules import finished_try
from bot.features.puzzle.tables import POST_KIND, tries
from bot.games.addressing import Turn
from bot.games.events import ErasingPlayer
from bot.games.model import Snapshot, Transaction
from bot.games.refusals import Refusal
from bot.locales import N_
from bot.solver.puzzles.model import Standing
from bot.storage.database import Connection


class NotForSharing(Refusal):
    sentence = N_("A puzzle from your own game is only for you.")


def draft(turn: Turn, view: Snapshot) -> Draft:
    puzzle = finished_try(view, turn)[1].puzzle
    if puzzle.owner_id:
        raise NotForSharing
    return Draft(POST_KIND, puzzle.id)


def tally(db: Connection, post: MemberPost) -> tuple[int, int]:
    """How many tried and solved it. Only first tries count: a later one may follow the solution."""
    solved = sa.func.count().filter(tries.c.standing == Standing.REACHED)
    firsts = tries.c.puzzle_id == post.subject_id, tries.c.is_first
    query = sa.select(sa.func.count(tries.c.standing), solved).where(*firsts)
    tried, won = db.execute(query.where(tries.c.guild_id == post.guild_id)).one()
    return tried, won


def stop_counting(tx: Transaction, event: ErasingPlayer) -> None:
    theirs = sa.select(*tries.c["puzzle_id", "guild_id"]).filter_by(user_id=event.user_id)
    owe_updates(
        tx, sa.tuple_(*member_posts.c["subject_id", "guild_id"]).in_(theirs), kind=POST_KIND
    )
