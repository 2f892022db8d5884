"""Numbered deals, shuffled as Microsoft FreeCell shuffles them."""

from bot.engine.cards import DECK, Card, Suit
from bot.engine.errors import RuleError
from bot.engine.position import Position
from bot.engine.reasons import Reason, Why
from bot.engine.variants import Variant

LAST_DEAL = 2**31 - 1


def _shuffle(number: int) -> list[Card]:
    deck, state, dealt = list(DECK), number, []
    while deck:
        state = (state * 214013 + 2531011) % 2**31
        index = (state >> 16) % len(deck)
        dealt.append(deck[index])
        deck[index] = deck[-1]
        deck.pop()
    return dealt


def deal(variant: Variant, number: int, cells: int | None = None) -> Position:
    """The position as dealt, with the variant's usual number of cells or fewer."""
    if not 1 <= number <= LAST_DEAL:
        raise RuleError(Reason(Why.NO_SUCH_DEAL, limit=LAST_DEAL))
    if cells is None:
        cells = variant.cells
    fewest, most = variant.dealt_to_cells, variant.cells
    if not fewest <= cells <= most:
        reason = Reason(Why.WRONG_NUMBER_OF_CELLS, game=variant.name, amount=fewest, limit=most)
        raise RuleError(reason)

    cards, beak = _shuffle(number), None
    if variant.has_beak:
        beak = [card for card in cards if card.rank == cards[0].rank][-1]
        cards = [beak, *(card for card in cards if card.rank != beak.rank)]
    split = len(cards) - variant.dealt_to_cells
    return Position(
        variant=variant,
        columns=tuple(tuple(cards[i : split : variant.columns]) for i in range(variant.columns)),
        cells=(*cards[split:], *[None] * (cells - variant.dealt_to_cells)),
        home=tuple(int(beak is not None and suit != beak.suit) for suit in Suit),
        beak=beak,
    )
