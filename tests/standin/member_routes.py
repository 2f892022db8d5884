"""The routes about one member of a server, none of which needs a privileged intent."""

from tests.standin import payloads
from tests.standin.errors import Refusal, Refused
from tests.standin.routes import Route


def get_member(world, request):
    guild, user = _member(world, request)
    return payloads.member(user, guild)


def add_role(world, request):
    guild, user = _member(world, request)
    guild.roles_of[user].add(_assignable_role(world, guild, request))


def remove_role(world, request):
    guild, user = _member(world, request)
    guild.roles_of[user].discard(_assignable_role(world, guild, request))


def _member(world, request):
    guild = world.guilds.get(int(request.params["guild_id"]))
    if guild is None or not guild.has_bot:
        raise Refused(Refusal.UNKNOWN_GUILD)
    user = world.users.get(int(request.params["user_id"]))
    if user is None:
        raise Refused(Refusal.UNKNOWN_USER)
    if user not in guild.members and user is not world.bot:
        raise Refused(Refusal.UNKNOWN_MEMBER)
    return guild, user


def _assignable_role(world, guild, request):
    role = next((one for one in guild.roles if one.id == int(request.params["role_id"])), None)
    if role is None:
        raise Refused(Refusal.UNKNOWN_ROLE)
    if not guild.permissions_of(world.bot).manage_roles:
        raise Refused(Refusal.NO_PERMISSION, "Manage Roles")
    if role.managed or role.position >= max(own.position for own in guild.roles_of[world.bot]):
        raise Refused(Refusal.NO_PERMISSION, "the role is managed, or not below the bot's")
    return role


HANDLERS = {Route.GET_MEMBER: get_member, Route.ADD_ROLE: add_role, Route.REMOVE_ROLE: remove_role}
