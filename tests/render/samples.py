"""Scenes for the picture tests and benchmark."""

import random

from bot.engine import rules
from bot.engine.deals import deal
from bot.engine.moves import Move
from bot.engine.options import legal_moves
from bot.engine.variants import VARIANTS
from bot.wording.scenes import hint_of, scene_of
from render.scene import Deck, Scene

_WINS_OF_DEAL_1 = {
    "penguin": (
        "8C5 9C3 7D5 6S2 7S4 2HA 3DB 2CC 4DD 3C2 3HE KDF TH1 6HG 2C2 6CC 3H6 8HE AC2 2H6 AH6 "
        "KH6 4H7 ASA 6C6 7C3 TC6 6D5 3SC 5C6 4C6 8S3 TD6 TSA 8D4 9D6 QH7 8H3 6H5 TH2 JH^"
    ),
    "freecell": (
        "6SA 6DB 3SC 3D1 2C1 6CD 8H2 3S5 QCC 6S6 TCA 7D7 6H8 6C7 7S2 2H5 8DD 3C^ 3H3 5H6 4C6 "
        "KD8 QS8 TC1 JD8 9C4 QC1 7D2 8CA JH1 4DC 3S^ 4S^ TS1 8C3 KHA 6D7 JSB 5D2 KH5 9D1 8D3 "
        "7D1 8SA TDD 5C4 4D4 7C3 KS7 KCC JS2 TD2 6D^ 6H^ 7D^ 8C^ 8S1 9C2 THA QH7 QDB"
    ),
}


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


def winning_game(game: str = "penguin") -> list[Scene]:
    variant = VARIANTS[game]
    position, title = deal(variant, 1), f"{variant.name} #1"
    scenes = [scene_of(position, title=title, status="0 moves")]
    for count, code in enumerate(_WINS_OF_DEAL_1[game].split(), 1):
        step = rules.play(position, Move.from_code(code))
        position = step.after
        scenes.append(scene_of(position, last_step=step, title=title, status=f"{count} moves"))
    return scenes


def with_long_column(scene: Scene, length: int) -> Scene:
    """The same cards with `length` of them in the second column, and the last column empty."""
    cards = [card for column in scene.columns for card in column]
    long, rest, others = cards[-length:], cards[:-length], len(scene.columns) - 2
    first, *middle = (tuple(rest[slot::others]) for slot in range(others))
    return scene._replace(columns=(first, tuple(long), *middle, ()))


def won(game: str = "penguin", number: int = 8602) -> Scene:
    start = deal(VARIANTS[game], number)
    end = start._replace(
        columns=((),) * len(start.columns), cells=(None,) * len(start.cells), home=(13,) * 4
    )
    return scene_of(end, title=f"{start.variant.name} #{number}", status="Won in 27 · par 25")
