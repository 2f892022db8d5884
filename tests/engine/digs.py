"""Every dig that a menu could offer, found by playing them all."""

from contextlib import suppress
from itertools import chain

from bot.engine import rules
from bot.engine.digging import Dig, play_dig
from bot.engine.errors import IllegalMove
from bot.engine.moves import HOME


def digs(position):
    """Those that end in a move home or on a card, and have something to uncover."""
    found = []
    for card in filter(None, chain(*position.columns, position.cells)):
        for target in (*[HOME] * position.goes_home(card), *rules.parents(position.variant, card)):
            with suppress(IllegalMove):
                digging = play_dig(position, Dig(card, target))
                if len(digging.steps) > 1 or digging.steps[0].move.card != card:
                    found.append(digging)
    return found
