"""The thread under a daily post, where a server may gather its shared results."""

import discord

from bot.chat.failures import HAS_A_THREAD, ignoring, unless_refused
from bot.chat.layout import Panel
from bot.chat.requests import Sent
from bot.features.daily.tables import Post


async def send_under(client: discord.Client, post: Post, name: str, panel: Panel) -> Sent | None:
    """None if the post can have no thread, or the bot may not write there."""
    assert post.message_id
    if not client.get_guild(post.guild_id):
        return None
    channel = client.get_partial_messageable(post.channel_id, guild_id=post.guild_id)
    posted = channel.get_partial_message(post.message_id)
    thread = client.get_partial_messageable(post.message_id)  # it shares its message's id
    with unless_refused():
        if not posted.thread:
            with ignoring(HAS_A_THREAD):
                await posted.create_thread(name=name)
        message = await thread.send(**(await panel.render()).to_send())
        return Sent(thread.id, message.id, public=True)
    return None
