"""Turns a slash command, as a user would enter it, into an interaction's data."""

from discord import AppCommandOptionType as OptionType

from tests.standin import payloads
from tests.standin.model import Channel, Role, User

_GROUPS = (OptionType.subcommand.value, OptionType.subcommand_group.value)
_GUILD_INSTALL, _USER_INSTALL = 0, 1


class Impossible(AssertionError):
    """The test asked for something that Discord's client would not let a user do."""


def require_possible(condition, reason):
    if not condition:
        raise Impossible(reason)


def command_data(world, user, channel, name, values, *, focused=None):
    root, *path = name.split()
    require_possible(root in world.commands, f"/{root} is not among {list(world.commands)}")
    command = world.commands[root]
    _check_offered(command, user, channel)
    data = {"id": command["id"], "name": root, "type": 1, "resolved": {}}
    spec, level = command, data
    for word in path:
        spec = _option_spec(spec, word)
        level["options"] = [{"name": word, "type": spec["type"]}]
        level = level["options"][0]
    for option in spec.get("options", ()):
        require_possible(option["type"] not in _GROUPS, f"/{name} needs a subcommand")
        missing = option.get("required") and option["name"] not in values
        require_possible(focused or not missing, f"/{name} needs {option['name']}")
    level["options"] = []
    for key, value in values.items():
        option = _option_spec(spec, key)
        entry = {"name": key, "type": option["type"]}
        if key == focused:
            require_possible(option.get("autocomplete"), f"{key} has no autocomplete")
            entry |= {"value": str(value), "focused": True}
        elif isinstance(value, User | Channel | Role):
            entry["value"] = str(value.id)
            _resolve(data["resolved"], value, world, user, channel.guild)
        else:
            _check_value(option, value)
            entry["value"] = value
        level["options"].append(entry)
    return data


def _check_offered(command, user, channel):
    name = command["name"]
    contexts = command.get("contexts") or (0, 1, 2)
    require_possible(payloads.context(channel) in contexts, f"/{name} is not offered here")
    if not channel.has_app:
        installs = command.get("integration_types") or (_GUILD_INSTALL,)
        require_possible(_USER_INSTALL in installs, f"/{name} cannot be installed to a user")
    if channel.guild:
        needed = int(command.get("default_member_permissions") or 0)
        held = channel.guild.permissions_of(user).value
        require_possible(not needed & ~held, f"{user.name} lacks the permissions for /{name}")


def _option_spec(spec, name):
    options = {option["name"]: option for option in spec.get("options", ())}
    require_possible(name in options, f"{spec['name']} has {list(options)}, not {name}")
    return options[name]


def _check_value(option, value):
    name = option["name"]
    if choices := [choice["value"] for choice in option.get("choices") or ()]:
        require_possible(value in choices, f"{name} must be one of {choices}")
    measure, size = ("length", len(value)) if isinstance(value, str) else ("value", value)
    least, most = option.get(f"min_{measure}", size), option.get(f"max_{measure}", size)
    require_possible(least <= size <= most, f"{name} is out of range")


def _resolve(resolved, value, world, asker, guild):
    def add(section, payload):
        resolved.setdefault(section, {})[str(value.id)] = payload

    if isinstance(value, Role):
        add("roles", payloads.role(value))
    elif isinstance(value, Channel):
        permissions = str(guild.permissions_of(asker).value)
        add("channels", payloads.channel(value, world.bot) | {"permissions": permissions})
    else:
        add("users", payloads.user(value))
        if guild and value in guild.members:
            add("members", payloads.member(value, guild))
