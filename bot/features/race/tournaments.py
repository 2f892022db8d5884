"""Organising a tournament, dealing it, entering it and repeating it."""

from dataclasses import fields, replace
from datetime import timedelta
from functools import partial

from bot.features.race import clocks, queries, refusals, rules
from bot.features.race.jobs import DrawDeals
from bot.features.race.kinds import Kind
from bot.features.race.rules import Terms
from bot.features.race.tables import (
    LIVE,
    Contest,
    ContestChanged,
    Draw,
    Outcome,
    RepeatDue,
    Stage,
    organisers,
    withdrawals,
)
from bot.games.members import Member, remember_name
from bot.games.model import SavedGame, Transaction
from bot.games.searches import Searches
from bot.games.store import Store
from bot.solver.results import Difficulty
from bot.storage.database import Connection
from bot.storage.statements import lock_key

WEEK = timedelta(days=7)
_LEVELS = Difficulty.EASY, Difficulty.MEDIUM, Difficulty.HARD, Difficulty.EXPERT


def levels(deal_count: int) -> list[Difficulty]:
    return [_LEVELS[n * len(_LEVELS) // max(deal_count, len(_LEVELS))] for n in range(deal_count)]


def organise(tx: Transaction, user_id: int, terms: Terms, weekly: bool) -> tuple[Contest, bool]:
    """The server's one tournament, and whether it is new. A lost card is posted again, here."""
    tx.lock(user_id)
    lock_key(tx.db, terms.guild_id)
    if contest := queries.tournament_in(tx.db, terms.guild_id):
        if contest.card_lost and contest.stage in LIVE:
            card = {"channel_id": terms.channel_id, "card_id": None, "card_lost": False}
            contest = queries.update(tx.db, contest, **card)
            tx.publish(ContestChanged(contest.id))
        return contest, False
    contest = rules.add_contest(tx, Kind.TOURNAMENT, terms)
    tx.db.execute(organisers.insert().values(contest_id=contest.id, user_id=user_id))
    return queries.update(tx.db, contest, repeat_at=tx.now + WEEK if weekly else None), True


def repeat(tx: Transaction, event: RepeatDue) -> None:
    """It keeps its hour of the week. Whole weeks for which the bot was away are left out."""
    old = event.contest
    assert old.repeat_at
    terms = Terms(**{one.name: getattr(old, one.name) for one in fields(Terms)})
    new = rules.add_contest(tx, old.kind, terms)
    weeks = (tx.now - old.repeat_at) // WEEK + 1
    queries.update(tx.db, new, repeat_at=old.repeat_at + weeks * WEEK)
    queries.update(tx.db, old, repeat_at=None, wake_at=None)
    tx.db.execute(organisers.update().filter_by(contest_id=old.id).values(contest_id=new.id))
    tx.publish(ContestChanged(old.id))


async def draw_deals(store: Store, searches: Searches, job: DrawDeals) -> None:
    """One at a time and as background work, so that players' searches pass in between."""
    read = store.database.read
    while (contest := await read(queries.find, job.contest_id)) and contest.stage is Stage.WAITING:
        number = len(await read(queries.deals, contest.id)) + 1
        wanted = replace(contest, difficulty=levels(contest.deal_count)[number - 1])
        drawn = await searches.run(partial(rules.draw, wanted), None, pressing=True)
        await store.write(add_deal, contest, number, drawn)


def add_deal(tx: Transaction, seen: Contest, number: int, drawn: Draw) -> None:
    """With the last one it begins."""
    lock_key(tx.db, seen.guild_id)
    contest = queries.find(tx.db, seen.id)
    if not contest or contest.stage is not Stage.WAITING:
        return
    queries.add_deal(tx.db, contest.id, number, drawn)
    if number == contest.deal_count:
        due_at = tx.now + contest.allowed
        contest = queries.update(tx.db, contest, stage=Stage.PLAYING, due_at=due_at)
        clocks.schedule_check(tx, contest)
        tx.publish(ContestChanged(contest.id))


def play(tx: Transaction, contest_id: int, member: Member) -> SavedGame:
    """Enter a member, unless they are in, and open their board."""
    tx.lock(member.user_id)
    contest = clocks.lock_and_resume(tx, contest_id)
    if not queries.entrant(tx.db, contest_id, member.user_id):
        if contest.stage is Stage.WAITING:
            raise refusals.StillDealing
        if contest.stage is not Stage.PLAYING or tx.now >= contest.due_at:
            raise refusals.TournamentOver
        left = withdrawals.select().filter_by(contest_id=contest_id, user_id=member.user_id)
        if tx.db.execute(left).first():
            raise refusals.Withdrawn
        queries.seat(tx.db, contest, member.user_id, Outcome.PLAYING)
        remember_name(tx.db, member)
        tx.publish(ContestChanged(contest_id))
    return rules.open_board(tx, contest_id, member.user_id)


def is_organiser(db: Connection, contest_id: int, user_id: int) -> bool:
    theirs = organisers.select().filter_by(contest_id=contest_id, user_id=user_id)
    return db.execute(theirs).first() is not None


def call_off(tx: Transaction, contest_id: int) -> None:
    contest = queries.lock(tx.db, contest_id)
    if contest.stage not in LIVE:
        raise refusals.TournamentOver
    clocks.close(tx, contest, Stage.CALLED_OFF)


def stop_repeating(tx: Transaction, guild_id: int) -> None:
    """Of the server's latest, which a button from an earlier week does not know."""
    lock_key(tx.db, guild_id)
    if contest := queries.tournament_in(tx.db, guild_id):
        queries.update(tx.db, contest, repeat_at=None)
        tx.publish(ContestChanged(contest.id))
