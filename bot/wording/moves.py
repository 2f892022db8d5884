"""Moves, places and ranks in words."""

from bot.engine.cards import ACE, KING, Card, rank_label
from bot.engine.digging import Dig, Digging
from bot.engine.moves import Move, Place, Zone
from bot.engine.rules import Step
from bot.locales import N_, _

_RANK_NAMES = {ACE: N_("Ace"), 11: N_("Jack"), 12: N_("Queen"), KING: N_("King")}
_RANK_PHRASES = {
    ACE: N_("an Ace"),
    8: N_("an 8"),
    11: N_("a Jack"),
    12: N_("a Queen"),
    KING: N_("a King"),
}
# Translators: a card as a member would type it.
_TYPED_CARDS = {"C": N_("{rank}C"), "D": N_("{rank}D"), "H": N_("{rank}H"), "S": N_("{rank}S")}
# Translators: a move as a member would type it.
_TYPED_MOVES = {
    Zone.COLUMN: N_("{card} to {column}"),
    Zone.CELL: N_("{card} to cell"),
    Zone.FOUNDATION: N_("{card} to foundation"),
}


def rank_name(rank: int) -> str:
    return _(_RANK_NAMES[rank]) if rank in _RANK_NAMES else rank_label(rank)


def rank_phrase(rank: int) -> str:
    """``an Ace``, ``a 10``."""
    return _(_RANK_PHRASES[rank]) if rank in _RANK_PHRASES else _("a {number}", number=rank)


def place_name(place: Place) -> str:
    """``column 3``, ``cell A`` or ``home``."""
    if place.zone is Zone.COLUMN:
        return _("column {label}", label=place.label)
    return _("cell {label}", label=place.label) if place.zone is Zone.CELL else _("home")


def move_label(move: Move) -> str:
    """``8♣ → 5``, ``10♣ → cell`` or ``J♥ → home``."""
    card, to = move
    if to.zone is Zone.COLUMN:
        return f"{card} → {to.label}"
    return _("{card} → cell", card=card) if to.zone is Zone.CELL else _("{card} → home", card=card)


def typed_card(card: Card) -> str:
    return _(_TYPED_CARDS[card.suit.code], rank=rank_label(card.rank))


def as_typed(move: Move) -> str:
    """``8C to 5`` or ``10C to cell``, in words that /move reads and any keyboard has."""
    name, to = typed_card(move.card), move.to
    return _(_TYPED_MOVES[to.zone], card=name, column=to.zone is Zone.COLUMN and to.label)


def dig_label(dig: Dig) -> str:
    """``Dig 3♠``, ``Dig 3♠ → 4♠`` or ``Dig 3♠ → home``."""
    card, target = dig
    if target is None:
        return _("Dig {card}", card=card)
    place = target if isinstance(target, Card) else place_name(target)
    return _("Dig {card} → {place}", card=card, place=place)


def describe(step: Step | Digging) -> str:
    """``Column 3: 10♣ → cell A``, ``Column 5: 9♣ (run of 2) → column 3`` or ``Dig 3♠``."""
    if isinstance(step, Digging):
        return dig_label(step.dig)
    source, pile = step.before.find(step.move.card)
    if source.zone is Zone.CELL:
        message = N_("Cell {label}: {card} → {place}")
    elif len(pile) == 1:
        message = N_("Column {label}: {card} → {place}")
    else:
        message = N_("Column {label}: {card} (run of {n}) → {place}")
    return _(message, label=source.label, card=pile[0], n=len(pile), place=place_name(step.move.to))
