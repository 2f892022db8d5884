"""Who may have the solver's view of a game, and practice from any of its positions."""

from dataclasses import replace

from bot.engine.game import Game
from bot.games.addressing import Turn
from bot.games.admission import Admission
from bot.games.dealing import begin
from bot.games.hint_marks import note_hint, unmarked_games
from bot.games.model import Dealt, Mode, NewGame, SavedGame, Snapshot, Transaction
from bot.games.refusals import NoHelp, Refusal
from bot.locales import N_, _


class AlreadyWon(Refusal):
    sentence = N_("That game has just been won, so there is nothing left to play.")


class Practice(Mode):
    """A private game outside the records."""

    name = slot = "practice"
    asks_before_replacing = is_detour = free_undo = True

    @property
    def tag(self) -> str:
        return _("practice")


def admit_to_moves(tx: Transaction, admission: Admission, turn: Turn) -> SavedGame:
    tx.lock(turn.user_id, tx.load(turn.game_id or 0).player_id)
    saved = admission.to_moves(tx, turn)
    if not saved.mode.allows_help:
        raise NoHelp(saved)
    return saved


def admit_to_solver(tx: Transaction, admission: Admission, turn: Turn) -> SavedGame:
    saved = admit_to_moves(tx, admission, turn)
    saved.mode.waive_ranking_or_refuse(tx, turn.user_id)
    return saved


def is_a_first_hint(saved: SavedGame, viewer_id: int) -> bool:
    """The solver's view of an unfinished game is a hint to anyone who may move in it."""
    may_move = saved.player_id == viewer_id or saved.mode.shared
    return saved.playing and may_move and not saved.hinted


def to_be_marked(
    view: Snapshot, saved: SavedGame, viewer_id: int, names_moves: bool
) -> SavedGame | None:
    """The game for which a look at this one is a first hint. It may be another of the same deal."""
    if is_a_first_hint(saved, viewer_id):
        return saved
    others = unmarked_games(view, viewer_id, saved.game.setup) if names_moves else []
    return next(iter(others), None)


def admit_and_mark_hinted(
    tx: Transaction, admission: Admission, turn: Turn, names_moves: bool = False
) -> SavedGame:
    saved = admit_to_solver(tx, admission, turn)
    if is_a_first_hint(saved, turn.user_id):
        saved = tx.save(saved, saved._replace(hinted=True))
    if names_moves:
        note_hint(tx, turn.user_id, saved.game.setup)
    return saved


def practise(
    tx: Transaction, user_id: int, source: SavedGame, then: Game, give_up: int | None
) -> Dealt:
    if then.position.won:
        raise AlreadyWon
    opening = (*then.setup.opening, *(step.move for step in then.line))
    setup = replace(then.setup, opening=opening)
    return begin(tx, NewGame(user_id, source.mode.for_practice() or Practice(), setup), give_up)


def mark_and_practise(
    tx: Transaction, admission: Admission, turn: Turn, then: Game, give_up: int | None
) -> Dealt:
    """Both or neither, so that a practice game that is refused leaves no mark."""
    return practise(tx, turn.user_id, admit_and_mark_hinted(tx, admission, turn), then, give_up)
