"""A scene as part of a message: a picture where it can be, text where it cannot."""

import asyncio
from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache

from bot.chat.panel import Panel
from render.board import draw_board
from render.celebration import draw_celebration
from render.scene import Scene
from render.text import alt_text, text_board

NO_PICTURES = "-# I need the **Attach Files** permission to show pictures here."


@lru_cache(maxsize=32)
def _drawn(scene: Scene) -> bytes:
    """A player, their spectators and every server's daily post share one drawing."""
    return draw_celebration(scene) if scene.won else draw_board(scene)


async def add_scene(panel: Panel, scene: Scene, can_attach: bool, as_text: bool = False) -> Panel:
    if as_text or not can_attach:
        board = text_board(replace(scene, title="", status=""))  # the heading has those
        return panel.text(f"```\n{board}\n```", None if as_text else NO_PICTURES)
    if scene.won:
        return panel.picture("win.gif", await asyncio.to_thread(_drawn, scene), alt_text(scene))
    # On the event loop: a board takes less time than a thread spends contending for the GIL.
    return panel.picture("board.png", _drawn(scene), alt_text(scene))


async def add_drawing(
    panel: Panel, draw: Callable[[], bytes], alt: str, can_attach: bool, name: str = "chart.png"
) -> Panel:
    if not can_attach:
        return panel.text(NO_PICTURES)
    return panel.picture(name, await asyncio.to_thread(draw), alt)
