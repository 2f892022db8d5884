"""Who is in a server, and with which roles."""

from discord import Permissions

from tests.standin import payloads
from tests.standin.model import Role
from tests.standin.world import World


class Roster(World):
    """The bot hears of changes to roles. Without the members intent, it hears of none to people."""

    def join(self, user, guild, *roles):
        """Make the user a member, if they are not one, and give them these roles."""
        guild.members.add(user)
        guild.roles_of[user].update(roles)

    def leave(self, user, guild):
        guild.members.remove(user)
        guild.managers.discard(user)
        guild.roles_of.pop(user, None)
        guild.nicknames.pop(user, None)

    def add_role(self, guild, name, *permissions, position=None, managed=False):
        """By default above the roles added before it, and below `guild.bot_role`."""
        position = position or len(guild.roles)
        role = Role(self.new_id(), name, position, _named(permissions), managed)
        guild.roles.append(role)
        self._tell_of_role(guild, role, "CREATE")
        return role

    def edit_role(self, guild, role, *, permissions=None, position=None):
        if permissions is not None:
            role.permissions = _named(permissions)
        role.position = position or role.position
        self._tell_of_role(guild, role, "UPDATE")

    def delete_role(self, guild, role):
        guild.roles.remove(role)
        for held in guild.roles_of.values():
            held.discard(role)
        self._tell(guild, "GUILD_ROLE_DELETE", {"guild_id": str(guild.id), "role_id": str(role.id)})

    def grant_bot(self, guild, *permissions):
        """Give the bot exactly these, such as "manage_roles", beyond what every member has."""
        self.edit_role(guild, guild.bot_role, permissions=permissions)

    def _tell_of_role(self, guild, role, change):
        event = {"guild_id": str(guild.id), "role": payloads.role(role)}
        self._tell(guild, f"GUILD_ROLE_{change}", event)


def _named(permissions):
    return Permissions(**dict.fromkeys(permissions, True))
