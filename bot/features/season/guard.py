"""Whether the bot may hand out a role. Roles change, so this is asked at every use."""

import discord

from bot.features.season.tables import Obstacle, Offer
from bot.locales import N_, _

_UNKNOWN_MEMBER = 10007
_MODERATING = discord.Permissions.elevated() | discord.Permissions(
    view_audit_log=True,
    view_guild_insights=True,
    mention_everyone=True,
    manage_nicknames=True,
    manage_events=True,
    pin_messages=True,
    mute_members=True,
    deafen_members=True,
    move_members=True,
)
BOTS_OWN = Obstacle.BOT_NOT_ALLOWED, Obstacle.ABOVE_BOT  # no fault of the choice
_SENTENCES = {
    Obstacle.GONE: N_("The chosen role has been deleted. Choose another."),
    Obstacle.NOT_ASSIGNABLE: N_("Discord lets nobody assign {role}."),
    Obstacle.MODERATES: N_(
        "I won't hand out {role}: it has a moderating permission, on the server or in a channel."
    ),
    Obstacle.BEYOND_CHOOSER: N_(
        "{role} must be chosen by a member who may assign it: one with Manage Roles and a higher"
        " role."
    ),
    Obstacle.BOT_NOT_ALLOWED: N_("To hand out {role}, I need the **Manage Roles** permission."),
    Obstacle.ABOVE_BOT: N_("To hand out {role}, my own role must be above it."),
    Obstacle.REFUSED: N_("I could not pass on {role}. Tap **Try again** under **More settings**."),
}


def explain(obstacle: Obstacle, role_id: int) -> str:
    return _(_SENTENCES[obstacle], role=f"<@&{role_id}>")


async def member_of(guild: discord.Guild, user_id: int) -> discord.Member | None:
    """One member can be fetched without the privileged intent that lists them all."""
    try:
        return await guild.fetch_member(user_id)
    except discord.NotFound as error:
        if error.code == _UNKNOWN_MEMBER:
            return None
        raise


async def obstacle_to(guild: discord.Guild, offer: Offer) -> Obstacle | None:
    if not (role := guild.get_role(offer.role_id)):
        return Obstacle.GONE
    if role.managed or role.is_default():
        return Obstacle.NOT_ASSIGNABLE
    in_channels = (channel.overwrites_for(role).pair()[0] for channel in guild.channels)
    if any(allowed.value & _MODERATING.value for allowed in (role.permissions, *in_channels)):
        return Obstacle.MODERATES
    chooser = await member_of(guild, offer.user_id) if offer.user_id else None
    if not chooser or not _may_assign(chooser, role):
        return Obstacle.BEYOND_CHOOSER
    if not guild.me.guild_permissions.manage_roles:
        return Obstacle.BOT_NOT_ALLOWED
    return None if _may_assign(guild.me, role) else Obstacle.ABOVE_BOT


def _may_assign(member: discord.Member, role: discord.Role) -> bool:
    owner = member.id == role.guild.owner_id
    return owner or (member.guild_permissions.manage_roles and member.top_role > role)
