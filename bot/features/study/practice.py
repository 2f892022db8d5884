"""Who may have the solver's view of a game, and practice from any of its positions."""

from dataclasses import replace

from bot.engine.game import FREE_SLIPS, Game
from bot.games.addressing import Turn
from bot.games.admission import Admission
from bot.games.dealing import begin
from bot.games.model import Dealt, Mode, NewGame, SavedGame, Transaction
from bot.games.refusals import NoHelp, Refusal
from bot.locales import N_, _


class AlreadyWon(Refusal):
    sentence = N_("That game has just been won, so there is nothing left to play.")


class Practice(Mode):
    """A private game outside the records."""

    name = slot = "practice"
    asks_before_replacing = is_detour = True

    @property
    def tag(self) -> str:
        return _("practice")


def admit_and_mark_hinted(tx: Transaction, admission: Admission, turn: Turn) -> SavedGame:
    """The solver's view of one's own unfinished game is a hint."""
    tx.lock(viewer_id := turn.user_id)
    saved = admission.to_moves(tx, turn)
    if not saved.mode.allows_help:
        raise NoHelp(saved)
    saved.mode.waive_ranking_or_refuse(tx, viewer_id)
    if saved.playing and saved.player_id == viewer_id and not saved.hinted:
        return tx.save(saved, replace(saved, hinted=True))
    return saved


def practise(
    tx: Transaction, user_id: int, source: SavedGame, then: Game, give_up: int | None
) -> Dealt:
    if then.position.won:
        raise AlreadyWon
    opening = (*then.setup.opening, *(step.move for step in then.line))
    setup = replace(then.setup, opening=opening, free_slips=FREE_SLIPS)
    return begin(tx, NewGame(user_id, source.mode.for_practice() or Practice(), setup), give_up)
