"""A message, described from top to bottom. It is drawn only when it is sent."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from io import BytesIO
from typing import Any, Self

import discord
from discord import ButtonStyle, ui

from bot.chat.actions import Action, Cancel
from bot.locales import _
from bot.wording.pictures import alt_text, text_board
from render.animations.celebration import draw_celebration
from render.board.picture import draw_board
from render.scene import Scene

BUTTONS_IN_A_ROW = 3  # as many as fit across a phone
_MENU_OPTIONS = 25

Item = ui.Item[ui.LayoutView]


@dataclass(frozen=True, slots=True)
class Button:
    label: str
    action: Action
    style: ButtonStyle = ButtonStyle.secondary
    disabled: bool = False


@dataclass(frozen=True, slots=True)
class _Picture:
    name: str
    draw: Callable[[], bytes]
    alt: str
    instead: Callable[[], str] | None = None  # for where pictures are not allowed
    quick: bool = False  # takes less time than a thread would spend contending for the GIL


@dataclass(frozen=True, slots=True)
class Rendered:
    view: ui.LayoutView
    files: dict[str, bytes]

    def _uploads(self) -> list[discord.File]:
        return [discord.File(BytesIO(data), name) for name, data in self.files.items()]

    def to_send(self) -> dict[str, Any]:
        return {"view": self.view, **({"files": self._uploads()} if self.files else {})}

    def to_edit(self) -> dict[str, Any]:
        return {"view": self.view, "attachments": self._uploads()}


@lru_cache(maxsize=32)
def _drawn(scene: Scene) -> bytes:
    """A player, their spectators and every server's post share one drawing."""
    return draw_celebration(scene) if scene.won else draw_board(scene)


def _as_text(scene: Scene) -> str:
    return f"```\n{text_board(replace(scene, title='', status=''))}\n```"  # a heading has those


class Panel:
    def __init__(self, *lines: str | None) -> None:
        self._parts: list[Item | _Picture] = []
        self._files: dict[str, bytes] = {}
        self.text(*lines)

    def text(self, *lines: str | None) -> Self:
        if content := "\n".join(filter(None, lines)):
            self._parts.append(ui.TextDisplay(content))
        return self

    def picture(self, name: str, draw: Callable[[], bytes], alt: str) -> Self:
        self._parts.append(_Picture(name, draw, alt))
        return self

    def scene(self, scene: Scene, as_text: bool = False) -> Self:
        if as_text:
            return self.text(_as_text(scene))
        name, draw = "win.gif" if scene.won else "board.png", partial(_drawn, scene)
        instead = partial(_as_text, scene)
        self._parts.append(_Picture(name, draw, alt_text(scene), instead, quick=not scene.won))
        return self

    def file(self, name: str, data: bytes) -> Self:
        self._files[name] = data
        self._parts.append(ui.File(f"attachment://{name}"))
        return self

    def buttons(self, *buttons: Button | None, in_a_row: int = BUTTONS_IN_A_ROW) -> Self:
        items: list[Item] = [
            ui.Button(label=b.label, custom_id=b.action.id, style=b.style, disabled=b.disabled)
            for b in filter(None, buttons)
        ]
        for start in range(0, len(items), in_a_row):
            self._parts.append(ui.ActionRow(*items[start : start + in_a_row]))
        return self

    def confirm(self, label: str, action: Action) -> Self:
        return self.buttons(
            Button(label, action, ButtonStyle.danger), Button(_("Cancel"), Cancel())
        )

    def menu(
        self, prompt: str, options: Sequence[discord.SelectOption], action: Callable[[int], Action]
    ) -> Self:
        """As many menus as the options need. The action is made from each one's number."""
        for number, start in enumerate(range(0, len(options), _MENU_OPTIONS)):
            select: ui.Select[ui.LayoutView] = ui.Select(
                custom_id=action(number).id,
                placeholder=_("{prompt} (continued)", prompt=prompt) if number else prompt,
                options=list(options[start : start + _MENU_OPTIONS]),
            )
            self._parts.append(ui.ActionRow(select))
        return self

    def role_menu(self, prompt: str, action: Action) -> Self:
        self._parts.append(ui.ActionRow(ui.RoleSelect(custom_id=action.id, placeholder=prompt)))
        return self

    async def render(self, can_attach: bool = True) -> Rendered:
        view, files = ui.LayoutView(timeout=None), dict(self._files)
        for part in self._parts:
            if not isinstance(part, _Picture):
                view.add_item(part)
            elif can_attach:
                files[part.name] = part.draw() if part.quick else await asyncio.to_thread(part.draw)
                item = discord.MediaGalleryItem(f"attachment://{part.name}", description=part.alt)
                view.add_item(ui.MediaGallery(item))
            else:
                reason = small(_("I need the **Attach Files** permission to show pictures here."))
                lines = [part.instead(), reason] if part.instead else [reason]
                view.add_item(ui.TextDisplay("\n".join(lines)))
        view.stop()  # so that discord.py keeps nothing: taps are routed by their ids alone
        return Rendered(view, files)


def move_box(title: str, action: Action) -> ui.Modal:
    modal = ui.Modal(title=title, custom_id=action.id)
    field: ui.TextInput[ui.Modal] = ui.TextInput(custom_id="text", placeholder=_("3 to cell"))
    modal.add_item(ui.Label(text=_("Move"), component=field))
    modal.stop()
    return modal


def small(line: str) -> str:
    return f"-# {line}"


def escaped(text: str) -> str:
    return discord.utils.escape_mentions(
        discord.utils.escape_markdown(text, ignore_links=False)
    ).replace("<", "<\u200b")


def mention(user_id: int) -> str:
    """Discord shows the member's own name for this, and the bot lets no mention ping."""
    return f"<@{user_id}>"
