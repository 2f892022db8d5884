"""Mentions written out, for where no Discord client does that."""

import re
from contextlib import suppress

import discord
from cachetools import TTLCache

from bot.chat.escaping import escaped
from bot.chat.failures import DISCORD_FAILURES
from bot.chat.pacing import Pacer
from bot.locales import _

_MENTION = re.compile(r"<([@#])(\d+)>")


class Names:
    def __init__(self, client: discord.Client, pacer: Pacer) -> None:
        self._client, self._pacer = client, pacer
        self._known = TTLCache[tuple[int | None, int], str](5000, 600)

    def note(self, guild_id: int | None, user_id: int, name: str) -> None:
        self._known[guild_id, user_id] = name

    async def written_out(self, markup: str, guild_id: int | None) -> str:
        names = {
            (sign, named): await self._member(guild_id, int(named))
            if sign == "@"
            else self._channel(int(named))
            for sign, named in _MENTION.findall(markup)
        }
        return _MENTION.sub(lambda found: escaped(names[found[1], found[2]]), markup)

    def _channel(self, channel_id: int) -> str:
        name = getattr(self._client.get_channel(channel_id), "name", None)
        return f"#{name}" if name else _("a channel")

    async def _member(self, guild_id: int | None, user_id: int) -> str:
        if (name := self._known.get((guild_id, user_id))) is None:
            name = ""
            if guild_id:
                await self._pacer.wait()
                with suppress(*DISCORD_FAILURES):
                    # By the route alone, since the server may be on another process's shard.
                    member = await self._client.http.get_member(guild_id, user_id)
                    user = member["user"]
                    name = member.get("nick") or user.get("global_name") or user["username"]
            self.note(guild_id, user_id, name)
        return name or _("Unknown member")
