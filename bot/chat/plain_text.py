"""A message that must be read in a push notification, where a panel is blank."""

from typing import Any

import discord

from bot.chat.layout import Button


def plain_message(text: str, button: Button) -> dict[str, Any]:
    """The arguments of `send`."""
    view = discord.ui.View(timeout=None).add_item(
        discord.ui.Button(label=button.label, custom_id=button.action.id, style=button.style)
    )
    view.stop()  # taps are routed by their ids alone
    return {"content": text, "view": view}
