"""What a member has been shown of a deal is still known when they play it again."""

import sqlalchemy as sa

from bot.engine.game import Setup
from bot.games.events import TurnTaken
from bot.games.model import SavedGame, Snapshot, Transaction
from bot.games.tables import games
from bot.storage.statements import insert_new
from bot.storage.tables import key, metadata

# Deals of which the solver has shown a member a move, in whoever's game.
hinted_deals = sa.Table(
    "hinted_deals",
    metadata,
    key("user_id", sa.BigInteger),
    key("variant", sa.Text),
    key("deal", sa.Integer),
)


def _theirs(user_id: int, setup: Setup) -> dict[str, object]:
    return {"user_id": user_id, "variant": setup.variant.id, "deal": setup.deal}


def help_had(view: Snapshot, user_id: int, setup: Setup) -> tuple[bool, bool]:
    """Whether a new game begins as hinted, and as helped."""
    same = _theirs(user_id, setup)
    marks = view.db.execute(sa.select(games.c.hinted, games.c.helped).filter_by(**same)).all()
    shown = view.db.execute(hinted_deals.select().filter_by(**same)).first() is not None
    return shown or any(row.hinted for row in marks), any(row.helped for row in marks)


def unmarked_games(view: Snapshot, user_id: int, setup: Setup) -> list[SavedGame]:
    """Their games of this deal that a hint would mark."""
    return [
        saved
        for saved in view.in_progress(user_id)
        if (saved.variant, saved.game.setup.deal) == (setup.variant, setup.deal)
        if saved.mode.allows_help and not saved.hinted
    ]


def note_hint(tx: Transaction, user_id: int, setup: Setup) -> None:
    tx.lock(user_id)
    insert_new(tx.db, hinted_deals, **_theirs(user_id, setup))
    for saved in unmarked_games(tx, user_id, setup):
        tx.save(saved, saved._replace(hinted=True))


def follow_hint(tx: Transaction, event: TurnTaken) -> None:
    if event.saved.hinted and not event.before.hinted and not event.saved.mode.shared:
        note_hint(tx, event.saved.player_id, event.saved.game.setup)
