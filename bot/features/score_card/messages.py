"""What a card's message should show, for the keeper."""

from bot.chat.failures import UNKNOWN_MESSAGE
from bot.chat.layout import Panel
from bot.chat.places import Place
from bot.chat.wanted import Sending, Wanted
from bot.features.score_card import queries, rules
from bot.features.score_card.actions import PlayCard
from bot.features.score_card.panels import card_panel
from bot.features.score_card.tables import Card
from bot.games.languages import member_language, server_language
from bot.games.model import Snapshot, Transaction
from bot.games.views import summary_of
from bot.locales import speaking


def panel_of(view: Snapshot, card_id: int) -> Panel:
    if not (card := queries.card(view.db, id=card_id)):
        raise rules.CardWithdrawn
    with speaking(_language(view, card)):
        won = summary_of(view.load(card.game_id))
        return card_panel(card.id, won, queries.tally(view.db, card))


def _language(view: Snapshot, card: Card) -> str:
    if card.guild_id:
        return server_language(view.db, card.guild_id)
    return member_language(view.db, card.user_id)


def describe(view: Snapshot, job: rules.KeepCard) -> Wanted | None:
    if not (card := queries.card(view.db, id=job.card_id)) or not card.kept:
        return None

    def record(tx: Transaction, message_id: int) -> bool:
        return rules.record(tx, card.id, Place(card.channel_id, message_id))

    return Wanted(
        card.place,
        panel_of(view, card.id),
        Sending(PlayCard(card.id), record),
        on_refused=lambda tx, no: rules.stop_keeping(tx, card, no.code == UNKNOWN_MESSAGE),
    )
