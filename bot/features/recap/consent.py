"""Whether recaps may use a member's moves. They are asked once, and silence is a no."""

import sqlalchemy as sa

from bot.features.daily.modes import RankedDaily
from bot.features.recap.actions import AllowMoves
from bot.features.recap.tables import consent_questions
from bot.games.actions import Button
from bot.games.additions import Addition
from bot.games.addressing import Turn, addressed
from bot.games.events import TurnTaken
from bot.games.model import SavedGame, Snapshot, Transaction
from bot.games.settings import Setting, player_settings
from bot.locales import N_, _
from bot.storage.statements import insert_new

ALLOWED = "on"
SHOW_MOVES = Setting(
    "show_moves",
    {"off": N_("Off: my moves in daily recaps"), ALLOWED: N_("On: my moves in daily recaps")},
)


def _has_ended_with_moves(saved: SavedGame) -> bool:
    return isinstance(saved.mode, RankedDaily) and not saved.playing and bool(saved.game.log)


def note_first_ending(tx: Transaction, event: TurnTaken) -> None:
    if event.ended and _has_ended_with_moves(saved := event.saved):
        insert_new(tx.db, consent_questions, user_id=saved.player_id, game_id=saved.id)


def question(view: Snapshot, saved: SavedGame) -> Addition | None:
    if not _has_ended_with_moves(saved):
        return None
    answered = player_settings.select().filter_by(user_id=saved.player_id, name=SHOW_MOVES.name)
    asked_in = sa.select(consent_questions.c.game_id).filter_by(user_id=saved.player_id)
    if view.db.scalar(asked_in.where(~answered.exists())) != saved.id:
        return None
    words = _(
        "May daily recaps show your moves, with your name, on the servers where you play? They"
        " stay private unless you allow it."
    )
    return Addition([words], [Button(_("Show my moves"), AllowMoves(saved.id))])


def allow(tx: Transaction, turn: Turn) -> SavedGame:
    """The game is loaded first, so that a button which outlives a deletion stores nothing."""
    tx.lock(turn.user_id)
    saved = addressed(tx, turn)
    SHOW_MOVES.choose(tx.db, turn.user_id, ALLOWED)
    return saved
