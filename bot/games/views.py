"""What one viewer may know of a game. Panels are given these, and never the game itself."""

from itertools import islice
from typing import NamedTuple

from bot.engine.cards import Card
from bot.engine.game import Game
from bot.engine.moves import Move
from bot.engine.position import Position
from bot.engine.rules import Step, play_line
from bot.engine.variants import Variant
from bot.games.model import SavedGame
from bot.games.values import HintPlan, HintStep, Par, Preferences, Status
from bot.solver.results import Difficulty
from bot.wording.purposes import reason_for

_RECENT_STEPS = 4


class Summary(NamedTuple):
    """What tells nothing of the cards, even to those from whom they are sealed."""

    id: int
    revision: int
    player_id: int
    shared: bool
    private: bool
    variant: Variant
    title: str
    status: Status
    score: int
    par: Par
    goal: str | None
    cells: int | None  # if fewer than usual
    difficulty: Difficulty | None
    difficulty_asked: bool
    hinted: bool
    helped: bool
    home: tuple[int, ...]
    allows_undo: bool = True
    allows_help: bool = True
    slips_left: int | None = None  # None in a game that never had any
    clean: bool = False  # won with no undo, where undo is free

    @property
    def playing(self) -> bool:
        return self.status is Status.PLAYING


class GivenHint(NamedTuple):
    """As much of the plan as the player has asked for."""

    needed: int | None  # None if the game is lost
    proved: bool
    card: Card | None
    move: Move | None
    reason: str | None = None  # in words, since the line that bears it out is not given


class GameView(NamedTuple):
    summary: Summary
    position: Position
    score: int  # in this position, which may be an earlier one
    recent: tuple[Step, ...]  # latest first
    can_redo: bool
    reader: Preferences
    hint: GivenHint | None = None
    last_action: tuple[Step, ...] = ()  # a move, or the steps of a dig


def summary_of(saved: SavedGame) -> Summary:
    has_slips = saved.game.setup.free_slips and saved.mode.allows_undo
    may_be_clean = saved.status is Status.WON and saved.mode.free_undo and not saved.mode.goal
    return Summary(
        id=saved.id,
        revision=saved.revision,
        player_id=saved.player_id,
        shared=saved.mode.shared,
        private=saved.private,
        variant=saved.variant,
        title=saved.title,
        status=saved.status,
        score=saved.game.score,
        par=saved.par,
        goal=saved.mode.goal,
        cells=saved.game.setup.cells,
        difficulty=saved.difficulty,
        difficulty_asked=saved.difficulty_asked,
        hinted=saved.hinted,
        helped=saved.helped,
        home=saved.game.position.home,
        allows_undo=saved.mode.allows_undo,
        allows_help=saved.mode.allows_help,
        slips_left=saved.game.slips_left if has_slips else None,
        clean=may_be_clean and not saved.game.has_undo,
    )


def _view(saved: SavedGame, game: Game, reader: Preferences, hint: GivenHint | None) -> GameView:
    recent = tuple(islice(game.backwards(), _RECENT_STEPS))
    return GameView(
        summary_of(saved),
        game.position,
        game.score,
        recent,
        game.can_redo,
        reader,
        hint,
        game.last_action,
    )


def _given(plan: HintPlan, position: Position) -> GivenHint:
    if not plan.line:
        return GivenHint(None, True, None, None)
    card = plan.line[0].card if plan.step >= HintStep.CARD else None
    move = plan.line[0] if plan.step >= HintStep.MOVE else None
    reason = reason_for(play_line(position, plan.line)) if move else None
    return GivenHint(sum(move.cost for move in plan.line), plan.proved, card, move, reason)


def player_view(saved: SavedGame) -> GameView:
    asked = saved.plan.step and saved.mode.allows_help
    hint = _given(saved.plan, saved.game.position) if asked else None
    return _view(saved, saved.game, saved.preferences, hint)


def public_view(saved: SavedGame) -> GameView | Summary:
    """For a whole channel."""
    if saved.mode.sealed:
        return summary_of(saved)
    return _view(saved, saved.game, Preferences(saved.preferences.deck), None)


def admitted_view(saved: SavedGame, then: Game, reader: Preferences) -> GameView:
    """Any position of the game, for someone whom `Admission` has let in."""
    return _view(saved, then, reader, None)
