"""Which wins may be posted, playing a card's deal, and what follows from both."""

from collections.abc import Sequence
from dataclasses import dataclass

import sqlalchemy as sa

from bot.chat.places import Place, RemoveMessage
from bot.features.play.modes import Casual
from bot.features.score_card import queries
from bot.features.score_card.tables import NO_SERVER, Card, cards, tries
from bot.games.addressing import Turn, addressed
from bot.games.dealing import DealGuard, begin
from bot.games.events import ErasingPlayer, GameAmended, GameChanged, VisibilityChanged
from bot.games.model import Dealt, NewGame, SavedGame, Snapshot, Transaction
from bot.games.outbox import Job, owe
from bot.games.queries import make_current
from bot.games.refusals import Refusal
from bot.games.values import Status
from bot.locales import N_
from bot.storage.statements import insert_new

_ENDINGS_REDRAWN = 100


class KeepCard(Job, name="score card"):
    interval = 2
    card_id: int


class NotForPosting(Refusal):
    sentence = N_("Only a casual win can be posted.")


class CardOnItsWay(Refusal):
    sentence = N_("That score is on its way to this channel.")


class AlreadyPosted(Refusal):
    link: str
    sentence = N_("That score is [already in this channel]({link}).")


class CardWithdrawn(Refusal):
    sentence = N_("This score has been withdrawn. Start a game with /play.")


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

    def open(self, tx: Transaction, turn: Turn, guild_id: int | None, by_keeper: bool) -> int:
        """The id of the win's one card in this channel. One that is out of reach is replaced."""
        tx.lock(turn.user_id)
        if not may_be_posted(saved := addressed(tx, turn)):
            raise NotForPosting
        self._guard(tx, saved)
        where = {"game_id": saved.id, "channel_id": turn.channel_id or 0}
        whose = {"user_id": turn.user_id, "guild_id": guild_id or NO_SERVER}
        insert_new(tx.db, cards, **where, **whose, kept=False)
        card = queries.card(tx.db, **where)
        assert card
        if card.kept and card.message_id:
            raise AlreadyPosted(card.place.link(card.guild_id))
        if card.kept:
            raise CardOnItsWay
        if card.message_id:
            owe(tx, RemoveMessage(card.place))
        _update(tx, card.id, message_id=None, token=None, kept=by_keeper)
        if by_keeper:
            owe(tx, KeepCard(card.id))
        return card.id

    def deal(self, tx: Transaction, card_id: int, user_id: int, give_up: int | None) -> Dealt:
        """In private, so that no move shows under the card. A game of that deal is resumed."""
        seen = queries.card(tx.db, id=card_id)
        tx.lock(user_id, seen.user_id if seen else user_id)
        if not (card := queries.card(tx.db, id=card_id)):
            raise CardWithdrawn
        self._guard(tx, won := tx.load(card.game_id))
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


def _update(
    tx: Transaction, card_id: int, *where: sa.ColumnElement[bool], **values: object
) -> bool:
    its_row = cards.update().where(cards.c.id == card_id, *where)
    return bool(tx.db.execute(its_row.values(**values)).rowcount)


def record(tx: Transaction, card_id: int, place: Place) -> bool:
    """False if the card has gone, or has another message."""
    is_its_own = sa.func.coalesce(cards.c.message_id, place.message_id) == place.message_id
    return _update(tx, card_id, is_its_own, **place._asdict(), kept=True)


def record_reply(tx: Transaction, card_id: int, place: Place) -> None:
    if not record(tx, card_id, place):
        owe(tx, RemoveMessage(place))


def note_tap(tx: Transaction, card_id: int, place: Place) -> bool:
    """A tap finds a message that was never recorded, and its token reaches any."""
    if is_its_own := record(tx, card_id, place):
        owe(tx, KeepCard(card_id))
    return is_its_own


def stop_keeping(tx: Transaction, card: Card, deleted: bool) -> None:
    """Unless a tap has brought a fresh token meanwhile."""
    unchanged = (cards.c[name].is_not_distinct_from(getattr(card, name)) for name in Place._fields)
    _update(tx, card.id, *unchanged, kept=False, message_id=None if deleted else card.message_id)


def check_on(tx: Transaction, turn: Turn) -> KeepCard | None:
    """Only an edit tells whether the win's card in this channel is still there."""
    card = queries.card(tx.db, game_id=addressed(tx, turn).id, channel_id=turn.channel_id or 0)
    if not (card and card.kept):
        return None
    owe(tx, job := KeepCard(card.id))
    return job


def after_change(tx: Transaction, event: GameChanged) -> None:
    saved = event.saved
    if saved.playing or not isinstance(saved.mode, Casual):
        return
    if not event.ended:  # its par may have been found
        for card_id in tx.db.scalars(sa.select(cards.c.id).filter_by(game_id=saved.id)).all():
            owe(tx, KeepCard(card_id))
    elif saved.game.log:
        _owe_cards(tx, tries.c.game_id == saved.id)
    else:  # it made way for another game, so it was no try
        tx.db.execute(tries.delete().filter_by(game_id=saved.id))


def _owe_cards(tx: Transaction, which: sa.ColumnElement[bool]) -> None:
    for card_id in tx.db.scalars(sa.select(tries.c.card_id).where(which).distinct()).all():
        owe(tx, KeepCard(card_id))


def follow_standings(tx: Transaction, event: VisibilityChanged) -> None:
    there = sa.select(cards.c.id).filter_by(guild_id=event.guild_id)
    _owe_cards(tx, sa.and_(tries.c.user_id == event.user_id, tries.c.card_id.in_(there)))


def erase(tx: Transaction, event: ErasingPlayer) -> None:
    """Their cards come down, and others' cards and boards are shown again without them."""
    _owe_cards(tx, tries.c.user_id == event.user_id)
    theirs = cards.c.user_id == event.user_id
    for row in tx.db.execute(cards.select().where(theirs, cards.c.message_id.is_not(None))).all():
        owe(tx, RemoveMessage(Card(*row).place))
    compared = sa.select(tries.c.game_id).join(cards).where(theirs).distinct()
    latest = compared.order_by(tries.c.game_id.desc()).limit(_ENDINGS_REDRAWN)
    for saved in map(tx.find, tx.db.scalars(latest).all()):
        if saved and saved.player_id != event.user_id:
            tx.publish(GameAmended(saved))
