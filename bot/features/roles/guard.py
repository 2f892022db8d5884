"""Whether the bot may hand out a role. Roles change, so this is asked at every use."""

import discord

from bot.chat.members import member_of
from bot.features.roles.tables import Obstacle, Offer
from bot.locales import N_, _, listed

_MODERATING = {
    "administrator": N_("Administrator"),
    "manage_guild": N_("Manage Server"),
    "manage_roles": N_("Manage Roles"),
    "manage_channels": N_("Manage Channels"),
    "manage_messages": N_("Manage Messages"),
    "manage_threads": N_("Manage Threads"),
    "manage_webhooks": N_("Manage Webhooks"),
    "manage_expressions": N_("Manage Expressions"),
    "manage_nicknames": N_("Manage Nicknames"),
    "manage_events": N_("Manage Events"),
    "kick_members": N_("Kick Members"),
    "ban_members": N_("Ban Members"),
    "moderate_members": N_("Timeout Members"),
    "mute_members": N_("Mute Members"),
    "deafen_members": N_("Deafen Members"),
    "move_members": N_("Move Members"),
    "pin_messages": N_("Pin Messages"),
    "mention_everyone": N_("Mention Everyone"),
    "view_audit_log": N_("View Audit Log"),
    "view_guild_insights": N_("View Server Insights"),
}
BOTS_OWN = Obstacle.BOT_NOT_ALLOWED, Obstacle.ABOVE_BOT  # no fault of the choice
_SENTENCES = {
    Obstacle.GONE: N_("The chosen role has been deleted. Choose another."),
    Obstacle.NOT_ASSIGNABLE: N_("Discord lets nobody assign {role}."),
    Obstacle.MODERATES: N_(
        "I won't hand out {role}. It gives moderating permissions that other members lack: {names}."
    ),
    Obstacle.BEYOND_CHOOSER: N_(
        "{role} must be chosen by a member who may assign it: one with Manage Roles and a higher"
        " role."
    ),
    Obstacle.BOT_NOT_ALLOWED: N_("To hand out {role}, I need the **Manage Roles** permission."),
    Obstacle.ABOVE_BOT: N_("To hand out {role}, my own role must be above it."),
    Obstacle.TWO_FACTOR: N_(
        "This server requires two-factor authentication. I can hand out {role} only once whoever"
        " runs me has switched that on for their Discord account."
    ),
    Obstacle.REFUSED: N_("I could not pass on {role}. Tap **Try again** under **More settings**."),
}


def explain(obstacle: Obstacle, guild: discord.Guild, role_id: int) -> str:
    role = guild.get_role(role_id)
    names = [
        f"**{_(_MODERATING[flag])}**" + (f" ({channel.mention})" if channel else "")
        for flag, channel in (_moderating_powers(role) if role else {}).items()
    ]
    return _(_SENTENCES[obstacle], role=f"<@&{role_id}>", names=listed(names))


def _moderating_powers(role: discord.Role) -> dict[str, discord.abc.GuildChannel | None]:
    """What a role adds to @everyone's, each on the whole server or with a channel where it does."""
    everyone = role.guild.default_role
    added: dict[discord.abc.GuildChannel | None, discord.Permissions] = {
        None: role.permissions & ~everyone.permissions
    }
    for channel in role.guild.channels:
        added[channel] = channel.overwrites_for(role).pair()[0] & ~channel.permissions_for(everyone)
    places = {flag: [at for at in added if getattr(added[at], flag)] for flag in _MODERATING}
    return {flag: found[0] for flag, found in places.items() if found}


async def obstacle_to(guild: discord.Guild, offer: Offer) -> Obstacle | None:
    if not (role := guild.get_role(offer.role_id)):
        return Obstacle.GONE
    if role.managed or role.is_default():
        return Obstacle.NOT_ASSIGNABLE
    if _moderating_powers(role):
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
