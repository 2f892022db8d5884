"""Breaking the change between two scenes into single journeys, for cards to glide along."""

from dataclasses import replace
from typing import NamedTuple

from render.scene import Foundation, Scene, Spot


class Hop(NamedTuple):
    cards: tuple[str, ...]
    before: Scene
    during: Scene  # without the cards
    after: Scene


def _in_play(scene: Scene) -> dict[str, Spot]:
    spots = {card: Spot("cell", slot) for slot, card in enumerate(scene.cells) if card}
    for slot, cards in enumerate(scene.columns):
        spots |= dict.fromkeys(cards, Spot("column", slot))
    return spots


def _lifted(scene: Scene, cards: tuple[str, ...]) -> Scene:
    return replace(
        scene,
        columns=tuple(tuple(c for c in column if c not in cards) for column in scene.columns),
        cells=tuple(None if card in cards else card for card in scene.cells),
    )


def _dropped(scene: Scene, cards: tuple[str, ...], to: Spot) -> Scene:
    if to.zone == "cell":
        cells = (cards[0] if slot == to.slot else card for slot, card in enumerate(scene.cells))
        return replace(scene, cells=tuple(cells))
    columns = (old + cards if slot == to.slot else old for slot, old in enumerate(scene.columns))
    return replace(scene, columns=tuple(columns))


def _sent_home(scene: Scene, card: str, later: list[str], end: Scene) -> Scene:
    def grown(slot: int) -> Foundation:
        old = scene.foundations[slot]
        needs = next((c for c in later if c[1] == old.suit), end.foundations[slot].needs)
        return replace(old, top=card, needs=needs, count=old.count + 1)

    foundations = (
        grown(slot) if old.suit == card[1] else old for slot, old in enumerate(scene.foundations)
    )
    return replace(scene, foundations=tuple(foundations))


def hops_between(start: Scene, end: Scene) -> list[Hop]:
    """The player's move, then each card that went home; none unless one move joins the scenes."""
    old, new = _in_play(start), _in_play(end)
    changed = {card for card in old | new if old.get(card) != new.get(card)}
    if not changed or not changed <= old.keys() & set(end.moved):
        return []
    # A card that moved and then went home is listed twice, and its later turn is the one to keep.
    order = [card for card in reversed(dict.fromkeys(reversed(end.moved))) if card in changed]
    homing = [card for card in order if card not in new]
    hops: list[Hop] = []
    scene = replace(start, moved=(), moved_from=None, hint=None)
    if staying := [card for card in order if card in new]:
        source = old[staying[0]]
        pile = start.columns[source.slot] if source.zone == "column" else (staying[0],)
        run = pile[pile.index(staying[0]) :]
        during = _lifted(scene, run)
        hops.append(Hop(run, scene, during, _dropped(during, run, new[staying[0]])))
        scene = hops[-1].after
    for turn, card in enumerate(homing, 1):
        during = _lifted(scene, (card,))
        hops.append(Hop((card,), scene, during, _sent_home(during, card, homing[turn:], end)))
        scene = hops[-1].after
    return hops
