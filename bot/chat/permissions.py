"""What the bot needs to be allowed, and what it lacks."""

import discord

from bot.locales import N_, _

_NAMES = {
    "view_channel": N_("View Channel"),
    "send_messages": N_("Send Messages"),
    "send_messages_in_threads": N_("Send Messages in Threads"),
    "attach_files": N_("Attach Files"),
    "read_message_history": N_("Read Message History"),
}
NEEDED = discord.Permissions(**dict.fromkeys(_NAMES, True))


def granted(bot: discord.Client, channel_id: int) -> discord.Permissions | None:
    """The bot's permissions in a server's channel; None where this process cannot tell."""
    channel = bot.get_channel(channel_id)
    if isinstance(channel, discord.Thread) and not channel.parent:
        return None
    if isinstance(channel, discord.abc.GuildChannel | discord.Thread) and channel.guild.me:
        return channel.permissions_for(channel.guild.me)
    return None


def can_attach(bot: discord.Client, channel_id: int) -> bool:
    permissions = granted(bot, channel_id)
    return permissions is None or permissions.attach_files


def missing(bot: discord.Client, channel_id: int) -> list[str]:
    """The names, as Discord shows them, of what the bot lacks for posting in a channel."""
    permissions = granted(bot, channel_id)
    in_thread = isinstance(bot.get_channel(channel_id), discord.Thread)
    irrelevant = "send_messages" if in_thread else "send_messages_in_threads"
    return [
        _(name)
        for flag, name in _NAMES.items()
        if permissions is not None and flag != irrelevant and not getattr(permissions, flag)
    ]
