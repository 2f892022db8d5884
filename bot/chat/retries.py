"""The two cases in which discord.py's own retries do harm."""

from http import HTTPStatus

import aiohttp
import discord
from cachetools import LRUCache

from bot.chat.controls import control_ids
from bot.chat.failures import TOO_MANY_OLD_EDITS


def report_capped_edits() -> aiohttp.TraceConfig:
    """Make every refusal to edit an old message a `RateLimited`, however short its wait.

    discord.py would sit it out, and hold up all the channel's edits meanwhile. It is raised from
    within the request because cancelling one can leave discord.py's global lock shut.
    """

    async def check(
        session: aiohttp.ClientSession, context: object, ended: aiohttp.TraceRequestEndParams
    ) -> None:
        response = ended.response
        limited = response.status == HTTPStatus.TOO_MANY_REQUESTS and "channels" in ended.url.parts
        if limited and response.content_type == "application/json":
            refusal = await response.json()
            if refusal.get("code") == TOO_MANY_OLD_EDITS:
                raise discord.RateLimited(refusal["retry_after"])

    trace = aiohttp.TraceConfig()
    trace.on_request_end.append(check)
    return trace


class Repeats:
    """A follow-up takes no nonce, so one that is accepted but answered with 502 is posted twice."""

    def __init__(self) -> None:
        self._latest = LRUCache[tuple[int, int], int](1000)

    def repeated_by(self, message: discord.Message) -> int | None:
        """The id of an earlier answer to the same interaction, with the very same buttons."""
        if not message.interaction_metadata or message.flags.ephemeral:
            return None
        if not (controls := control_ids(message)):
            return None
        key = message.interaction_metadata.id, hash(tuple(controls))
        earlier, self._latest[key] = self._latest.get(key), message.id
        return None if earlier == message.id else earlier
