"""Scenes for the picture tests and benchmark."""

import random
from dataclasses import replace

from bot.engine import rules
from bot.engine.deals import deal
from bot.engine.options import legal_moves
from bot.engine.variants import VARIANTS
from bot.services.scenes import hint_of, scene_of
from render.scene import Deck, Scene


def dealt(game: str = "penguin", number: int = 8602, cells: int | None = None) -> Scene:
    variant = VARIANTS[game]
    position = deal(variant, number, cells)
    return scene_of(position, title=f"{variant.name} #{number}", status="0 moves · par 25")


def played(
    game: str, number: int, moves: int, *, hints: bool = False, deck: Deck = Deck.FOUR_COLOUR
) -> list[Scene]:
    """The deal, then a scene after each of up to `moves` random moves."""
    variant, choices = VARIANTS[game], random.Random(number)
    position, step, scenes = deal(variant, number), None, []
    for count in range(moves + 1):
        options = legal_moves(position)
        thrifty = [move for move in options if move.to.zone.value != "cell"]
        pool = thrifty if thrifty and choices.random() < 0.8 else options
        move = choices.choice(pool) if pool else None
        scenes.append(
            scene_of(
                position,
                last_step=step,
                hint=hint_of(move) if hints and move else None,
                title=f"{variant.name} #{number}",
                status=f"{count} moves · par 25",
                deck=deck,
            )
        )
        if move is None:
            break
        step = rules.play(position, move)
        position = step.after
    return scenes


def with_long_column(scene: Scene, length: int) -> Scene:
    """The same cards with `length` of them in the second column, and the last column empty."""
    cards = [card for column in scene.columns for card in column]
    long, rest, others = cards[-length:], cards[:-length], len(scene.columns) - 2
    first, *middle = (tuple(rest[slot::others]) for slot in range(others))
    return replace(scene, columns=(first, tuple(long), *middle, ()))


def won(game: str = "penguin", number: int = 8602) -> Scene:
    start = deal(VARIANTS[game], number)
    end = replace(
        start, columns=((),) * len(start.columns), cells=(None,) * len(start.cells), home=(13,) * 4
    )
    return scene_of(end, title=f"{start.variant.name} #{number}", status="Won in 27 · par 25")
