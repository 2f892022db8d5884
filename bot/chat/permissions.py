"""What the bot needs to be allowed, and what it lacks."""

import discord
from cachetools import TTLCache

from bot.locales import N_, _

_NAMES = {
    "view_channel": N_("View Channel"),
    "send_messages": N_("Send Messages"),
    "send_messages_in_threads": N_("Send Messages in Threads"),
    "attach_files": N_("Attach Files"),
    "read_message_history": N_("Read Message History"),
}
NEEDED = discord.Permissions(**dict.fromkeys(_NAMES, True))

# Channels that have just refused an upload. Too many refusals get the bot's address banned.
uploads_limited = TTLCache[int, bool](10_000, ttl=600)


def invite_link(bot: discord.Client) -> str:
    assert bot.application_id
    return discord.utils.oauth_url(bot.application_id, permissions=NEEDED)


def bot_is_member(interaction: discord.Interaction) -> bool:
    """A server can have the app's commands without its bot."""
    return interaction.client.get_guild(interaction.guild_id or 0) is not None


def ask_for_bot(bot: discord.Client) -> str:
    return _(
        "This server has my commands but not my bot, so I can't post here. Someone with Manage"
        " Server can [add the bot]({link}).",
        link=invite_link(bot),
    )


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
    return channel_id not in uploads_limited and (permissions is None or permissions.attach_files)


def can_post(bot: discord.Client, channel_id: int) -> bool:
    permissions = granted(bot, channel_id)
    return permissions is None or getattr(permissions, _flags_to_post(bot, channel_id)[0])


def _flags_to_post(bot: discord.Client, channel_id: int) -> tuple[str, str]:
    """The one that counts here, and the one that does not."""
    flags = "send_messages", "send_messages_in_threads"
    return flags[::-1] if isinstance(bot.get_channel(channel_id), discord.Thread) else flags


def lacking_from(held: discord.Permissions) -> list[str]:
    """The names of the needed permissions that these leave out."""
    lacking = (name for flag, name in _NAMES.items() if not getattr(held, flag))
    return [] if held.administrator else [_(name) for name in lacking]


def missing(bot: discord.Client, channel_id: int) -> list[str]:
    """The names, as Discord shows them, of what the bot lacks for posting in a channel."""
    permissions = granted(bot, channel_id)
    irrelevant = _flags_to_post(bot, channel_id)[1]
    return [
        _(name)
        for flag, name in _NAMES.items()
        if permissions is not None and flag != irrelevant and not getattr(permissions, flag)
    ]
