"""Asking Discord about a server's members."""

import discord

from bot.chat.failures import UNKNOWN_MEMBER, ignoring


async def member_of(guild: discord.Guild, user_id: int) -> discord.Member | None:
    """One member can be fetched without the privileged intent that lists them all."""
    with ignoring(UNKNOWN_MEMBER):
        return await guild.fetch_member(user_id)
    return None
