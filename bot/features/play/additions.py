"""What only some boards show: a table's credits, and the way back to other games."""

from bot.chat.layout import mention, small
from bot.features.play.board_panel import return_button
from bot.features.play.modes import credits_at
from bot.games.additions import Addition
from bot.games.model import SavedGame, Snapshot
from bot.games.views import summary_of
from bot.locales import _

_CREDITS = 8


def table_credits(view: Snapshot, saved: SavedGame) -> Addition | None:
    if not saved.mode.shared:
        return None
    if not (credits := credits_at(view.db, saved.id)):
        return Addition([_("Anyone in this channel may move.")]) if saved.playing else None
    latest = max(credits, key=lambda credit: credit.last_revision)
    tally = ", ".join(f"{mention(one.user_id)} {one.moves}" for one in credits[:_CREDITS])
    if (more := len(credits) - _CREDITS) > 0:
        tally = _("{tally} and {n} more", tally=tally, n=more)
    last_turn = _("Last turn: {player}", player=mention(latest.user_id))
    return Addition([last_turn], details=[small(_("Moves: {tally}", tally=tally))])


def ways_back(view: Snapshot, saved: SavedGame) -> Addition | None:
    if saved.playing or not saved.mode.is_detour:
        return None
    others = view.in_progress(saved.player_id)
    return Addition(last_rows=[return_button(summary_of(other)) for other in others])
