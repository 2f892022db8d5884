"""A message, built from top to bottom."""

from collections.abc import Sequence
from functools import cached_property
from io import BytesIO
from typing import Any, Self

import discord
from discord import ui

from bot.chat.ids import Act, Argument, custom_id

Button = ui.Button[ui.LayoutView]

BUTTONS_IN_A_ROW = 3  # as many as fit across a phone
_MENU_OPTIONS = 25


def button(
    label: str,
    act: Act,
    *arguments: Argument,
    style: discord.ButtonStyle = discord.ButtonStyle.secondary,
    disabled: bool = False,
) -> Button:
    return ui.Button(
        label=label, custom_id=custom_id(act, *arguments), style=style, disabled=disabled
    )


def text_box(title: str, example: str, act: Act, *arguments: Argument) -> ui.Modal:
    modal = ui.Modal(title=title, custom_id=custom_id(act, *arguments))
    field: ui.TextInput[ui.Modal] = ui.TextInput(custom_id="text", placeholder=example)
    modal.add_item(ui.Label(text="Move", component=field))
    modal.stop()
    return modal


def escaped(text: str) -> str:
    return discord.utils.escape_mentions(
        discord.utils.escape_markdown(text, ignore_links=False)
    ).replace("<", "<\u200b")


def mention(user_id: int) -> str:
    """Discord shows the member's own name for this, and the bot lets no mention ping."""
    return f"<@{user_id}>"


class Panel:
    def __init__(self, *lines: str | None) -> None:
        self._items: list[ui.Item[ui.LayoutView]] = []
        self._files: dict[str, bytes] = {}
        self.text(*lines)

    def text(self, *lines: str | None) -> Self:
        if content := "\n".join(filter(None, lines)):
            self._items.append(ui.TextDisplay(content))
        return self

    def picture(self, name: str, data: bytes, alt: str) -> Self:
        self._files[name] = data
        item = discord.MediaGalleryItem(f"attachment://{name}", description=alt)
        self._items.append(ui.MediaGallery(item))
        return self

    def file(self, name: str, data: bytes) -> Self:
        self._files[name] = data
        self._items.append(ui.File(f"attachment://{name}"))
        return self

    def buttons(self, *buttons: Button | None, in_a_row: int = BUTTONS_IN_A_ROW) -> Self:
        present = [button for button in buttons if button]
        for start in range(0, len(present), in_a_row):
            self._items.append(ui.ActionRow(*present[start : start + in_a_row]))
        return self

    def menu(
        self, prompt: str, options: Sequence[discord.SelectOption], act: Act, *arguments: Argument
    ) -> Self:
        """As many menus as the options need, each with its number as a last argument."""
        for number, start in enumerate(range(0, len(options), _MENU_OPTIONS)):
            select: ui.Select[ui.LayoutView] = ui.Select(
                custom_id=custom_id(act, *arguments, number),
                placeholder=f"{prompt} (continued)" if number else prompt,
                options=list(options[start : start + _MENU_OPTIONS]),
            )
            self._items.append(ui.ActionRow(select))
        return self

    @cached_property
    def _view(self) -> ui.LayoutView:
        view = ui.LayoutView(timeout=None)
        for item in self._items:
            view.add_item(item)
        view.stop()  # so that discord.py keeps nothing: taps are routed by their ids alone
        return view

    def _uploads(self) -> list[discord.File]:
        return [discord.File(BytesIO(data), name) for name, data in self._files.items()]

    def to_send(self) -> dict[str, Any]:
        return {"view": self._view, **({"files": self._uploads()} if self._files else {})}

    def to_edit(self) -> dict[str, Any]:
        return {"view": self._view, "attachments": self._uploads()}
