"""/learn, and what a lesson or the offer of one puts on a board."""

from contextlib import suppress
from dataclasses import dataclass

from bot.chat.layout import small
from bot.chat.options import GameOption
from bot.chat.requests import Request
from bot.chat.routing import command, handles
from bot.engine.variants import PENGUIN, Variant
from bot.features.learn import modes
from bot.features.learn.actions import RetryStep, StartLesson
from bot.features.learn.lessons import LESSONS, Lesson, course_of
from bot.features.play.actions import DealNew
from bot.features.play.boards import Boards
from bot.games.actions import Button, Style
from bot.games.additions import Addition
from bot.games.addressing import addressed
from bot.games.model import SavedGame, Snapshot
from bot.games.refusals import Refusal
from bot.games.store import Store
from bot.games.turns import Turns
from bot.games.values import Status
from bot.locales import N_, _
from bot.solver.results import Difficulty
from bot.wording.moves import as_typed


async def current_variant(store: Store, request: Request) -> Variant:
    with suppress(Refusal):  # no one game is in front of them
        return (await store.read(addressed, request.turn())).variant
    return PENGUIN


def learn_button(variant: str) -> Button:
    return Button(_("Learn"), StartLesson(course_of(variant)[0].id), Style.PRIMARY)


def offer_of_lessons(view: Snapshot, saved: SavedGame) -> Addition | None:
    if not modes.is_newcomer(view, saved):
        return None
    line = _("New to this? **Learn** takes three minutes at most, and this game will wait.")
    return Addition([small(line)], [learn_button(saved.variant.id)])


def _ending(lesson: Lesson, won: bool) -> Addition:
    if not won:
        again = Button(_("Try again"), StartLesson(lesson.id))
        return Addition(result=_("You left this lesson."), onward=again)
    course = course_of(lesson.variant)
    if later := course[course.index(lesson) + 1 :]:
        onward = Button(_("Next"), StartLesson(later[0].id, in_place=True), Style.SUCCESS)
    else:
        easy = DealNew(lesson.variant, difficulty=Difficulty.EASY)
        onward = Button(_("Play a game"), easy, Style.SUCCESS)
    return Addition([_(lesson.moral)], result=_("🎓 **Well done!**"), onward=onward)


def _checklist(lesson: Lesson, done: int) -> list[str]:
    """Every step is shown from the start, so that the buttons below stay put."""
    marks = "✅" * done + "👉".ljust(len(lesson.steps) - done, "🔹")
    return [f"{mark} {lesson.instruction(step)}" for step, mark in enumerate(marks)]


def lesson_guide(view: Snapshot, saved: SavedGame) -> Addition | None:
    if not isinstance(saved.mode, modes.Learning):
        return None
    lesson = saved.mode.lesson
    if not saved.playing:
        return _ending(lesson, saved.status is Status.WON)
    done = lesson.progress(saved.game.position)
    if done is None:
        done = lesson.progress(saved.mode.back_on_course(saved.game).position) or 0
        kind = _("🎓 A fair move, but not this lesson's. No harm done: tap **Try again**.")
        retry = Button(_("Try again"), RetryStep(saved.id, saved.revision), Style.SUCCESS)
        return Addition(lead=_checklist(lesson, done), lines=[kind], buttons=[retry])
    move = lesson.move_in(saved.game.position, done)
    how = _("Tap the green button, or type `/move {move}`.", move=as_typed(move))
    return Addition(lead=_checklist(lesson, done), marked=move, lines=[how])


@dataclass(frozen=True, slots=True)
class LearnCommands:
    store: Store
    turns: Turns
    boards: Boards

    @command("learn", N_("Learn by playing, in three minutes"), game=N_("Penguin, or a cousin"))
    async def learn(self, request: Request, game: GameOption | None = None) -> None:
        variant = game or await current_variant(self.store, request)
        await self.start(request, StartLesson(course_of(variant.id)[0].id))

    @handles
    async def start(self, request: Request, tap: StartLesson) -> None:
        dealt = await self.store.write(modes.start, request.user_id, LESSONS[tap.lesson])
        await self.boards.show(request, dealt.saved, anew=not tap.in_place)

    @handles
    async def retry(self, request: Request, tap: RetryStep) -> None:
        mode = (await self.store.read(addressed, request.turn(tap))).mode
        assert isinstance(mode, modes.Learning)
        played = await self.turns.change(request.turn(tap), mode.back_on_course)
        await self.boards.show(request, played, _("Back on course."))
