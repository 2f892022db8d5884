"""Outages: measuring how long the bot was away from a contest, and giving that time back.

A race is decided by time, so it gets a heartbeat every second. A gap in those is an outage,
whatever caused it: a kill, a full disk, a lost gateway. Any other contest has only its next
check, and the bot is known to have been away for as long as that is overdue.
"""

from datetime import datetime, timedelta

from bot.features.race import queries
from bot.features.race.tables import LIVE, Contest, ContestChanged
from bot.games.events import GameAmended
from bot.games.model import Transaction
from bot.storage.shards import Shards

HEARTBEAT = timedelta(seconds=1)
_LATE_CHECK = timedelta(seconds=15)  # less than this is only a busy bot


def record_heartbeat(tx: Transaction, shards: Shards) -> list[int]:
    """Returns the races that have had an outage, which must first get their time back."""
    queries.mark_races_seen(tx.db, shards, tx.now, unless_before=tx.now - 2 * HEARTBEAT)
    return queries.races_in_play(tx.db, shards, seen_before=tx.now)


def record_start(tx: Transaction, shards: Shards) -> None:
    """Make every check due at once, so that it is overdue by just as long as the bot is away."""
    queries.wake_now(tx.db, shards, tx.now)


def time_away(contest: Contest, now: datetime) -> timedelta:
    """How much has yet to be given back."""
    if contest.stage not in LIVE or not contest.wake_at:
        return timedelta()
    if contest.is_racing:
        overdue, tolerance = now - (contest.seen_at + HEARTBEAT), HEARTBEAT
    else:
        overdue, tolerance = now - contest.wake_at, _LATE_CHECK
    return overdue if overdue > tolerance else timedelta()


def give_time_back(tx: Transaction, contest: Contest) -> Contest:
    if not (away := time_away(contest, tx.now)):
        return contest
    for one in () if contest.format.open_entry else queries.field(tx.db, contest.id):
        if one.playing and one.started_at:
            queries.update_entrant(tx.db, one, started_at=min(one.started_at + away, tx.now))
            if one.game_id and contest.is_racing:
                tx.publish(GameAmended(tx.load(one.game_id)))  # its countdown is out of date
    tx.publish(ContestChanged(contest.id))
    total = contest.outage_seconds + (away.total_seconds() if contest.is_racing else 0)
    times = {"due_at": contest.due_at + away, "seen_at": tx.now, "wake_at": tx.now}
    return queries.update(tx.db, contest, outage_seconds=total, **times)
