"""Views and panels as JSON for one page."""

import asyncio
from base64 import b64encode
from collections.abc import Iterable
from dataclasses import dataclass
from mimetypes import guess_type

from bot.chat.layout import Menu, Panel, Part, Picture, Plain
from bot.chat.names import Names
from bot.features.study.panels import ReviewPanel
from bot.features.study.steps import PositionPanel
from bot.games.store import Clock
from bot.locales import spoken
from bot.web.offers import Offers
from bot.web.piles import board_of, moves_by_code
from bot.web.text import Json, lines_of
from bot.web.views import View
from bot.web.words import page_words


def greeting() -> Json:
    return {"language": spoken().replace("_", "-"), "words": page_words()}


@dataclass(frozen=True, slots=True)
class Presenter:
    offers: Offers
    names: Names
    clock: Clock
    guild_id: int | None

    async def text(self, lines: Iterable[str | None]) -> list[Json]:
        markup = await self.names.written_out("\n".join(filter(None, lines)), self.guild_id)
        return lines_of(markup, self.clock())

    async def view(self, view: View) -> Json:
        buttons = self.offers.buttons
        return view.board | {
            "tools": {"undo": view.has_undo, "hint": next(iter(buttons([view.hint])), None)},
            "text": await self.text(view.lines),
            "buttons": buttons(view.buttons),
            "more": {"text": await self.text(view.details), "buttons": buttons(view.more)},
        }

    async def sheet(self, panel: Panel) -> Json:
        """The position that a panel pictures is shown on the board itself."""
        scenes = (part.scene for part in panel.parts if isinstance(part, Picture))
        scene = next(filter(None, scenes), None)
        parts = [shown for part in panel.parts if (shown := await self._part(part))]
        return {
            "board": scene and board_of(scene),
            "parts": parts,
            "number": panel.number if isinstance(panel, PositionPanel) else None,
            "chart": [
                {
                    "number": move.number,
                    "needed": move.after.needed,
                    "quality": move.quality.name.lower(),
                    "action": self.offers.signed(action),
                }
                for move, action in (panel.steps if isinstance(panel, ReviewPanel) else ())
            ],
        }

    def _menu(self, menu: Menu) -> Json:
        """An option that is a move can be picked by touching the cards."""
        moves = moves_by_code(menu.moves_in) if menu.moves_in else {}
        options = [
            {
                "label": one.label,
                "value": self.offers.option(menu.action, one.value),
                "move": moves.get(one.value),
            }
            for one in menu.options
        ]
        return {"prompt": menu.prompt, "action": menu.action.id, "options": options}

    async def _part(self, part: Part) -> Json | None:
        match part:
            case str(markup) | Plain(markup):
                return {"text": await self.text([markup])}
            case list() if buttons := self.offers.buttons(part):
                return {"buttons": buttons}
            case Menu() if not self.offers.needs_discord(part.action):
                return {"menu": self._menu(part)}
            case Picture(name, draw, alt, scene=None) if image := await asyncio.to_thread(draw):
                address = f"data:{guess_type(name)[0]};base64,{b64encode(image).decode()}"
                return {"picture": address, "alt": alt}
        return None
