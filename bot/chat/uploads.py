"""Pictures where Discord takes them, and text where it has limited a server's uploads."""

from collections.abc import Awaitable, Callable
from typing import TypeVar

from bot.chat import permissions
from bot.chat.failures import UPLOADS_LIMITED, ignoring
from bot.chat.layout import Panel, Rendered
from bot.locales import _

Result = TypeVar("Result")


def why_no_file(channel_id: int) -> str:
    if channel_id in permissions.uploads_limited:
        return _("Discord has limited uploads in this server. Ask me for that file in a DM.")
    return _("I need the **Attach Files** permission for that. Ask me in a DM instead.")


async def deliver(
    panel: Panel, channel_id: int, can_attach: bool, send: Callable[[Rendered], Awaitable[Result]]
) -> Result:
    """Send or edit with the panel, and do so again without its pictures if they are refused."""
    with ignoring(UPLOADS_LIMITED):
        return await send(await panel.render(can_attach))
    permissions.uploads_limited[channel_id] = True
    return await send(await panel.render(can_attach=False))
