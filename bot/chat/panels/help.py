"""How to play, worked out from the game's own record."""

from collections.abc import Iterator
from functools import cache

from discord import ButtonStyle

from bot.chat.ids import Act
from bot.chat.panel import Panel, button
from bot.chat.panels.pictures import add_drawing
from bot.engine.deals import deal
from bot.engine.moves import Zone
from bot.engine.options import legal_moves
from bot.engine.position import Position
from bot.engine.rules import rank_with_article
from bot.engine.variants import Build, EmptyColumn, RunLimit, Variant
from bot.services.scenes import hint_of, scene_of
from render.guide import draw_guide
from render.scene import Note, Spot

_RUNS = {
    RunLimit.NONE: "A run of any length, or part of one, moves as one.",
    RunLimit.FREE_CELLS: "A run moves as one, up to one card more than there are free cells.",
    RunLimit.FREE_CELLS_AND_COLUMNS: (
        "A run moves as one, up to one card more than there are free cells, doubled for each"
        " other empty column."
    ),
}


def _building(variant: Variant) -> str:
    return "in suit" if variant.build is Build.IN_SUIT else "in alternating colours"


def _rules(variant: Variant) -> Iterator[str]:
    start = "the rank of the beak, the first card dealt" if variant.has_beak else "the Ace"
    yield f"**Send all 52 cards home.** Foundations build up in suit from {start}."
    wrap = " Ranks wrap: a King goes on an Ace, and an Ace follows a King home."
    yield f"**Columns** build down {_building(variant)}.{wrap if variant.has_beak else ''}"
    yield _RUNS[variant.run_limit]
    last = "the rank below the beak" if variant.has_beak else "a King"
    takes = "any card" if variant.empty_column is EmptyColumn.ANY_CARD else f"only {last}"
    yield f"**An empty column** takes {takes}. The {variant.cells} **cells** hold one card each."
    yield "**Fewest moves wins.** Moves home are free, undone moves count, and par is the minimum."


def _notes(position: Position, example: str) -> Iterator[Note]:
    variant = position.variant
    yield Note(Spot("cell", len(position.cells) - 1), "Park any one card in a free cell.")
    first = rank_with_article(position.base_rank)
    yield Note(Spot("foundation", 0), f"Build each suit up from {first} to win.")
    if position.beak:
        yield Note(position.beak.code, "Dig out the beak: it starts the last foundation.")
    yield Note(example, f"Build down {_building(variant)}.")
    restricted = variant.empty_column is EmptyColumn.LAST_RANK
    takes = f"only {rank_with_article(position.last_rank)}" if restricted else "any card"
    yield Note(Spot("column", variant.columns - 1), f"An empty column takes {takes}.")


@cache
def guide_picture(variant: Variant) -> bytes:
    """The first deal that opens with a card to build on another."""
    position, move = next(
        (position, move)
        for position in (deal(variant, number) for number in range(1, 100))
        for move in legal_moves(position)
        if move.to.zone is Zone.COLUMN and move.card not in position.cells
    )
    scene = scene_of(position, hint=hint_of(move), title=f"How to play {variant.name}")
    return draw_guide(scene, list(_notes(position, move.card.code)))


async def help_panel(variant: Variant, can_attach: bool) -> Panel:
    panel = Panel(f"## How to play {variant.name}")
    alt = f"A deal of {variant.name}, with notes on its cells, foundations and columns."
    await add_drawing(panel, lambda: guide_picture(variant), alt, can_attach, "guide.png")
    panel.text(*(f"- {rule}" for rule in _rules(variant)))
    panel.text(
        "**To move,** tap a button, or type with `/move`, in a DM or after mentioning me:"
        " `3 to cell`, `2 to 5`, `8c on 9c`, `a home`, just `8c`, or several at once.",
        "-# `/play` `/daily` `/hint` `/undo` `/review` `/watch` `/stats` `/settings` `/mydata`",
    )
    return panel.buttons(
        button(f"Play {variant.name}", Act.NEW_GAME, variant.id, style=ButtonStyle.success)
    )
