"""A contest's deadlines, and the endings that they bring."""

from datetime import timedelta

from bot.features.race import outages, queries, ratings
from bot.features.race.tables import (
    LIVE,
    UNPLAYED,
    Contest,
    ContestChanged,
    Entrant,
    Outcome,
    Stage,
)
from bot.games.events import GameAmended
from bot.games.model import Transaction
from bot.games.turns import resigned

UNPLAYED_KEPT = timedelta(minutes=10)  # so long, its host can't invite the same member again
_SOONEST_CHECK, _LATEST_CHECK = timedelta(minutes=1), timedelta(minutes=30)


def schedule_check(tx: Transaction, contest: Contest) -> Contest:
    """An outage is noticed from the check that it misses, so they come faster near the end."""
    interval = min(max((contest.due_at - tx.now) / 10, _SOONEST_CHECK), _LATEST_CHECK)
    times = [tx.now + interval, contest.due_at]
    times += [one.deadline(contest) for one in queries.field(tx.db, contest.id) if one.playing]
    if contest.is_racing and tx.now < contest.latest_start:
        times.append(contest.latest_start)
    return queries.update(tx.db, contest, seen_at=tx.now, wake_at=max(min(times), tx.now))


def lock_and_resume(tx: Transaction, contest_id: int) -> Contest:
    """Lock a contest, and give its players back any time for which the bot was away."""
    return outages.give_time_back(tx, queries.lock(tx.db, contest_id))


def check_deadlines(tx: Transaction, contest_id: int) -> Contest:
    tx.lock(*queries.members_in(tx.db, contest_id))
    contest = lock_and_resume(tx, contest_id)
    if contest.stage in UNPLAYED and contest.wake_at and tx.now >= contest.wake_at:
        if contest.card_id and not contest.announced:  # its card still shows it as open
            return queries.update(tx.db, contest, wake_at=tx.now + UNPLAYED_KEPT)
        queries.drop(tx.db, contest)
    if contest.stage is Stage.WAITING and tx.now >= contest.due_at:
        return close(tx, contest, Stage.LAPSED)
    if contest.stage is Stage.PLAYING:
        for one in queries.field(tx.db, contest_id):
            if one.playing and tx.now >= one.deadline(contest):
                _time_out(tx, one)
        contest = finish_if_over(tx, contest)
    return schedule_check(tx, contest) if contest.stage in LIVE else contest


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
    wake_at = tx.now + UNPLAYED_KEPT if stage in UNPLAYED else None
    contest = queries.update(tx.db, contest, stage=stage, closed_at=tx.now, wake_at=wake_at)
    tx.publish(ContestChanged(contest.id))
    return contest
