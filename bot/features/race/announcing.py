"""The record by which a contest's ending is shown once: claim it, send it, note that it went."""

from datetime import datetime, timedelta
from typing import NamedTuple

from bot.features.race import queries
from bot.features.race.tables import LIVE, Contest, Stage
from bot.games.model import Transaction

LEASE = timedelta(minutes=1)
UNPLAYED_KEPT = timedelta(minutes=10)  # so long, its host can't invite the same member again


class Claim(NamedTuple):
    contest: Contest
    first_tried_at: datetime | None  # if an earlier attempt may have sent it


def claim_ending(tx: Transaction, contest_id: int) -> Claim | None:
    contest = queries.lock(tx.db, contest_id)
    if contest.stage in LIVE or not contest.wake_at or contest.wake_at > tx.now:
        return None
    if contest.announced and contest.stage is not Stage.FINISHED:
        queries.drop(tx.db, contest)
        return None
    queries.update(tx.db, contest, wake_at=tx.now + LEASE, claimed_at=contest.claimed_at or tx.now)
    return Claim(contest, contest.claimed_at)


def result_sent(tx: Transaction, contest_id: int, message_id: int | None) -> None:
    """With no message if it was refused, or has since been deleted: it is not sent again."""
    queries.update(tx.db, queries.lock(tx.db, contest_id), announced=True, result_id=message_id)


def all_shown(tx: Transaction, contest_id: int) -> None:
    contest = queries.lock(tx.db, contest_id)
    wake_at = None if contest.stage is Stage.FINISHED else tx.now + UNPLAYED_KEPT
    queries.update(tx.db, contest, announced=True, wake_at=wake_at)
