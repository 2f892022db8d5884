"""What a feature says that a message should be."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import discord

from bot.chat.failures import Refused
from bot.chat.layout import Panel, lone_button
from bot.chat.places import Place
from bot.games.actions import Action, Button
from bot.games.model import Transaction


class PlainText(NamedTuple):
    """For a message that must be read in a push notification, where a panel is blank."""

    text: str
    button: Button

    def to_send(self) -> dict[str, Any]:
        return {"content": self.text, "view": lone_button(self.button)}


class Sending(NamedTuple):
    """How a message that has no id yet is sent."""

    marker: Action | str  # a button or a first line of its own, by which a lost one is found
    record: Callable[[Transaction, int], bool]  # given its id. False has it removed again
    first_as: PlainText | None = None
    too_late: bool = False  # one that an earlier try left is kept, but none is sent


@dataclass(frozen=True, slots=True)
class Wanted:
    """The callbacks may run twice, or after the facts have changed."""

    place: Place
    panel: Panel | None  # None leaves plain text as it was sent
    sending: Sending | None = None
    # An edit repeats these, or it would take away the highlight of a ping.
    mentions: discord.AllowedMentions = field(default_factory=discord.AllowedMentions.none)
    on_shown: Callable[[Transaction], object] | None = None
    on_refused: Callable[[Transaction, Refused], object] | None = None
    # Discord rations edits to old messages. Given a way to forget its id, one is sent afresh.
    forget: Callable[[Transaction], object] | None = None
    # An archived thread takes no edit, and an edit may be what removes an erased member's name.
    reopens_thread: bool = True
