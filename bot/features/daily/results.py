"""Turning a finished daily into places and points."""

from dataclasses import dataclass, replace
from datetime import date

from bot.features.daily import calendar, periods, queries, servers, standings
from bot.features.daily.periods import Period
from bot.features.daily.tables import Attempt, Challenge, Server
from bot.games.model import SavedGame, Snapshot, Transaction
from bot.games.rankings import Page, Standing
from bot.games.values import Status
from bot.storage.database import Connection
from bot.storage.statements import lock_key

PAR_POINTS, POINTS_PER_EXTRA_MOVE, LEAST_POINTS, HINT_DIVISOR = 100, 5, 20, 10
PAGE_SIZE = 10


@dataclass(frozen=True, slots=True)
class StandingsChanged:
    """What this date's post should show is not what it was."""

    guild_id: int
    day: date


@dataclass(frozen=True, slots=True)
class WonInTime:
    user_id: int


@dataclass(frozen=True, slots=True)
class Recap:
    """What a post says of the one before."""

    challenge: Challenge
    podium: list[Standing]
    players: int
    group_streak: int


def points(score: int, par: int, hinted: bool) -> int:
    """Always above nothing, so that playing another day never hurts."""
    earned = max(LEAST_POINTS, PAR_POINTS - POINTS_PER_EXTRA_MOVE * max(0, score - par))
    return earned // HINT_DIVISOR if hinted else earned


def is_open(view: Snapshot, day: date) -> bool:
    """Whether a date's challenge can still be ranked anywhere. Without a server, it is UTC's."""
    if not calendar.earliest_open_day(view.now) <= day < view.now.date():
        return day >= view.now.date()
    if servers.any_holds(view.db, not_past=day, now=view.now):
        return True
    openings = servers.openings(view.db, not_past=day)
    return any(calendar.day_by_clock(zone, at, view.now) <= day for zone, at in openings)


def _in_time(view: Snapshot, day: date, game_id: int) -> tuple[bool, list[Server]]:
    """Whether a win would be in time, and on which servers.

    It must be so on a server where it was entered or, without one, anywhere.
    """
    entered = servers.entered_with(view.db, game_id)
    still_open = [one for one in entered if calendar.open_day(one, view.now) <= day]
    return bool(still_open) if entered else is_open(view, day), still_open


def is_ranked(view: Snapshot, day: date, game_id: int) -> bool:
    """Whether a game has counted or, if it is not over, still can."""
    attempt = queries.attempt_with(view.db, game_id)
    if attempt and attempt.finished:
        return attempt.score is not None
    return _in_time(view, day, game_id)[0]


def record(tx: Transaction, challenge: Challenge, saved: SavedGame) -> None:
    attempt = queries.attempt(tx.db, challenge.id, saved.player_id)
    if not attempt or attempt.finished:
        return
    in_time, still_open = _in_time(tx, challenge.day, saved.id)
    score = saved.game.score if saved.status is Status.WON and in_time else None
    attempt = replace(attempt, finished=True, score=score, hinted=saved.hinted)
    seconds = round((tx.now - attempt.opened_at).total_seconds()) if attempt.opened_at else None
    queries.save_attempt(tx.db, replace(attempt, seconds=seconds, inputs=saved.revision))
    if score is not None:
        tx.publish(WonInTime(saved.player_id))
    for server in still_open:
        count_on(tx, server.guild_id, challenge, attempt)


def count_on(tx: Transaction, guild_id: int, challenge: Challenge, attempt: Attempt) -> None:
    """Put a ranked win into a server's standings, once."""
    user_id, score, hinted = attempt.user_id, attempt.score, attempt.hinted
    if score is not None and standings.rank(tx.db, guild_id, challenge.id, user_id, score, hinted):
        lock_key(tx.db, guild_id)  # or a new all-time table could begin without it
        keys = periods.keys_on(tx.db, guild_id, challenge.day)
        earned = {user_id: points(score, challenge.par, hinted)}
        standings.add_points(tx.db, guild_id, challenge.variant, keys, earned)
        tx.publish(StandingsChanged(guild_id, challenge.day))


def leaderboard(
    db: Connection,
    guild_id: int,
    variant: str,
    period: Period,
    day: date,
    number: int = 0,
    user_id: int | None = None,
) -> Page:
    """One page, from 0, of the period that holds this day, with the asker's own place."""
    rows = range(number * PAGE_SIZE, (number + 1) * PAGE_SIZE)
    if period is not Period.TODAY:
        key = periods.span_on(db, guild_id, period, day).key
        return standings.of_period(db, guild_id, variant, key, rows, user_id)
    if challenge := queries.challenge_on(db, variant, day):
        return standings.of_day(db, guild_id, challenge.id, rows, user_id)
    return Page([], 0, None)


def recap(db: Connection, guild_id: int, day: date) -> Recap | None:
    if not (post := servers.post_before(db, guild_id, day)):
        return None
    top = standings.of_day(db, guild_id, post.challenge_id, range(PAGE_SIZE))
    podium = [row for row in top.rows if row.place <= 3]
    streak = standings.group_streak(db, guild_id, day)
    return Recap(queries.challenge(db, post.challenge_id), podium, top.players, streak)
