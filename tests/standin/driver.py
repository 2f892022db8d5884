"""What users do: commands, taps, menus, modals and typed text."""

from discord import InteractionType

from tests.standin import payloads
from tests.standin.commands import command_data, require_possible
from tests.standin.components import Kind, find
from tests.standin.model import Interaction, Message
from tests.standin.roster import Roster
from tests.standin.writing import pinged_by


class Driver(Roster):
    """Each action is sent at once. Await the Interaction that it returns to see the result."""

    def slash(self, user, channel, name, /, **options):
        """`name` may include a subcommand. Options may be Users, Channels and Roles."""
        data = command_data(self, user, channel, name, options)
        return self._interact(InteractionType.application_command, user, channel, data)

    def autocomplete(self, user, channel, name, /, **options):
        """The last option is the one being typed. The result is in `choices`."""
        data = command_data(self, user, channel, name, options, focused=list(options)[-1])
        return self._interact(InteractionType.autocomplete, user, channel, data)

    def click(self, user, message, label=None, *, custom_id=None):
        key, wanted = ("label", label) if custom_id is None else ("custom_id", custom_id)
        found = [button for button in message.buttons if button.get(key) == wanted]
        require_possible(len(found) == 1, f"{len(found)} buttons are {wanted!r} in {message}")
        return self._use(user, message, found[0], {})

    def select(self, user, message, *choices, custom_id=None):
        """Pick options, by label or value, from the one menu that has them all."""
        found = []
        for menu in message.selects:
            values = {o[key]: o["value"] for key in ("label", "value") for o in menu["options"]}
            if custom_id in (None, menu["custom_id"]) and values.keys() >= set(choices):
                found.append((menu, [values[choice] for choice in choices]))
        require_possible(len(found) == 1, f"{len(found)} menus offer {choices} in {message}")
        menu, picked = found[0]
        return self._use(user, message, menu, {"values": picked})

    def select_role(self, user, message, role):
        found = find(message.components, Kind.ROLE_SELECT)
        require_possible(len(found) == 1, f"{len(found)} menus offer roles in {message}")
        return self._use(user, message, found[0], {"values": [str(role.id)]})

    def submit(self, opener, *texts):
        """Fill in, from the top, the text boxes of the modal that answered `opener`."""
        require_possible(opener.modal, f"{opener} opened no modal")
        boxes = find(opener.modal["components"], Kind.TEXT_INPUT)
        require_possible(len(texts) == len(boxes), f"the modal has {len(boxes)} text boxes")
        typed = {box["id"]: text for box, text in zip(boxes, texts, strict=True)}
        filled = [_filled(component, typed) for component in opener.modal["components"]]
        data = {"custom_id": opener.modal["custom_id"], "components": filled}
        return self._interact(
            InteractionType.modal_submit, opener.user, opener.channel, data, opener.source
        )

    def say(self, user, channel, text, *, reply_to=None):
        """Post an ordinary message and return it. Wait for its effect with `until`."""
        self._enter(user, channel)
        message = Message(self.new_id(), channel, user, content=text, reply_to=reply_to)
        message.pinged = message.mentioned = pinged_by(message)
        self.publish(message)
        return message

    def _use(self, user, message, control, extra):
        require_possible(message.id in message.channel.messages_by_id, f"{message} was deleted")
        require_possible(message.private_to in (None, user), f"{user.name} cannot see {message}")
        require_possible(not control.get("disabled"), f"{control} is disabled")
        data = {"component_type": control["type"], "custom_id": control["custom_id"], **extra}
        return self._interact(InteractionType.component, user, message.channel, data, message)

    def _enter(self, user, channel):
        require_possible(channel.id in self.channels, f"{channel} was deleted")
        require_possible(not channel.locked, f"{channel} is locked")
        if channel.guild:
            channel.guild.members.add(user)
            self.unarchive(channel)
        else:
            require_possible(user in channel.recipients, f"{user.name} is not in {channel}")

    def _interact(self, kind, user, channel, data, shown=None):
        self._enter(user, channel)
        interaction = Interaction(
            self.new_id(), kind, user, channel, data, self.clock(), self.limits.answer_seconds
        )
        self.interactions[interaction.token] = interaction
        payload = payloads.interaction(interaction, self.bot)
        if shown:
            # The event carries what the user saw, which may be a snapshot; updates go to the
            # live message.
            payload["message"] = payloads.message(shown, self.users)
            interaction.source = channel.messages_by_id.get(shown.id, shown)
        interaction.delivered = self.gateway.dispatch(channel.guild, "INTERACTION_CREATE", payload)
        return interaction


def _filled(component, typed):
    """A modal's component as its submit reports it. Menus keep their default options."""
    filled = {key: component[key] for key in ("type", "id", "custom_id") if key in component}
    match component["type"]:
        case Kind.ROW:
            filled["components"] = [_filled(child, typed) for child in component["components"]]
        case Kind.LABEL:
            filled["component"] = _filled(component["component"], typed)
        case Kind.TEXT_INPUT:
            filled["value"] = typed[component["id"]]
            longest = component.get("max_length") or 4000
            require_possible(len(filled["value"]) <= longest, f"the box takes {longest} characters")
        case Kind.STRING_SELECT:
            filled["values"] = [o["value"] for o in component["options"] if o.get("default")]
    return filled
