"""`penguin show`: play typed moves on a deal and show the position."""

import json
from collections.abc import Iterable
from pathlib import Path

import click

from bot.cli.board_file import load_board
from bot.cli.deal_options import (
    board_option,
    cells_option,
    game_option,
    plain_refusals,
    whole_number,
)
from bot.engine.cards import Card, Suit
from bot.engine.deals import LAST_DEAL
from bot.engine.game import Game, Setup
from bot.engine.notation import read
from bot.engine.rules import Step
from bot.engine.variants import Variant
from bot.wording.moves import describe
from bot.wording.pictures import text_board
from bot.wording.scenes import scene_of
from render.scene import Scene


@click.command()
@game_option
@click.option(
    "--deal",
    callback=whole_number(1, LAST_DEAL),
    metavar="N",
    help="The deal's number.",
)
@board_option
@cells_option
@click.option(
    "--moves",
    "texts",
    multiple=True,
    metavar="TEXT",
    help="Moves as a player would type them: “2 to 5, 3 to cell”. May be given more than once.",
)
@click.option("--image", metavar="FILE", help="Also save the board as a PNG picture.")
@click.option("--json", "as_json", is_flag=True, help="Print the position as JSON.")
def show(
    variant: Variant,
    deal: int | None,
    board: str | None,
    cells: int | None,
    texts: tuple[str, ...],
    image: str | None,
    as_json: bool,
) -> None:
    """Play typed moves on a deal or a board, and show the position."""
    if (deal is None) == (board is None):
        raise click.ClickException("Give either --deal or --board.")
    with plain_refusals():
        setup = Setup(variant, deal or 0, cells)
        start = setup.start() if board is None else load_board(board, variant, cells)
        game = _played(Game(setup, start), texts, deal)
    scene = scene_of(
        game.position,
        last_step=game.last_step,
        title=f"{variant.name} #{deal}" if deal else variant.name,
        status=f"{game.score} move{'' if game.score == 1 else 's'}",
    )
    if image is not None:
        _save_picture(scene, Path(image))
    if as_json:
        click.echo(json.dumps(_record(game)))
    else:
        moves = "\n".join(map(_told, game.line))
        click.echo("\n\n".join(filter(None, [moves, text_board(scene)])))


def _played(game: Game, texts: Iterable[str], deal: int | None) -> Game:
    for text in filter(str.strip, texts):
        just_gone = game.last_step.automatic if game.last_step else ()
        reading = read(game.position, text, just_gone=just_gone, deal=deal)
        game = game.play_reading(reading)
    return game


def _told(step: Step) -> str:
    gone = f", then {' '.join(map(str, step.automatic))} home" if step.automatic else ""
    return describe(step) + gone


def _save_picture(scene: Scene, path: Path) -> None:
    from render.board.picture import draw_board  # Pillow is slow to load

    picture = draw_board(scene)
    try:
        path.write_bytes(picture)
    except OSError as error:
        raise click.ClickException(f"Can't write {path}: {error.strerror}.") from None


def _record(game: Game) -> dict[str, object]:
    position = game.position
    return {
        "columns": [[card.code for card in cards] for cards in position.columns],
        "cells": [_code(card) for card in position.cells],
        "foundations": {suit.code: _code(position.foundation_top(suit)) for suit in Suit},
        "played": [step.move.text for step in game.line],
        "score": game.score,
        "won": position.won,
    }


def _code(card: Card | None) -> str | None:
    return card.code if card else None
