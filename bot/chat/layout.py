"""A message, described from top to bottom. It is drawn only when it is sent."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from io import BytesIO
from textwrap import shorten
from typing import Any, NamedTuple, Self

import discord
from discord import ui

from bot.chat import emojis
from bot.engine.position import Position
from bot.games.actions import Action, Button, Cancel, Style
from bot.locales import _, speaking, spoken
from bot.wording.pictures import alt_text, text_board
from render.animations.celebration import draw_celebration
from render.board.picture import draw_board
from render.scene import Deck, Scene
from render.text_grid import PHONE_WIDTH

BUTTONS_IN_A_ROW = 3  # as many as fit across a phone
MENU_OPTIONS = 25
_CHARACTERS, _BUTTON_LABEL, _OPTION_TEXT = 4000, 80, 100

_STYLES = {
    Style.PLAIN: discord.ButtonStyle.secondary,
    Style.PRIMARY: discord.ButtonStyle.primary,
    Style.SUCCESS: discord.ButtonStyle.success,
    Style.DANGER: discord.ButtonStyle.danger,
}

Item = ui.Item[ui.LayoutView]


@dataclass(frozen=True, slots=True)
class Picture:
    name: str
    draw: Callable[[], bytes]
    alt: str
    instead: Callable[[], str] | None = None  # for where pictures are not allowed
    quick: bool = False  # takes less time than a thread would spend contending for the GIL
    declined: bool = False  # its reader prefers the words
    scene: Scene | None = None  # if it is of a position

    def in_words(self, says_why: bool = True) -> str:
        reason = small(
            _("I can't show pictures here: I need **Attach Files**, and uploads to be open.")
        )
        explained = says_why and not self.declined
        lines = self.instead() if self.instead else None, reason if explained else None
        return "\n".join(filter(None, lines))


@dataclass(frozen=True, slots=True)
class Menu:
    prompt: str
    options: Sequence[discord.SelectOption]
    action: Action
    moves_in: Position | None = None  # if its values are the codes of moves


@dataclass(frozen=True, slots=True)
class _RoleMenu:
    prompt: str
    action: Action


@dataclass(frozen=True, slots=True)
class _File:
    name: str


class _Link(NamedTuple):
    label: str
    url: str


class Plain(NamedTuple):
    text: str


Part = str | Plain | list[Button] | Menu | _RoleMenu | _File | _Link | Picture


@dataclass(frozen=True, slots=True)
class Rendered:
    view: ui.LayoutView
    files: dict[str, bytes]

    def _uploads(self) -> list[discord.File]:
        return [discord.File(BytesIO(data), name) for name, data in self.files.items()]

    def to_send(self) -> dict[str, Any]:
        return {"view": self.view, **({"files": self._uploads()} if self.files else {})}

    def to_edit(self) -> dict[str, Any]:
        quiet = discord.AllowedMentions.none()  # an edit without it allows every mention
        return {"view": self.view, "attachments": self._uploads(), "allowed_mentions": quiet}


@lru_cache(maxsize=32)
def _drawn(scene: Scene) -> bytes:
    """A player, their spectators and every server's post share one drawing."""
    return draw_celebration(scene) if scene.won else draw_board(scene)


def _as_text(scene: Scene) -> str:
    status = shorten(scene.status, PHONE_WIDTH, placeholder="…")  # a second line would move buttons
    board = text_board(scene._replace(title="", status=status))  # the message has the title
    signs = emojis.as_letterforms(board, _CHARACTERS)
    return f"```\n{signs}\u200b\n```"  # Discord would trim blank lines at the end


class Panel:
    """Suits are written as plain signs, and become emojis in the deck of the panel's scene."""

    def __init__(self, *lines: str | None) -> None:
        self.parts: list[Part] = []
        self._files: dict[str, bytes] = {}
        self._deck, self._language = Deck.FOUR_COLOUR, spoken()
        self.text(*lines)

    def in_deck(self, deck: Deck) -> Self:
        """For a panel that names cards but has no scene."""
        self._deck = deck
        return self

    def text(self, *lines: str | None) -> Self:
        if content := "\n".join(filter(None, lines)):
            self.parts.append(content)
        return self

    def plain_text(self, text: str) -> Self:
        """With suits as letterforms, since an emoji can make its line taller."""
        self.parts.append(Plain(emojis.as_letterforms(text, _CHARACTERS)))
        return self

    def picture(
        self,
        name: str,
        draw: Callable[[], bytes],
        alt: str,
        instead: Callable[[], str] | None = None,
    ) -> Self:
        self.parts.append(Picture(name, draw, alt, instead))
        return self

    def scene(self, scene: Scene, as_text: bool = False) -> Self:
        name, draw = "win.gif" if scene.won else "board.png", partial(_drawn, scene)
        alt, instead = "" if as_text else alt_text(scene), partial(_as_text, scene)
        self.parts.append(Picture(name, draw, alt, instead, not scene.won, as_text, scene))
        return self.in_deck(scene.deck)

    def file(self, name: str, data: bytes) -> Self:
        self._files[name] = data
        self.parts.append(_File(name))
        return self

    def buttons(self, *buttons: Button | None, in_a_row: int = BUTTONS_IN_A_ROW) -> Self:
        given = list(filter(None, buttons))
        self.parts += (given[at : at + in_a_row] for at in range(0, len(given), in_a_row))
        return self

    def link(self, label: str, url: str) -> Self:
        self.parts.append(_Link(label, url))
        return self

    def confirm(self, label: str, action: Action) -> Self:
        return self.buttons(Button(label, action, Style.DANGER), Button(_("Cancel"), Cancel()))

    def menu(
        self,
        prompt: str,
        options: Sequence[discord.SelectOption],
        action: Callable[[int], Action],
        moves_in: Position | None = None,
    ) -> Self:
        """As many menus as the options need. The action is made from each one's number.

        With no options there is one menu, which is disabled.
        """
        for number, start in enumerate(range(0, len(options) or 1, MENU_OPTIONS)):
            words = _("{prompt} (continued)", prompt=prompt) if number else prompt
            some = options[start : start + MENU_OPTIONS]
            self.parts.append(Menu(words, some, action(number), moves_in))
        return self

    def role_menu(self, prompt: str, action: Action) -> Self:
        self.parts.append(_RoleMenu(prompt, action))
        return self

    @property
    def last_button(self) -> Button:
        return [part for part in self.parts if isinstance(part, list)][-1][-1]

    @property
    def gist(self) -> list[object]:
        """Equal for two panels that show the same."""
        return [
            part.alt
            if isinstance(part, Picture)
            else part.action
            if isinstance(part, Menu)
            else part
            for part in self.parts
        ]

    def _arranged(self, can_attach: bool) -> list[Part]:
        """The parts, with words in place of each picture that is not to be shown."""
        pictures = [part for part in self.parts if isinstance(part, Picture)]
        arranged = (
            part.in_words(says_why=part is pictures[-1])
            if isinstance(part, Picture) and (part.declined or not can_attach)
            else part
            for part in self.parts
        )
        return [part for part in arranged if part]

    async def render(self, can_attach: bool = True) -> Rendered:
        view, files = ui.LayoutView(timeout=None), dict(self._files)
        with speaking(self._language):
            parts, deck = self._arranged(can_attach), self._deck
        texts = (part.text if isinstance(part, Plain) else part for part in parts)
        room = _CHARACTERS - sum(len(text) for text in texts if isinstance(text, str))
        for part in parts:
            match part:
                case str():
                    shown = emojis.in_text(part, deck, room)
                    room -= len(shown) - len(part)
                    view.add_item(ui.TextDisplay(shown))
                case Plain(text):
                    view.add_item(ui.TextDisplay(text))
                case list():
                    view.add_item(ui.ActionRow(*(_button(one, deck) for one in part)))
                case Menu():
                    view.add_item(ui.ActionRow(_select(part, deck)))
                case _RoleMenu(prompt, action):
                    view.add_item(
                        ui.ActionRow(ui.RoleSelect(custom_id=action.id, placeholder=prompt))
                    )
                case _Link(label, url):
                    view.add_item(ui.ActionRow(ui.Button(label=label, url=url)))
                case _File(name):
                    view.add_item(ui.File(f"attachment://{name}"))
                case Picture(name, draw, alt):
                    files[name] = draw() if part.quick else await asyncio.to_thread(draw)
                    item = discord.MediaGalleryItem(f"attachment://{name}", description=alt)
                    view.add_item(ui.MediaGallery(item))
        view.stop()  # so that discord.py keeps nothing: taps are routed by their ids alone
        return Rendered(view, files)


def _button(button: Button, deck: Deck) -> Item:
    emoji, label = emojis.on_label(button.label, deck, _BUTTON_LABEL)
    return ui.Button(
        label=label,
        emoji=emoji,
        custom_id=button.action.id,
        style=_STYLES[button.style],
        disabled=button.disabled,
    )


def _select(menu: Menu, deck: Deck) -> Item:
    uploaded = emojis.version()
    options = [_shown(option, deck, uploaded) for option in menu.options]
    return ui.Select(
        custom_id=menu.action.id,
        placeholder=menu.prompt,
        options=options or [discord.SelectOption(label=menu.prompt)],  # Discord requires one
        disabled=not options,
    )


@lru_cache(2048)
def _shown(option: discord.SelectOption, deck: Deck, _uploaded: int) -> discord.SelectOption:
    """Kept by the option's identity, since a board's menu is mostly that of the board before."""
    emoji, label = emojis.on_label(option.label, deck, _OPTION_TEXT)
    return discord.SelectOption(
        label=label,
        value=option.value,
        description=option.description and emojis.as_letterforms(option.description, _OPTION_TEXT),
        emoji=option.emoji or emoji,
        default=option.default,
    )


def lone_button(button: Button) -> ui.View:
    """For a message of plain text."""
    label, action, style = button[:3]
    view = ui.View(timeout=None)
    view.add_item(ui.Button(label=label, custom_id=action.id, style=_STYLES[style]))
    view.stop()
    return view


def move_box(title: str, action: Action) -> ui.Modal:
    modal = ui.Modal(title=title, custom_id=action.id)
    field: ui.TextInput[ui.Modal] = ui.TextInput(custom_id="text", placeholder=_("3 to cell"))
    modal.add_item(ui.Label(text=_("Move"), component=field))
    modal.stop()
    return modal


def small(line: str) -> str:
    return f"-# {line}"


def mention(user_id: int) -> str:
    """Discord shows the member's own name for this, and the bot lets no mention ping."""
    return f"<@{user_id}>"
