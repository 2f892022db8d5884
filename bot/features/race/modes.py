"""A game in a contest: sealed, number and all, until the whole contest has ended."""

from dataclasses import dataclass
from datetime import timedelta
from typing import Self

from bot.engine.game import Setup
from bot.engine.variants import VARIANTS
from bot.features.race import clocks, outages, queries
from bot.features.race.jobs import KeepCard
from bot.features.race.refusals import StillSealed, TimeUp
from bot.features.race.tables import (
    UNPLAYED,
    Contest,
    ContestChanged,
    ContestGame,
    Entrant,
    Outcome,
    Stage,
)
from bot.games.members import Member
from bot.games.model import Mode, SavedGame, Snapshot, Transaction
from bot.games.outbox import owe
from bot.games.values import Status
from bot.locales import _

OPEN_AT_ONCE = 3
_TENTH = timedelta(milliseconds=100)


def title_of(contest: Contest) -> str:
    return _(contest.format.title, game=VARIANTS[contest.variant].name, id=contest.id)


@dataclass(frozen=True)
class InContest(Mode):
    """With no contest, because its server has removed the bot, it is an ordinary private game."""

    contest: Contest | None = None
    entrant: Entrant | None = None
    game: ContestGame | None = None
    awaits_opponent: bool = False  # who is to beat its score

    name = "contest"
    listed = 2 * OPEN_AT_ONCE  # and as many tournaments
    fixed_par = is_detour = True

    @classmethod
    def load(cls, view: Snapshot, game_id: int) -> Self:
        if not (entry := queries.entry_of_game(view.db, game_id)):
            return cls()
        contest, entrant, _game = entry
        awaited = contest.stage is Stage.PLAYING and not contest.format.timed
        if awaited and not contest.format.open_entry:
            rivals = queries.field(view.db, contest.id)
            awaited = any(one.playing and one.seat != entrant.seat for one in rivals)
        return cls(*entry, awaited)

    @property
    def tag(self) -> str | None:
        if self.contest and self.game and self.contest.deal_count > 1:
            return f"{self.game.number}/{self.contest.deal_count}"
        return None

    @property
    def may_be_watched(self) -> bool:
        """An opponent who saw the score would know what is enough."""
        return not self.awaits_opponent

    @property
    def sealed(self) -> bool:
        return bool(self.contest and self.contest.stage is Stage.PLAYING)

    @property
    def awaits_result(self) -> bool:
        return self.sealed

    @property
    def allows_help(self) -> bool:
        return not self.sealed

    @property
    def goal(self) -> str | None:
        timed_out = self.game and self.game.outcome is Outcome.TIMED_OUT
        return _("out of time") if timed_out else None

    def deal_name(self, setup: Setup) -> str:
        return title_of(self.contest) if self.contest else super().deal_name(setup)

    def resign_warning(self, title: str) -> str:
        if not self.sealed:
            return super().resign_warning(title)
        if self.tag:
            return _("Resign **{title}**? This deal will count as lost.", title=title)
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
        entry = self._counting()
        if entry and (not after.playing or outages.time_away(entry[0], tx.now)):
            clocks.lock_and_resume(tx, entry[0].id)
            entry = self.load(tx, after.id)._counting()
        if entry:
            _record_turn(tx, *entry, before, after)

    def _counting(self) -> tuple[Contest, Entrant] | None:
        """A game whose contest was called off is played on, and counts for nothing."""
        if not (self.contest and self.entrant and self.game) or self.contest.stage in UNPLAYED:
            return None
        return (self.contest, self.entrant) if self.game.outcome is Outcome.PLAYING else None


def _record_turn(
    tx: Transaction, contest: Contest, one: Entrant, before: SavedGame, saved: SavedGame
) -> None:
    if not one.playing or tx.now >= one.deadline(contest):
        raise TimeUp
    home, score = sum(saved.game.position.home), one.score + saved.game.score - before.game.score
    queries.update_entrant(tx.db, one, score=score, home=home, active_at=tx.now)
    if not saved.playing:
        _record_ending(tx, contest, one, saved)
    elif contest.format.timed and home != one.home:
        owe(tx, KeepCard(contest.id))


def _record_ending(tx: Transaction, contest: Contest, one: Entrant, saved: SavedGame) -> None:
    outcome, won_in = Outcome.RESIGNED, None
    if saved.status is Status.WON:
        outcome, won_in = Outcome.WON, saved.game.score
        tenths = max(0, (tx.now - (one.started_at or contest.latest_start)) // _TENTH)
        over_par = one.over_par + won_in - (saved.par.moves or 0)
        queries.update_entrant(tx.db, one, tenths=tenths, wins=one.wins + 1, over_par=over_par)
    queries.end_game(tx.db, saved.id, outcome, won_in)
    if (played := one.played + 1) < contest.deal_count:
        outcome = Outcome.PLAYING
    queries.update_entrant(tx.db, one, played=played, outcome=outcome)
    tx.publish(ContestChanged(contest.id))
    clocks.finish_if_over(tx, contest)


def guard_deal(view: Snapshot, number: int) -> None:
    """In every game, since cousins lay a number's cards out alike."""
    if queries.is_in_play(view.db, number):
        raise StillSealed
