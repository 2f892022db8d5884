"""Games and solutions as animations, which are drawn in the search pool."""

from dataclasses import dataclass

from bot.chat.layout import Panel, small
from bot.chat.requests import Request
from bot.engine.game import Game
from bot.games import queries
from bot.games.searches import Searches
from bot.locales import ngettext
from bot.storage.database import Database
from bot.wording.moves import move_label
from bot.wording.scenes import scenes_of_line
from render.animations.replay import draw_replay

_MOVES_WRITTEN_OUT = 120


@dataclass(frozen=True, slots=True)
class Animations:
    database: Database
    searches: Searches

    async def add(self, panel: Panel, request: Request, title: str, game: Game) -> Panel:
        animation = b""
        if request.can_attach:
            deck = (await self.database.read(queries.preferences, request.user_id)).deck
            animation = await self.searches.run(
                lambda: draw_replay(scenes_of_line(game.line, title, deck)), request.user_id
            )
        alt = ngettext(
            "An animation of {title}, in {n} step.",
            "An animation of {title}, in {n} steps.",
            game.depth,
            title=title,
        )
        return panel.picture("replay.gif", lambda: animation, alt)

    async def send_win(self, request: Request, title: str, win: Game, proved: bool) -> None:
        n = win.score
        if proved:
            length = ngettext("The shortest win: {n} move", "The shortest win: {n} moves", n)
        else:
            length = ngettext("The best known win: {n} move", "The best known win: {n} moves", n)
        panel = await self.add(Panel(f"**{title}**", length), request, title, win)
        moves = ", ".join(move_label(step.move) for step in win.line[:_MOVES_WRITTEN_OUT])
        await request.send(panel.text(small(moves)))
