"""What a request may need of its server: a manager's rights, or a bot that can post there."""

from bot.chat import permissions
from bot.chat.requests import Declined, InteractionRequest
from bot.locales import _, listed


def managed_server(request: InteractionRequest) -> int:
    """Asked at every tap, since a panel can outlast its reader's permission."""
    if not request.guild_id or not request.interaction.permissions.manage_guild:
        raise Declined(_("Only members with Manage Server can do that."))
    return request.guild_id


def server_with_bot(request: InteractionRequest) -> int:
    """For a message that is kept up to date, which takes a bot that is a member."""
    interaction = request.interaction
    if not request.guild_id:
        raise Declined(_("That is for a server's channels. Use it in one."))
    if permissions.bot_is_member(interaction):
        return request.guild_id
    if interaction.is_guild_integration():
        raise Declined(permissions.ask_for_bot(interaction.client))
    raise Declined(
        _(
            "I am installed only for you, not in this server, so I can't post here. Someone with"
            " Manage Server can [add me]({link}).",
            link=permissions.invite_link(interaction.client),
        )
    )


def why_not_posted(request: InteractionRequest) -> str:
    if names := permissions.missing(request.interaction.client, request.channel_id):
        return _("That needs **{names}**, which I lack in this channel.", names=listed(names))
    return _("I am not allowed to post that here.")
