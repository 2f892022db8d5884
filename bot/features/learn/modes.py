"""A lesson as a game: private, outside the records, and over once its moves are made."""

from dataclasses import dataclass
from typing import Self

import sqlalchemy as sa

from bot.engine.game import Game, Setup
from bot.features.learn.lessons import LESSONS, Lesson, course_of
from bot.games.dealing import begin
from bot.games.model import Dealt, Mode, NewGame, SavedGame, Snapshot, Transaction
from bot.games.tables import games
from bot.games.values import Par, ParState, Status
from bot.locales import _


@dataclass(frozen=True)
class Learning(Mode):
    lesson: Lesson
    name = slot = "lesson"
    listed = 1
    judged = is_detour = free_undo = True
    in_history = False

    @classmethod
    def load(cls, view: Snapshot, game_id: int) -> Self:
        return cls(LESSONS[view.db.scalars(sa.select(games.c.lesson).filter_by(id=game_id)).one()])

    def on_created(self, tx: Transaction, game_id: int, player_id: int) -> None:
        tx.db.execute(games.update().filter_by(id=game_id).values(lesson=self.lesson.id))

    @property
    def goal(self) -> str:
        return _("not in your records")

    @property
    def allows_help(self) -> bool:
        return False

    def deal_name(self, setup: Setup) -> str:
        name, course = _(self.lesson.name), course_of(self.lesson.variant)
        if len(course) == 1:
            return _("Lesson: {name}", name=name)
        number = course.index(self.lesson) + 1
        return _("Lesson {number} of {n}: {name}", number=number, n=len(course), name=name)

    def judge(self, after: SavedGame) -> SavedGame:
        """Moves typed together may run on past the lesson's end."""
        reached = (self.lesson.progress(step.after) for step in after.game.backwards())
        return after._replace(status=Status.WON) if len(self.lesson.steps) in reached else after

    def back_on_course(self, game: Game) -> Game:
        while self.lesson.progress(game.position) is None:
            game = game.undo()
        return game


def start(tx: Transaction, user_id: int, lesson: Lesson) -> Dealt:
    return begin(tx, NewGame(user_id, Learning(lesson), lesson.setup, Par(None, ParState.UNKNOWN)))


def is_newcomer(view: Snapshot, saved: SavedGame) -> bool:
    """Whether this is the start of their first game or, with no lesson yet, first ranked one."""
    if saved.game.log or not saved.playing or not saved.mode.in_records:
        return False
    played = sa.select(games.c.id).where(games.c.user_id == saved.player_id, games.c.log != "")
    if saved.mode.fixed_par:
        played = played.where(games.c.kind.in_([saved.mode.name, Learning.name]))
    return view.db.execute(played.limit(1)).first() is None
