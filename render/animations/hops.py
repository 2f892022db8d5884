"""Breaking the change between two scenes into single journeys, for cards to glide along."""

from typing import NamedTuple

from render.scene import Foundation, Scene, Spot


class Hop(NamedTuple):
    cards: tuple[str, ...]
    before: Scene
    after: Scene


def _in_play(scene: Scene) -> dict[str, Spot]:
    spots = {card: Spot("cell", slot) for slot, card in enumerate(scene.cells) if card}
    for slot, cards in enumerate(scene.columns):
        spots |= dict.fromkeys(cards, Spot("column", slot))
    return spots


def lifted(scene: Scene, cards: tuple[str, ...]) -> Scene:
    return scene._replace(
        columns=tuple(tuple(c for c in column if c not in cards) for column in scene.columns),
        cells=tuple(None if card in cards else card for card in scene.cells),
    )


def _dropped(scene: Scene, cards: tuple[str, ...], to: Spot) -> Scene:
    if to.zone == "cell":
        cells = (cards[0] if slot == to.slot else card for slot, card in enumerate(scene.cells))
        return scene._replace(cells=tuple(cells))
    columns = (old + cards if slot == to.slot else old for slot, old in enumerate(scene.columns))
    return scene._replace(columns=tuple(columns))


def _sent_home(scene: Scene, card: str, later: list[str], end: Scene) -> Scene:
    wanted = (*later, *(foundation.needs for foundation in end.foundations))
    needs = next((other for other in wanted if other and other[1] == card[1]), None)
    piles = (Foundation(f.suit, card, needs) if f.suit == card[1] else f for f in scene.foundations)
    return scene._replace(foundations=tuple(piles))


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
    scene = start._replace(moved=(), moved_from=None, hint=None)
    if staying := [card for card in order if card in new]:
        source = old[staying[0]]
        pile = start.columns[source.slot] if source.zone == "column" else (staying[0],)
        run = pile[pile.index(staying[0]) :]
        hops.append(Hop(run, scene, _dropped(lifted(scene, run), run, new[staying[0]])))
        scene = hops[-1].after
    for turn, card in enumerate(homing, 1):
        after = _sent_home(lifted(scene, (card,)), card, homing[turn:], end)
        hops.append(Hop((card,), scene, after))
        scene = after
    return hops
