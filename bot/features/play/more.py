"""What is behind a board's More button: the rules, the ways out, and what had no room."""

from dataclasses import dataclass

from bot.chat.layout import Panel
from bot.chat.requests import Request
from bot.chat.routing import handles
from bot.features.play import actions
from bot.features.play.board_panel import more_panel
from bot.features.play.controls import rules_button
from bot.games.additions import Additions
from bot.games.model import Snapshot
from bot.games.store import Store
from bot.games.views import player_view


@dataclass(frozen=True, slots=True)
class MoreCommands:
    store: Store
    additions: Additions

    def _panel(self, snapshot: Snapshot, game_id: int, user_id: int) -> Panel:
        saved = snapshot.load(game_id)
        if not saved.playing or not (saved.player_id == user_id or saved.mode.shared):
            return Panel(f"**{saved.title}**").buttons(rules_button(saved.variant))
        return more_panel(player_view(saved), self.additions.to(snapshot, saved))

    @handles
    async def show(self, request: Request, tap: actions.ShowMore) -> None:
        await request.send(await self.store.read(self._panel, tap.game_id, request.user_id))
