"""A request from the page. It takes the way that a tap in chat does, and collects its answers."""

from bot.chat.layout import Panel
from bot.chat.requests import Request
from bot.games.model import SavedGame
from bot.web.reading import Seen
from bot.web.sign_ins import Visit


class PageRequest(Request):
    in_chat = False

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit.member, visit.channel_id)
        self.can_attach = False  # the page steps through a game, so no animation is drawn
        self.panel: Panel | None = None
        self.in_place = False
        self.game: SavedGame | None = None
        self.seen: tuple[str, Seen] | None = None  # if a play read it, in this language
        self.note: str | None = None

    async def send(self, panel: Panel, *, private: bool = True) -> None:
        self.panel, self.in_place = panel, False

    async def update(self, panel: Panel) -> None:
        self.panel, self.in_place = panel, True

    async def show_game(self, saved: SavedGame, note: str | None) -> bool:
        self.game, self.note, self.panel = saved, note, None
        return True
