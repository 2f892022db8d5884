"""Games and solutions as animations, which are drawn in the search pool."""

import asyncio
from collections.abc import Iterator
from dataclasses import dataclass

from bot.chat.layout import Panel, small
from bot.chat.requests import Request
from bot.engine.game import Game
from bot.features.study.steps import StepTo, win_step_panel
from bot.games import queries
from bot.games.actions import Action, Button, Style
from bot.games.searches import Searches
from bot.locales import _, ngettext
from bot.storage.database import Database
from bot.wording.moves import move_label
from bot.wording.scenes import scenes_of_game
from render.animations.replay import draw_replay

_MOVES_WRITTEN_OUT = 70  # which fit a message even when each suit is an emoji


def step_button(first: Action) -> Button:
    return Button(_("Step through"), first, Style.PRIMARY)


def _written_out(win: Game) -> Iterator[str]:
    """Moves home are in brackets, since they are not on the score."""
    for step in win.line[:_MOVES_WRITTEN_OUT]:
        yield move_label(step.move) if step.move.cost else f"({move_label(step.move)})"
    if win.depth > _MOVES_WRITTEN_OUT:
        yield "…"


@dataclass(frozen=True, slots=True)
class Animations:
    database: Database
    searches: Searches

    async def add(self, panel: Panel, request: Request, title: str, game: Game) -> Panel:
        animation = b""
        if request.can_attach:
            deck = (await self.database.read(queries.preferences, request.user_id)).deck
            animation = await self.searches.run(
                lambda: draw_replay(scenes_of_game(game, title, deck)), request.user_id
            )
        alt = _("An animation of {title}, move by move.", title=title)
        return panel.picture("replay.gif", lambda: animation, alt)

    async def send_win(
        self,
        request: Request,
        title: str,
        win: Game,
        proved: bool,
        step_to: StepTo | None = None,
        step: int | None = None,
    ) -> None:
        """The whole win or, given a step, that position of it.

        `step_to` makes the caller's own action, so each step passes the caller's own gate.
        """
        if step_to and step is not None:
            reader = await self.database.read(queries.preferences, request.user_id)
            panel = await asyncio.to_thread(win_step_panel, title, win, step, reader, step_to)
            await request.update(panel)
            return
        n = win.score
        if proved:
            length = ngettext("The shortest win: {n} move", "The shortest win: {n} moves", n)
        else:
            length = ngettext("The best known win: {n} move", "The best known win: {n} moves", n)
        panel = await self.add(Panel(f"**{title}**", length), request, title, win)
        panel.text(small(", ".join(_written_out(win))))
        await request.send(panel.buttons(step_button(step_to(0)) if step_to else None))
