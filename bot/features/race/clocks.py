"""A contest's deadlines, and the endings that they bring."""

from dataclasses import replace
from datetime import timedelta
from heapq import nlargest

from bot.features.race import outages, queries, ratings
from bot.features.race.tables import (
    LIVE,
    UNPLAYED,
    Contest,
    ContestChanged,
    Outcome,
    RepeatDue,
    Stage,
    withdrawals,
)
from bot.games.events import GameAmended
from bot.games.model import Transaction
from bot.games.turns import resigned

UNPLAYED_KEPT = timedelta(minutes=10)  # so long, its host can't invite the same member again
GAMES_AT_ONCE = 25  # that one transaction ends or redraws: a whole race's
_BETWEEN_BATCHES = timedelta(seconds=1)  # so that moves elsewhere are not held up
_RESULT_AWAITED = timedelta(minutes=1)  # by a repeat, whose card belongs below it
_SOONEST_CHECK, _LATEST_CHECK = timedelta(minutes=1), timedelta(minutes=30)


def schedule_check(tx: Transaction, contest: Contest) -> Contest:
    """An outage is noticed from the check that it misses, so they come faster near the end."""
    interval = min(max((contest.due_at - tx.now) / 10, _SOONEST_CHECK), _LATEST_CHECK)
    times = [tx.now + interval, contest.due_at]
    if not contest.format.open_entry:
        times += [one.deadline(contest) for one in queries.field(tx.db, contest.id) if one.playing]
    if contest.is_racing and tx.now < contest.latest_start:
        times.append(contest.latest_start)
    return queries.update(tx.db, contest, seen_at=tx.now, wake_at=max(min(times), tx.now))


def lock_and_resume(tx: Transaction, contest_id: int) -> Contest:
    """Lock a contest, and give its players back any time for which the bot was away."""
    return outages.give_time_back(tx, queries.lock(tx.db, contest_id))


def check_deadlines(tx: Transaction, contest_id: int) -> Contest:
    unended = queries.unended_games(tx.db, contest_id, GAMES_AT_ONCE)
    tx.lock(*unended.values())
    contest = lock_and_resume(tx, contest_id)
    if contest.stage in UNPLAYED and contest.wake_at and tx.now >= contest.wake_at:
        if contest.card_id and not contest.announced:  # its card still shows it as open
            return queries.update(tx.db, contest, wake_at=tx.now + UNPLAYED_KEPT)
        queries.drop(tx.db, contest)
    if contest.stage is Stage.WAITING and tx.now >= contest.due_at:
        return close(tx, contest, Stage.LAPSED)
    if contest.stage is Stage.PLAYING:
        _time_out(tx, contest)
        contest = finish_if_over(tx, contest)
    for game_id in unended:
        _end_if_timed_out(tx, game_id)
    if contest.stage is Stage.FINISHED:
        return _rest(tx, contest)
    return schedule_check(tx, contest) if contest.stage in LIVE else contest


def _time_out(tx: Transaction, contest: Contest) -> None:
    if contest.format.open_entry and tx.now < contest.due_at:
        return
    if late := [
        replace(one, outcome=Outcome.TIMED_OUT if one.game_id else Outcome.ABSENT)
        for one in queries.field(tx.db, contest.id)
        if one.playing and tx.now >= one.deadline(contest)
    ]:
        queries.save_entrants(tx.db, late, "outcome")
        tx.publish(ContestChanged(contest.id))


def _end_if_timed_out(tx: Transaction, game_id: int) -> None:
    entry = queries.entry_of_game(tx.db, game_id)
    if entry and entry.game.outcome is Outcome.PLAYING and not entry.entrant.playing:
        queries.end_game(tx.db, game_id, Outcome.TIMED_OUT)
        saved = tx.load(game_id)
        tx.save(saved, resigned(saved))


def _rest(tx: Transaction, contest: Contest) -> Contest:
    """A result does not wait for thousands of games to be ended, so later checks end them."""
    if queries.unended_games(tx.db, contest.id, 1):
        return queries.update(tx.db, contest, wake_at=tx.now + _BETWEEN_BATCHES)
    if not contest.repeat_at or tx.now < contest.repeat_at:
        return queries.update(tx.db, contest, wake_at=contest.repeat_at)
    assert contest.closed_at
    if contest.announced or contest.result_id or tx.now - contest.closed_at > _RESULT_AWAITED:
        tx.publish(RepeatDue(contest))
        return contest
    return queries.update(tx.db, contest, wake_at=tx.now + _BETWEEN_BATCHES)


def finish_if_over(tx: Transaction, contest: Contest) -> Contest:
    """Those who have finished are not kept waiting for a racer who never came."""
    if contest.format.open_entry and tx.now < contest.due_at:
        return contest
    field = queries.field(tx.db, contest.id)
    left = [one for one in field if one.playing]
    awaited = tx.now < contest.latest_start or len(left) == len(field)
    if any(one.game_id or awaited for one in left):
        return contest
    for one in left:
        queries.update_entrant(tx.db, one, outcome=Outcome.ABSENT)
    ratings.rate(tx.db, contest, tx.now)
    if not field:  # there is nobody to name
        contest = queries.update(tx.db, contest, announced=True)
    return close(tx, contest, Stage.FINISHED)


def close(tx: Transaction, contest: Contest, stage: Stage) -> Contest:
    after: dict[str, object] = {"wake_at": None}
    if stage in UNPLAYED:
        after = {"wake_at": tx.now + UNPLAYED_KEPT, "repeat_at": None}
    elif contest.repeat_at or queries.unended_games(tx.db, contest.id, 1):
        after = {"wake_at": tx.now}
    contest = queries.update(tx.db, contest, stage=stage, closed_at=tx.now, **after)
    tx.db.execute(withdrawals.delete().filter_by(contest_id=contest.id))
    tx.publish(ContestChanged(contest.id))
    field = queries.field(tx.db, contest.id)
    games = ((one.active_at, one.game_id) for one in field if one.game_id)
    for _, game_id in nlargest(GAMES_AT_ONCE, games):  # the boards likeliest to be in sight
        tx.publish(GameAmended(tx.load(game_id)))  # its seal is broken
    return contest
