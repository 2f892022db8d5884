"""A message that must be read in a push notification, where a panel is blank."""

from typing import Any

from bot.chat.layout import lone_button
from bot.games.actions import Button


def plain_message(text: str, button: Button) -> dict[str, Any]:
    """The arguments of `send`."""
    return {"content": text, "view": lone_button(button)}
