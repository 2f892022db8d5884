"""Playing a challenge: one ranked attempt, practice after that, and no spoilers meanwhile."""

from dataclasses import dataclass, replace
from datetime import date
from typing import Self

from bot.dates.numbering import FIRST_DAY, challenge_number
from bot.engine.game import FREE_SLIPS, Game, Setup
from bot.engine.variants import VARIANTS
from bot.features.daily import calendar, queries, results, standings
from bot.features.daily.challenges import difficulty_on, open_in
from bot.features.daily.tables import Attempt, Challenge
from bot.features.study.practice import Practice
from bot.games.dealing import begin
from bot.games.members import Member, remember_name
from bot.games.model import Dealt, Mode, NewGame, SavedGame, Snapshot, Transaction
from bot.games.queries import make_current
from bot.games.refusals import Refusal
from bot.games.values import Par, from_codes
from bot.locales import N_, _, day_name


class Spoiler(Refusal):
    challenge: Challenge

    def __str__(self) -> str:
        return _(
            "That would spoil **{title}**, which is still open, here or in another time zone, and"
            " which you have not finished. If you go on, you give up your ranking for it.",
            title=title_of(self.challenge),
        )


class NotYetOpen(Refusal):
    today: date

    def __str__(self) -> str:
        return _(
            "Challenges run from {first} to {today}, which is today's here.",
            first=day_name(FIRST_DAY, "yMMMMd"),
            today=day_name(self.today, "yMMMMd"),
        )


class DealIsAChallenge(Refusal):
    sentence = N_("That deal is a daily challenge just now. Open it with /daily.")


def title_of(challenge: Challenge) -> str:
    number = challenge_number(challenge.day)
    return _("{game} Daily #{number}", game=VARIANTS[challenge.variant].name, number=number)


def setup_of(challenge: Challenge) -> Setup:
    return Setup(VARIANTS[challenge.variant], challenge.deal, free_slips=FREE_SLIPS)


def par_of(challenge: Challenge) -> Par:
    return Par.known(challenge.par, challenge.par_proved)


def solution_of(challenge: Challenge) -> Game:
    return Game.new(setup_of(challenge)).play_all(from_codes(challenge.line))


@dataclass(frozen=True)
class _OnChallenge(Mode):
    challenge: Challenge
    is_open: bool = True
    fixed_par = is_detour = True

    @classmethod
    def load(cls, view: Snapshot, game_id: int) -> Self:
        challenge = queries.challenge_of_game(view.db, game_id)
        return cls(challenge, results.is_open(view, challenge.day))

    def on_created(self, tx: Transaction, game_id: int, player_id: int) -> None:
        queries.set_challenge_of_game(tx.db, game_id, self.challenge.id)

    @property
    def sealed(self) -> bool:
        return self.is_open

    def deal_name(self, setup: Setup) -> str:
        return title_of(self.challenge)

    def waive_ranking_or_refuse(self, tx: Transaction, viewer_id: int) -> None:
        waive_ranking_or_refuse(tx, self.challenge, viewer_id)

    def known_win(self) -> tuple[Game, bool]:
        return solution_of(self.challenge), self.challenge.par_proved

    def for_practice(self) -> Mode:
        return DailyPractice(self.challenge)

    def deal_again(self, tx: Transaction, member: Member, give_up: int | None) -> Dealt:
        return open_challenge(tx, self.challenge, member, give_up)


class DailyPractice(_OnChallenge, Practice):
    name = "daily_practice"


@dataclass(frozen=True)
class RankedDaily(_OnChallenge):
    ranked: bool = True  # until it closes where it is played, or its ranking is given up
    name = "daily"
    in_records = True

    @classmethod
    def load(cls, view: Snapshot, game_id: int) -> Self:
        mode = super().load(view, game_id)
        return replace(mode, ranked=results.is_ranked(view, mode.challenge.day, game_id))

    @property
    def tag(self) -> str | None:
        return None if self.ranked else _("unranked")

    def hint_warning(self) -> str | None:
        if not self.ranked:
            return None
        return _("A result with hints is marked, and ranks below every result without them.")

    def resign_warning(self, title: str) -> str:
        if not self.ranked:
            return super().resign_warning(title)
        return _("Resigning ends your one ranked attempt at **{title}**.", title=title)

    def after_turn(
        self, tx: Transaction, before: SavedGame, after: SavedGame, user_id: int
    ) -> None:
        if not after.playing:
            results.record(tx, self.challenge, after)


def open_challenge(
    tx: Transaction, challenge: Challenge, member: Member, give_up: int | None = None
) -> Dealt:
    """Today's attempt, begun or resumed; for an earlier date, practice."""
    user_id, guild_id = member.user_id, member.guild_id
    tx.lock(user_id)
    today = open_in(tx, guild_id)[1]
    if challenge.day > today:
        raise NotYetOpen(today)
    mode, level = RankedDaily(challenge), difficulty_on(challenge.day)
    new = NewGame(user_id, mode, setup_of(challenge), par_of(challenge), difficulty=level)
    attempt = queries.attempt(tx.db, challenge.id, user_id)
    if not attempt and challenge.day == today:
        attempt = Attempt(user_id, challenge.id, tx.create(new).id, opened_at=tx.now)
        queries.save_attempt(tx.db, attempt)
        queries.mark_offered(tx.db, challenge.id)
    if not attempt or not attempt.game_id or (attempt.finished and challenge.day < today):
        waive_ranking_or_refuse(tx, challenge, user_id)
        return _practise(tx, challenge, new, give_up)
    make_current(tx.db, user_id, attempt.game_id)
    if guild_id and guild_id != attempt.guild_id:
        queries.save_attempt(tx.db, replace(attempt, guild_id=guild_id))
    if guild_id and challenge.day == today:
        remember_name(tx.db, member)
        standings.enter(tx.db, guild_id, challenge.id, user_id)
        results.count_on(tx, guild_id, challenge, attempt)
    return Dealt(tx.load(attempt.game_id))


def _practise(tx: Transaction, challenge: Challenge, new: NewGame, give_up: int | None) -> Dealt:
    for saved in tx.in_progress(new.player_id):
        same = isinstance(saved.mode, DailyPractice) and saved.mode.challenge.id == challenge.id
        if same and not saved.game.setup.opening:
            make_current(tx.db, new.player_id, saved.id)
            return Dealt(tx.load(saved.id))
    return begin(tx, replace(new, mode=DailyPractice(challenge)), give_up)


def waive_ranking_or_refuse(tx: Transaction, challenge: Challenge, user_id: int) -> None:
    attempt = queries.attempt(tx.db, challenge.id, user_id)
    if challenge.day < calendar.earliest_open_day(tx.now) or (attempt and attempt.finished):
        return
    if results.is_open(tx, challenge.day):
        raise Spoiler(challenge)
    # Closed everywhere, but a server in a late zone could still switch its daily on.
    _end_attempt(tx, challenge.id, user_id)


def give_up_ranking(tx: Transaction, challenge_id: int, user_id: int) -> bool:
    """False if the attempt has ended meanwhile."""
    tx.lock(user_id)
    if (attempt := queries.attempt(tx.db, challenge_id, user_id)) and attempt.finished:
        return False
    # A game that goes on after its solution has been seen is no unaided win.
    for saved in map(tx.load, queries.unfinished_games(tx.db, challenge_id, user_id)):
        tx.save(saved, saved._replace(hinted=True))
    _end_attempt(tx, challenge_id, user_id)
    return True


def _end_attempt(tx: Transaction, challenge_id: int, user_id: int) -> None:
    tx.lock(user_id)
    attempt = queries.attempt(tx.db, challenge_id, user_id) or Attempt(user_id, challenge_id)
    if not attempt.finished:
        had_one = results.is_open(tx, queries.challenge(tx.db, challenge_id).day)
        queries.save_attempt(tx.db, replace(attempt, finished=True, gave_up=had_one))


def guard_deal(view: Snapshot, number: int) -> None:
    """Open or not: a server in a late zone could still switch its daily on.

    A deal that has only been drawn ahead is dealt like any other, since a refusal would name it.
    """
    since = calendar.earliest_open_day(view.now)
    if number in queries.known_deals(view.db, since, view.now.date()):
        raise DealIsAChallenge
