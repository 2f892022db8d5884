"""A request from the page. It takes the way that a tap in chat does, and collects its answers."""

from bot.chat.layout import Panel
from bot.chat.requests import Request
from bot.games.languages import Languages
from bot.games.model import SavedGame
from bot.web.sign_ins import Visit


class PageRequest(Request):
    def __init__(self, visit: Visit, language: str | None = None) -> None:
        super().__init__(visit.member, visit.channel_id)
        self._language = language  # given for a play, which is thus spared a read
        self.can_attach = False  # the page steps through a game, so no animation is drawn
        self.panel: Panel | None = None
        self.in_place = False
        self.game: SavedGame | None = None
        self.note: str | None = None

    async def languages(self, stored: Languages) -> tuple[str, str]:
        return (self._language,) * 2 if self._language else await stored.of(self.asker)

    async def send(self, panel: Panel, *, private: bool = True) -> None:
        self.panel, self.in_place = panel, False

    async def update(self, panel: Panel) -> None:
        self.panel, self.in_place = panel, True

    async def show_game(self, saved: SavedGame, note: str | None) -> bool:
        self.game, self.note, self.panel = saved, note, None
        return True
