"""A position as piles, and its moves between them. The page knows no more of the rules."""

from functools import cache

from bot.engine.cards import CODES, RANK_CODES, Card, card_of
from bot.engine.game import Game
from bot.engine.moves import CELL, COLUMN, HOME, Move, Place
from bot.engine.options import best_of, legal_moves
from bot.engine.position import Position
from bot.engine.rules import play
from bot.locales import _, per_language
from bot.web.text import Json
from bot.wording.pictures import spoken_suit
from bot.wording.scenes import spot_of
from render.scene import Foundation, Scene, Spot

_GROUPS = {"cell": 0, "foundation": 1, "column": 2}


def _id(spot: Spot) -> str:
    return f"{spot.zone}-{spot.slot}"


@cache
def pile_id(place: Place, card: Card) -> str:
    return _id(spot_of(place, card))


def place_of(pile: str) -> Place:
    """Any foundation stands for the card's own."""
    zone, _dash, slot = pile.partition("-")
    return HOME if zone == "foundation" else Place(CELL if zone == "cell" else COLUMN, int(slot))


@per_language(1024)
def _place(zone: str, slot: int, empty: str | None, suit: str | None) -> Json:
    spot = Spot(zone, slot)  # type: ignore[arg-type]
    if suit:
        name = _("Home: {suit}", suit=spoken_suit(suit))
    elif zone == "cell":
        name = _("Cell {label}", label=spot.label)
    else:
        name = _("Column {label}", label=spot.label)
    place = {"id": _id(spot), "name": name, "group": _GROUPS[zone], "fan": zone == "column"}
    return place | {"label": None if suit else spot.label, "empty": empty, "suit": suit}


def _home(foundation: Foundation, base: str) -> tuple[str, ...]:
    ranks = (RANK_CODES * 2)[RANK_CODES.index(base) :]
    count = ranks.index(foundation.top[0]) + 1 if foundation.top else 0
    return tuple(rank + foundation.suit for rank in ranks[:count])


def board_of(scene: Scene) -> Json:
    base, hint = scene.beak[0] if scene.beak else "A", scene.hint
    piles = [
        _place("cell", slot, None, None) | {"cards": [card] if card else []}
        for slot, card in enumerate(scene.cells)
    ]
    piles += [
        _place("foundation", slot, base, one.suit) | {"cards": _home(one, base)}
        for slot, one in enumerate(scene.foundations)
    ]
    piles += [
        _place("column", slot, scene.empty_column_takes, None) | {"cards": cards}
        for slot, cards in enumerate(scene.columns)
    ]
    return {
        "title": scene.title,
        "status": scene.status,
        "deck": scene.deck,
        "piles": piles,
        "marked": scene.beak,
        "moved": scene.moved,
        "hint": hint and {"card": hint.card, "to": hint.to and _id(hint.to)},
        "rule": scene.words.rule.replace("*", ""),
    }


def taps_among(position: Position, moves: list[Move]) -> dict[Card, Move]:
    of_card: dict[Card, list[Move]] = {}
    for move in moves:
        of_card.setdefault(move.card, []).append(move)
    return {card: best_of(position, own)[0] for card, own in of_card.items()}


def taps_in(position: Position) -> dict[Card, Move]:
    """What a tap on each card plays."""
    return taps_among(position, legal_moves(position))


def moves_in(position: Position, moves: list[Move]) -> list[Json]:
    taps, listed = taps_among(position, moves), []
    cells, columns = position.free_cells, position.empty_columns
    for move in moves:
        step, (card, to) = play(position, move), move
        alike = cells if to in cells else columns if to in columns else [to]
        one: Json = {
            "card": CODES[card],
            "to": [pile_id(place, card) for place in alike],
            "best": taps[card] is move,
            "then": [(CODES[gone], pile_id(HOME, gone)) for gone in step.automatic],
        }
        listed.append(one)
    return listed


def moves_by_code(position: Position) -> dict[str, Json]:
    moves = legal_moves(position)
    listed = moves_in(position, moves)
    return {move.code: one for move, one in zip(moves, listed, strict=True)}


def _changed(before: Position, after: Position) -> Json:
    changed: dict[str, list[Card | None]] = {}
    for slot, (was, cards) in enumerate(zip(before.columns, after.columns, strict=True)):
        if cards != was:
            changed[f"column-{slot}"] = [*cards]
    for slot, (held, card) in enumerate(zip(before.cells, after.cells, strict=True)):
        if card != held:
            changed[f"cell-{slot}"] = [card]
    for suit, (had, count) in enumerate(zip(before.home, after.home, strict=True)):
        if count != had:
            changed[f"foundation-{suit}"] = [
                card_of(after.base_rank + n, suit) for n in range(count)
            ]
    return {pile: [CODES[card] for card in cards if card] for pile, cards in changed.items()}


def undo_and_redo(game: Game) -> Json:
    """The piles that each would change."""
    undone, redone = game.last_action, game.next_action
    return {
        "undo": _changed(game.position, undone[0].before) if undone else None,
        "redo": _changed(game.position, redone[-1].after) if redone else None,
    }
