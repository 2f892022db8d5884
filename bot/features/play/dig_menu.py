"""The digs that a board's menu offers. They follow from the rules, and never from a solution.

Every board lists them, and playing them all would cost more than the rest of a move. So they are
counted, and played only where a card that goes home by itself or a limit on runs could interfere.
"""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

import discord

from bot.engine import rules
from bot.engine.cards import Card, Suit
from bot.engine.digging import Dig, play_dig
from bot.engine.errors import IllegalMove
from bot.engine.moves import CELL, COLUMN, HOME
from bot.engine.position import Position
from bot.engine.variants import RunLimit
from bot.locales import ngettext, per_language
from bot.wording.moves import dig_label

MOST_DIGS = 12


class OfferedDig(NamedTuple):
    dig: Dig
    parked: tuple[Card, ...]  # in cells, in this order

    @property
    def cost(self) -> int:
        return len(self.parked) + (self.dig.target != HOME)


def _counted(position: Position, due: frozenset[Card], most: int) -> Iterator[OfferedDig]:
    """Each dig of up to `most` cards, as it would turn out if nothing went home by itself."""
    parents = rules.parent_table(position.variant)
    wanted_home = set(map(position.foundation_needs, Suit))
    over: dict[Card, tuple[Card, ...]] = dict.fromkeys(filter(None, position.cells), ())
    over_run = dict(over)  # what lies on the run that a card heads
    for cards in position.columns:
        above: tuple[Card, ...] = ()
        on_run = above
        for card in reversed(cards):
            if not above or card not in parents[above[-1]]:
                on_run = above
            if len(on_run) > most:
                break
            over[card], over_run[card] = above, on_run
            above += (card,)
    for card, covers in over.items():
        if card in wanted_home:
            yield OfferedDig(Dig(card, HOME), covers)
        for parent in () if card in due else parents[card]:
            if parent not in over or parent in due or parent in covers or parent in position.cells:
                continue
            if card not in over[parent]:
                parked = over[parent] + over_run[card]
            else:  # it is itself parked and comes back, unless it is there already
                parked = over[parent] if card != over[parent][-1] else ()
            if 0 < len(parked) <= most:
                yield OfferedDig(Dig(card, parent), parked)


def _played(position: Position, dig: Dig) -> OfferedDig | None:
    with suppress(IllegalMove):
        moves = [step.move for step in play_dig(position, dig).steps]
        if dig.target == HOME or moves[-1].to.zone is COLUMN:  # or both cards went home instead
            return OfferedDig(dig, tuple(move.card for move in moves if move.to.zone is CELL))
    return None


def _order(offered: OfferedDig) -> tuple[bool, int]:
    return offered.dig.target != HOME, len(offered.parked)


def offered_digs(position: Position, most: int) -> list[OfferedDig]:
    """Those that end in a move home, then those that end on a card; the cheapest first."""
    due, room = rules.due_home(position), position.cells.count(None)
    if not room:
        return []
    counted = _counted(position, due, room + len(due))
    likely = (one for one in counted if 0 < len({*one.parked} - due) <= room)
    in_doubt = position.variant.run_limit is not RunLimit.NONE or rules.next_automatic(position)
    found = []
    for one in sorted(likely, key=_order)[:most]:
        disturbed = one.parked + position.find(one.dig.card)[1][1:]
        found.append(_played(position, one.dig) if in_doubt or due & {*disturbed} else one)
    return sorted((one for one in found if one and one.parked), key=_order)


def dig_options(position: Position, room: int) -> list[discord.SelectOption]:
    return [_option(one) for one in offered_digs(position, min(room, MOST_DIGS))]


@per_language(1024)
def _option(one: OfferedDig) -> discord.SelectOption:
    cards = ", ".join(map(str, one.parked))
    cost = ngettext(
        "{n} move, parking {cards}", "{n} moves, parking {cards}", one.cost, cards=cards
    )
    return discord.SelectOption(label=dig_label(one.dig), value=one.dig.code, description=cost)
