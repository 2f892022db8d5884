"""Which wins may be posted, playing a card's deal, and what follows from both."""

from collections.abc import Sequence
from dataclasses import dataclass

import sqlalchemy as sa

from bot.features.member_posts.rules import Draft, Withdrawn, owe_updates
from bot.features.member_posts.tables import member_posts
from bot.features.play.modes import Casual
from bot.features.score_card import queries
from bot.features.score_card.tables import KIND, tries
from bot.games.addressing import Turn, addressed
from bot.games.dealing import DealGuard, begin
from bot.games.events import ErasingPlayer, GameAmended, GameChanged, VisibilityChanged
from bot.games.model import Dealt, NewGame, SavedGame, Snapshot, Transaction
from bot.games.queries import make_current
from bot.games.refusals import Refusal
from bot.games.values import Status
from bot.locales import N_
from bot.storage.statements import insert_new

_ENDINGS_REDRAWN = 100


class NotForPosting(Refusal):
    sentence = N_("Only a casual win can be posted.")


def may_be_posted(saved: SavedGame) -> bool:
    """Never a daily, its practice or a contest, so their seals need no rule here."""
    return isinstance(saved.mode, Casual) and saved.status is Status.WON


@dataclass(frozen=True, slots=True)
class Cards:
    """A casual deal may since have become a daily's or a contest's, so the guards are asked."""

    deal_guards: Sequence[DealGuard]

    def _guard(self, view: Snapshot, saved: SavedGame) -> None:
        for guard in self.deal_guards:
            guard(view, saved.game.setup.deal)

    def draft(self, turn: Turn, view: Snapshot) -> Draft:
        if not may_be_posted(saved := addressed(view, turn)):
            raise NotForPosting
        self._guard(view, saved)
        return Draft(KIND, saved.id)

    def deal(self, tx: Transaction, card_id: int, user_id: int, give_up: int | None) -> Dealt:
        """In private, so that no move shows under the card. A game of that deal is resumed."""
        seen = queries.card(tx.db, id=card_id)
        tx.lock(user_id, seen.user_id if seen else user_id)
        if not (card := queries.card(tx.db, id=card_id)):
            raise Withdrawn
        self._guard(tx, won := tx.load(card.subject_id))
        begun = (one for one in tx.in_progress(user_id) if _is_same_deal(one, won))
        if resumed := next(begun, None):
            make_current(tx.db, user_id, resumed.id)
            dealt = Dealt(resumed)
        else:
            new = NewGame(user_id, Casual(), won.game.setup, won.par, difficulty=won.difficulty)
            dealt = begin(tx, new, give_up)
        insert_new(tx.db, tries, game_id=dealt.saved.id, card_id=card_id, user_id=user_id)
        return dealt


def _is_same_deal(saved: SavedGame, won: SavedGame) -> bool:
    mine, theirs = (
        (one.variant, one.game.setup.deal, one.game.setup.cells) for one in (saved, won)
    )
    return isinstance(saved.mode, Casual) and mine == theirs


def after_change(tx: Transaction, event: GameChanged) -> None:
    saved = event.saved
    if saved.playing or not isinstance(saved.mode, Casual):
        return
    if not event.ended:  # its par may have been found
        owe_updates(tx, kind=KIND, subject_id=saved.id)
    elif saved.game.log:
        _owe_cards(tx, tries.c.game_id == saved.id)
    else:  # it made way for another game, so it was no try
        tx.db.execute(tries.delete().filter_by(game_id=saved.id))


def _owe_cards(tx: Transaction, which: sa.ColumnElement[bool], **where: int) -> None:
    owe_updates(tx, member_posts.c.id.in_(sa.select(tries.c.card_id).where(which)), **where)


def follow_standings(tx: Transaction, event: VisibilityChanged) -> None:
    _owe_cards(tx, tries.c.user_id == event.user_id, guild_id=event.guild_id)


def erase(tx: Transaction, event: ErasingPlayer) -> None:
    """Others' cards and boards are shown again without them."""
    _owe_cards(tx, tries.c.user_id == event.user_id)
    theirs = member_posts.c.user_id == event.user_id
    compared = sa.select(tries.c.game_id).join(member_posts).where(theirs).distinct()
    latest = compared.order_by(tries.c.game_id.desc()).limit(_ENDINGS_REDRAWN)
    for saved in map(tx.find, tx.db.scalars(latest).all()):
        if saved and saved.player_id != event.user_id:
            tx.publish(GameAmended(saved))
