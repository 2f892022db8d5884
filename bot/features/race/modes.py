"""A game in a contest: sealed, number and all, until the whole contest has ended."""

from dataclasses import dataclass
from datetime import timedelta
from typing import Self

from bot.engine.game import Setup
from bot.engine.variants import VARIANTS
from bot.features.race import clocks, outages, queries
from bot.features.race.jobs import KeepCard
from bot.features.race.refusals import StillSealed, TimeUp
from bot.features.race.tables import Contest, ContestChanged, Entrant, Kind, Outcome, Stage
from bot.games.members import Member
from bot.games.model import Mode, SavedGame, Snapshot, Transaction
from bot.games.outbox import owe
from bot.games.values import Status
from bot.locales import _

OPEN_AT_ONCE = 3
_TENTH = timedelta(milliseconds=100)


def title_of(contest: Contest) -> str:
    game = VARIANTS[contest.variant].name
    if contest.kind is Kind.DUEL:
        return _("{game} duel {id}", game=game, id=contest.id)
    return _("{game} race {id}", game=game, id=contest.id)


@dataclass(frozen=True)
class InContest(Mode):
    """With no contest, because its server has removed the bot, it is an ordinary private game."""

    contest: Contest | None = None
    entrant: Entrant | None = None
    awaits_opponent: bool = False  # in a duel

    name = "contest"
    listed = OPEN_AT_ONCE
    fixed_par = is_detour = True

    @classmethod
    def load(cls, view: Snapshot, game_id: int) -> Self:
        if not (entry := queries.entry_of_game(view.db, game_id)):
            return cls()
        contest, entrant = entry
        duellists = queries.field(view.db, contest.id) if contest.kind is Kind.DUEL else []
        awaited = any(one.playing and one.seat != entrant.seat for one in duellists)
        return cls(contest, entrant, awaited)

    @property
    def may_be_watched(self) -> bool:
        """An opponent who saw the score would know what is enough."""
        return not self.awaits_opponent

    @property
    def sealed(self) -> bool:
        return bool(self.contest and self.contest.stage is Stage.PLAYING)

    @property
    def allows_help(self) -> bool:
        return not self.sealed

    @property
    def goal(self) -> str | None:
        timed_out = self.entrant and self.entrant.outcome is Outcome.TIMED_OUT
        return _("out of time") if timed_out else None

    def deal_name(self, setup: Setup) -> str:
        return title_of(self.contest) if self.contest else super().deal_name(setup)

    def resign_warning(self, title: str) -> str:
        if not self.sealed:
            return super().resign_warning(title)
        return _("Resign **{title}**? That will be your result in it.", title=title)

    def waive_ranking_or_refuse(self, tx: Transaction, viewer_id: int) -> None:
        if self.sealed:
            raise StillSealed

    def deal_again(self, tx: Transaction, member: Member, give_up: int | None) -> None:
        self.waive_ranking_or_refuse(tx, member.user_id)

    def after_turn(
        self, tx: Transaction, before: SavedGame, after: SavedGame, user_id: int
    ) -> None:
        # An ordinary move writes only its own entry, so racers never wait for one another.
        entry = queries.entry_of_game(tx.db, after.id)
        if entry and entry[1].playing:
            if not after.playing or outages.time_away(entry[0], tx.now):
                clocks.lock_and_resume(tx, entry[0].id)
                entry = queries.entry_of_game(tx.db, after.id)
            if entry:
                _record_turn(tx, *entry, after)


def _record_turn(tx: Transaction, contest: Contest, one: Entrant, saved: SavedGame) -> None:
    if tx.now >= one.deadline(contest):
        raise TimeUp
    home = sum(saved.game.position.home)
    queries.update_entrant(tx.db, one, score=saved.game.score, home=home, active_at=tx.now)
    if saved.playing:
        if contest.kind is Kind.RACE and home != one.home:
            owe(tx, KeepCard(contest.id))
        return
    if saved.status is Status.WON:
        tenths = max(0, (tx.now - (one.started_at or contest.latest_start)) // _TENTH)
        queries.update_entrant(tx.db, one, outcome=Outcome.WON, tenths=tenths)
    else:
        queries.update_entrant(tx.db, one, outcome=Outcome.RESIGNED)
    tx.publish(ContestChanged(contest.id))
    clocks.finish_if_over(tx, contest)


def guard_deal(view: Snapshot, number: int) -> None:
    """In every game, since cousins lay a number's cards out alike."""
    if queries.is_in_play(view.db, number):
        raise StillSealed
