"""A try at a puzzle is a private game, which ends with the move that settles it."""

from dataclasses import asdict, dataclass, replace
from itertools import accumulate
from typing import Self

from bot.engine.game import Game, Setup
from bot.engine.moves import Move
from bot.features.member_posts.rules import owe_updates
from bot.features.puzzle import queries, ratings
from bot.features.puzzle.tables import POST_KIND, Outcome, StoredPuzzle
from bot.features.puzzle.wording import goal_name, title_of
from bot.games.dealing import begin
from bot.games.members import Member, remember_name
from bot.games.model import Dealt, Mode, NewGame, SavedGame, Snapshot, Transaction
from bot.games.queries import make_current
from bot.games.refusals import Refusal
from bot.games.values import Par, ParState, Status
from bot.locales import N_, _
from bot.solver import search
from bot.solver.puzzles.judging import judge
from bot.solver.puzzles.model import Aim, Goal, Standing


class WouldSpoil(Refusal):
    sentence = N_("That would give away a puzzle that you have not finished.")


class NotYourPuzzle(Refusal):
    sentence = N_("That puzzle is someone else's. /puzzle gives you one of your own.")


@dataclass(frozen=True)
class PuzzleTry(Mode):
    puzzle: StoredPuzzle
    guild_id: int | None
    outcome: Outcome | None = None

    listed = 1
    judged = fixed_par = is_detour = True
    allows_undo = in_history = False

    @classmethod
    def load(cls, view: Snapshot, game_id: int) -> Self:
        return cls(*queries.try_of(view.db, game_id))

    def on_created(self, tx: Transaction, game_id: int, player_id: int) -> None:
        queries.begin_try(tx.db, game_id, player_id, self.puzzle.id, self.guild_id)

    @property
    def sealed(self) -> bool:
        """Even once it is over, since anyone may yet be given this puzzle."""
        return True

    @property
    def allows_help(self) -> bool:
        return False

    @property
    def goal(self) -> str:
        return goal_name(self.puzzle.goal)

    def deal_name(self, setup: Setup) -> str:
        return title_of(self.puzzle)

    def waive_ranking_or_refuse(self, tx: Transaction, viewer_id: int) -> None:
        if not queries.has_tried(tx.db, viewer_id, self.puzzle.id, to_the_end=True):
            raise WouldSpoil

    def deal_again(self, tx: Transaction, member: Member, give_up: int | None) -> Dealt:
        return open_unrated(tx, member, self.puzzle)

    def judge(self, after: SavedGame) -> SavedGame:
        start, goal = Game.new(after.game.setup), self.puzzle.goal
        moves = _within(goal, [step.move for step in after.game.line])
        verdict = judge(start.position, goal, moves)
        if verdict.standing is Standing.REACHABLE and verdict.needs != 0:
            return after
        game = start.play_all(moves[: verdict.played])
        if verdict.lost:
            missed = replace(self, outcome=Outcome(verdict.standing, verdict.extra))
            return after._replace(game=game, status=Status.RESIGNED, mode=missed)
        if verdict.standing is Standing.REACHABLE:  # by moves home alone
            game = game.play_all(step.move for step in search.shortest(game.position).line)
        solved = replace(self, outcome=Outcome(Standing.REACHED))
        return after._replace(game=game, status=Status.WON, mode=solved)

    def after_turn(
        self, tx: Transaction, before: SavedGame, after: SavedGame, user_id: int
    ) -> None:
        if after.playing:
            return
        outcome = self._counted(tx, after.player_id, self.outcome or Outcome(Standing.REACHABLE))
        queries.change_try(tx.db, after.id, **asdict(outcome))
        if self.guild_id:
            queries.enter(tx.db, self.guild_id, after.player_id)
            owe_updates(tx, kind=POST_KIND, subject_id=self.puzzle.id, guild_id=self.guild_id)

    def _counted(self, tx: Transaction, user_id: int, outcome: Outcome) -> Outcome:
        return outcome


def _within(goal: Goal, moves: list[Move]) -> list[Move]:
    """The last counted move of "Win in N" settles it, whatever was typed after that."""
    spent = list(accumulate(move.cost for move in moves))
    if goal.aim is Aim.WIN_IN and goal.moves in spent:
        return moves[: spent.index(goal.moves) + 1]
    return moves


class RatedTry(PuzzleTry):
    """A member has one at a time, and only its own moves or resigning can end it."""

    name = "puzzle"

    def resign_warning(self, title: str) -> str:
        return _("Give up **{title}**? It counts as a miss, and lowers your rating.", title=title)

    def _counted(self, tx: Transaction, user_id: int, outcome: Outcome) -> Outcome:
        old = queries.rating_of(tx.db, user_id)
        puzzle = queries.hold_puzzle_rating(tx.db, self.puzzle.id)
        new, puzzle = ratings.after_try(old, puzzle, outcome.solved)
        queries.save_ratings(tx.db, user_id, new, self.puzzle.id, puzzle)
        return replace(outcome, rating=new.shown, gain=new.shown - old.shown)


class UnratedTry(PuzzleTry):
    name = slot = "puzzle_unrated"

    @property
    def tag(self) -> str:
        return _("unrated")

    def resign_warning(self, title: str) -> str:
        return _("Give up **{title}**? Your rating stays as it is.", title=title)


def begin_try(tx: Transaction, member: Member, mode: PuzzleTry) -> Dealt:
    moves = mode.puzzle.goal.moves
    par = Par(None, ParState.UNKNOWN) if moves is None else Par.known(moves, proved=True)
    remember_name(tx.db, member)
    return begin(tx, NewGame(member.user_id, mode, mode.puzzle.setup, par))


def resume(tx: Transaction, member: Member, saved: SavedGame) -> SavedGame:
    remember_name(tx.db, member)
    queries.change_try(tx.db, saved.id, guild_id=member.guild_id)
    make_current(tx.db, member.user_id, saved.id)
    return tx.load(saved.id)


def open_unrated(tx: Transaction, member: Member, puzzle: StoredPuzzle) -> Dealt:
    """A try that is under way is resumed instead, so a rated one cannot be rehearsed."""
    tx.lock(member.user_id)
    if puzzle.owner_id not in (None, member.user_id):
        raise NotYourPuzzle
    for saved in tx.in_progress(member.user_id):
        if isinstance(saved.mode, PuzzleTry) and saved.mode.puzzle.id == puzzle.id:
            return Dealt(resume(tx, member, saved))
    return begin_try(tx, member, UnratedTry(puzzle, member.guild_id))
