"""The digs that a board's menu offers. They follow from the rules, and never from a solution."""

from collections.abc import Iterator
from contextlib import suppress

import discord

from bot.engine import rules
from bot.engine.cards import Card
from bot.engine.digging import Dig, Digging, play_dig
from bot.engine.errors import IllegalMove
from bot.engine.moves import HOME, Zone
from bot.engine.position import Position
from bot.locales import ngettext
from bot.wording.moves import dig_label

MOST_DIGS = 12


def _counted(position: Position) -> Iterator[tuple[int, Dig]]:
    """Each dig with about how many cards it parks, which is far quicker to count than to play."""
    variant, due = position.variant, rules.due_home(position)
    covers = dict.fromkeys(filter(None, position.cells), 0)
    covers_of_run, place = dict(covers), dict[Card, tuple[int | None, int]]()
    for slot, cards in enumerate(position.columns):
        above, over_run, child = 0, 0, None
        for height, card in enumerate(reversed(cards)):
            if not (child and rules.builds_on(variant, child, card)):
                over_run = above
            covers[card], covers_of_run[card], place[card] = above, over_run, (slot, height)
            above, child = above + (card not in due), card
    for card, parked in covers.items():
        if parked and position.goes_home(card):
            yield parked, Dig(card, HOME)
        column, height = place.get(card, (None, 0))
        for parent in rules.parents(variant, card):
            if card in due or parent in due or parent not in place:
                continue
            if place[parent][0] != column:
                yield covers[parent] + covers_of_run[card], Dig(card, parent)
            elif place[parent][1] > height + 1:  # the card is itself parked, and comes back
                yield covers[parent], Dig(card, parent)


def offered_digs(position: Position, most: int) -> list[Digging]:
    """The first few of `digging.digs`, without playing all the others."""
    room = position.cells.count(None)
    likely = [(parked, dig) for parked, dig in _counted(position) if 0 < parked <= room]
    likely.sort(key=lambda one: (one[1].target != HOME, one[0]))
    found = []
    for _parked, dig in likely[:most]:
        with suppress(IllegalMove):
            found.append(play_dig(position, dig))
    return sorted(found, key=lambda digging: (digging.dig.target != HOME, digging.cost))


def dig_options(position: Position, room: int) -> Iterator[discord.SelectOption]:
    for digging in offered_digs(position, min(room, MOST_DIGS)):
        moves = (step.move for step in digging.steps)
        cost = ngettext(
            "{n} move, parking {cards}",
            "{n} moves, parking {cards}",
            digging.cost,
            cards=", ".join(str(move.card) for move in moves if move.to.zone is Zone.CELL),
        )
        dig = digging.dig
        yield discord.SelectOption(label=dig_label(dig), value=dig.code, description=cost)
