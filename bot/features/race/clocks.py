"""Time in a contest: clocks that stop while the bot is down, and the endings that they bring.

A contest is looked at on a steady beat. A look that comes late shows that the bot was away.
"""

from datetime import datetime, timedelta

from bot.features.race import queries, ratings
from bot.features.race.tables import LIVE, Contest, ContestChanged, Entrant, Kind, Outcome, Stage
from bot.games.events import GameAmended
from bot.games.model import Transaction
from bot.games.turns import resigned
from bot.storage.shards import Shards

_RACE_BEAT, _SLOW_BEAT = timedelta(minutes=1), timedelta(minutes=30)
_LATE = timedelta(seconds=15)


def wind(tx: Transaction, contest: Contest) -> Contest:
    """Note that the bot is up, and when to look again."""
    racing = contest.kind is Kind.RACE and contest.stage is Stage.PLAYING
    times = [tx.now + (_RACE_BEAT if racing else _SLOW_BEAT), contest.due_at]
    times += [one.deadline(contest) for one in queries.field(tx.db, contest.id) if one.playing]
    if racing and tx.now < contest.latest_start:
        times.append(contest.latest_start)
    return queries.update(tx.db, contest, seen_at=tx.now, wake_at=max(min(times), tx.now))


def stop(tx: Transaction, shards: Shards) -> None:
    """Make the next look due at once, so that it is late by just as long as the bot is away."""
    queries.wake_now(tx.db, shards, tx.now)


def was_neglected(contest: Contest, now: datetime) -> bool:
    return bool(contest.stage in LIVE and contest.wake_at and now - contest.wake_at > _LATE)


def hold(tx: Transaction, contest_id: int, restarted_at: datetime | None = None) -> Contest:
    """Lock a contest, and give its players back any time for which the bot was away."""
    contest = queries.hold(tx.db, contest_id)
    if restarted_at and (contest.stage not in LIVE or contest.seen_at >= restarted_at):
        restarted_at = None  # it has been looked at since
    if not restarted_at and not was_neglected(contest, tx.now):
        return contest
    field = queries.field(tx.db, contest_id)
    signs_of_life = [contest.seen_at, *(one.active_at for one in field if one.active_at)]
    lost = tx.now - max(at for at in signs_of_life if at <= (restarted_at or tx.now))
    for one in field:
        if one.playing and one.started_at:
            away = min(lost, tx.now - one.started_at)
            queries.update_entrant(tx.db, one, started_at=one.started_at + away)
            if one.game_id and contest.kind is Kind.RACE:
                tx.publish(GameAmended(tx.load(one.game_id)))  # its countdown is out of date
    tx.publish(ContestChanged(contest_id))
    return wind(tx, queries.update(tx.db, contest, due_at=contest.due_at + lost))


def tend(tx: Transaction, contest_id: int, restarted_at: datetime | None = None) -> Contest:
    """Do whatever the time calls for."""
    tx.lock(*queries.members_in(tx.db, contest_id))
    contest = hold(tx, contest_id, restarted_at)
    if contest.stage is Stage.WAITING and tx.now >= contest.due_at:
        return close(tx, contest, Stage.LAPSED)
    if contest.stage is Stage.PLAYING:
        for one in queries.field(tx.db, contest_id):
            if one.playing and tx.now >= one.deadline(contest):
                _time_out(tx, one)
        contest = finish_if_over(tx, contest)
    return wind(tx, contest) if contest.stage in LIVE else contest


def _time_out(tx: Transaction, one: Entrant) -> None:
    queries.update_entrant(tx.db, one, outcome=Outcome.TIMED_OUT if one.game_id else Outcome.ABSENT)
    if one.game_id:
        saved = tx.load(one.game_id)
        tx.save(saved, resigned(saved))
    tx.publish(ContestChanged(one.contest_id))


def finish_if_over(tx: Transaction, contest: Contest) -> Contest:
    """Those who have finished are not kept waiting for a racer who never came."""
    field = queries.field(tx.db, contest.id)
    left = [one for one in field if one.playing]
    awaited = tx.now < contest.latest_start or len(left) == len(field)
    if any(one.game_id or awaited for one in left):
        return contest
    for one in left:
        queries.update_entrant(tx.db, one, outcome=Outcome.ABSENT)
    ratings.rate(tx.db, contest, tx.now)
    contest = close(tx, contest, Stage.FINISHED)
    for one in field:
        if one.game_id:
            tx.publish(GameAmended(tx.load(one.game_id)))  # its seal is broken
    return contest


def close(tx: Transaction, contest: Contest, stage: Stage) -> Contest:
    tx.publish(ContestChanged(contest.id))
    return queries.update(tx.db, contest, stage=stage, closed_at=tx.now, wake_at=tx.now)
