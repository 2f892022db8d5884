"""Everything that Discord holds, and the changes that server owners make to it."""

import time

from discord import ApplicationFlags, ChannelType, Intents, Permissions
from discord.utils import DISCORD_EPOCH

from tests.standin import payloads
from tests.standin.application import Application
from tests.standin.gateway import Gateway
from tests.standin.limits import Limits
from tests.standin.model import HAS_THREAD, Channel, Guild, Role, User

FIRST_GUILD_TIMESTAMP = 2**37
BOT_ROLE_POSITION = 100


class World:
    """Each change reaches connected bots as the gateway event that Discord would send."""

    def __init__(self, *, shard_count, message_content, clock):
        self.clock = clock
        self.limits = Limits()
        self.token = "standin.not-a-real.token"
        self.shard_count = shard_count
        self.privileged_intents = Intents(message_content=message_content)
        self.port = None
        self.gateway = Gateway(self)
        self.application = Application()
        self.users = {}
        self.guilds = {}
        self.unavailable = set()  # ids of servers in an outage
        self.channels = {}
        self.commands = {}
        self.interactions = {}
        self.nonces = {}
        self.dms_sent = []  # by the bot, not as answers to interactions; deleted ones too
        self._dms = {}
        self._last_id = 0
        self.bot = self.add_user("Penguin")
        self.bot.bot = True

    @property
    def origin(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def gateway_url(self):
        return f"ws://127.0.0.1:{self.port}/gateway"

    @property
    def application_flags(self):
        allowed = self.privileged_intents.message_content
        return ApplicationFlags(gateway_message_content_limited=allowed).value

    def new_id(self):
        """A snowflake for this moment, since discord.py reads a thing's age from its id."""
        self._last_id = max(self._last_id + 1, (int(time.time() * 1000) - DISCORD_EPOCH) << 22)
        return self._last_id

    def add_user(self, name, **details):
        user = User(self.new_id(), name, **details)
        self.users[user.id] = user
        return user

    def add_guild(self, name="Server", *, managers=(), shard=None, has_bot=True, **details):
        """A server with one channel, `general`. Users become members by acting in it.

        Servers go to the shards in turn unless `shard` names one. With `has_bot=False`, commands
        used there come from the user's own installation, unless it `has_commands` of its own.
        """
        if shard is None:
            shard = len(self.guilds) % self.shard_count
        # A server's shard is its id's timestamp modulo the number of shards.
        turn = FIRST_GUILD_TIMESTAMP // self.shard_count + len(self.guilds)
        guild_id = (turn * self.shard_count + shard) << 22
        guild = Guild(
            guild_id, name, has_bot=False, members={*managers}, managers={*managers}, **details
        )
        guild.bot_role = Role(self.new_id(), self.bot.name, BOT_ROLE_POSITION, managed=True)
        guild.roles.append(guild.bot_role)
        guild.roles_of[self.bot].add(guild.bot_role)
        self.guilds[guild.id] = guild
        self.add_channel(guild, "general")
        if has_bot:
            self.add_bot(guild)
        return guild

    def add_bot(self, guild):
        guild.has_bot = True
        self._tell(guild, "GUILD_CREATE", payloads.guild(guild, self.bot))

    def remove_bot(self, guild):
        self._tell(guild, "GUILD_DELETE", {"id": str(guild.id)})
        guild.has_bot = False

    def start_outage(self, guild):
        """Send the GUILD_DELETE that means "unavailable", not "removed"."""
        self.unavailable.add(guild.id)
        self._tell(guild, "GUILD_DELETE", {"id": str(guild.id), "unavailable": True})

    def end_outage(self, guild):
        self.unavailable.discard(guild.id)
        self._tell(guild, "GUILD_CREATE", payloads.guild(guild, self.bot) | {"unavailable": False})

    def add_channel(self, guild, name):
        return self._open(Channel(self.new_id(), name, ChannelType.text, guild))

    def add_thread(self, parent, name, *, under=None):
        """A thread made `under` a message shares that message's id."""
        thread_id = under.id if under else self.new_id()
        thread = Channel(thread_id, name, ChannelType.public_thread, parent.guild, parent)
        if under:
            under.thread = thread
            under.flags |= HAS_THREAD
        return self._open(thread)

    def dm(self, user):
        """The user's DM with the bot."""
        if user not in self._dms:
            channel = Channel(self.new_id(), user.name, ChannelType.private, recipients=(user,))
            self._dms[user] = self._open(channel)
        return self._dms[user]

    def add_group_dm(self, *users):
        """A conversation without the bot, which only a user's own installation can reach."""
        return self._open(Channel(self.new_id(), "group", ChannelType.group, recipients=users))

    def delete_channel(self, channel):
        for thread in [each for each in channel.guild.channels if each.parent is channel]:
            self.delete_channel(thread)
        del self.channels[channel.id]
        channel.guild.channels.remove(channel)
        self._tell_of_channel(channel, "DELETE")

    def deny_bot(self, channel, *permissions):
        """Deny exactly these, such as "attach_files", in a channel and its threads."""
        if channel.parent:
            raise ValueError("a thread takes its permissions from its parent")
        channel.denied_to_bot = Permissions(**dict.fromkeys(permissions, True))
        self._tell_of_channel(channel, "UPDATE")

    def archive(self, thread, *, locked=False):
        thread.archived, thread.locked = True, locked
        self._tell_of_channel(thread, "UPDATE")

    def unarchive(self, thread):
        if thread.archived:
            thread.archived = thread.locked = False
            self._tell_of_channel(thread, "UPDATE")

    def expire_tokens(self):
        """Expire the token of every interaction so far, as 15 minutes would."""
        for interaction in self.interactions.values():
            interaction.token_expired = True

    def forget_nonces(self):
        self.nonces.clear()

    def publish(self, message):
        """Put a new message in its channel. Posting reopens an archived thread."""
        self.unarchive(message.channel)
        message.channel.messages_by_id[message.id] = message
        if message.author is self.bot and not (message.channel.guild or message.interaction):
            self.dms_sent.append(message)
        self.announce(message, "MESSAGE_CREATE")

    def delete_message(self, message):
        del message.channel.messages_by_id[message.id]
        message.deleted = True
        # A long benchmark would otherwise keep every picture that it ever saw.
        message.attachments = []
        self.announce(message, "MESSAGE_DELETE")

    def announce(self, message, event):
        """Tell the sessions whose intents and permissions let them hear of this message."""
        message.changed_at = self.clock()
        channel, guild = message.channel, message.channel.guild
        if message.private_to or not channel.bot_permissions.view_channel:
            return
        for session in self.gateway.sessions_for(guild):
            intents = session.intents
            if intents.guild_messages if guild else intents.dm_messages:
                session.dispatch(event, self._message_event(message, event, intents))

    def _message_event(self, message, event, intents):
        guild = message.channel.guild
        where = {"guild_id": str(guild.id)} if guild else {}
        if event == "MESSAGE_DELETE":
            return where | {"id": str(message.id), "channel_id": str(message.channel.id)}
        payload = where | payloads.message(message, self.users)
        if guild:
            payload["member"] = payloads.member(message.author, guild)
            if not (intents.message_content or self._is_for_bot(message)):
                payload["content"] = ""
        return payload

    def _is_for_bot(self, message):
        """Whether the bot may read this without the Message Content intent."""
        if message.reply_to and message.reply_to.interaction:
            # The ping of a reply to an interaction's response does not count.
            return self.bot.mention in message.content
        return message.author is self.bot or self.bot.id in message.pinged

    def _open(self, channel):
        self.channels[channel.id] = channel
        if channel.guild:
            channel.guild.channels.append(channel)
            self._tell_of_channel(channel, "CREATE")
        return channel

    def _tell_of_channel(self, channel, change):
        kind = "THREAD" if channel.parent else "CHANNEL"
        self._tell(channel.guild, f"{kind}_{change}", payloads.channel(channel, self.bot))

    def _tell(self, guild, event, data):
        if guild.has_bot:
            self.gateway.dispatch(guild, event, data)
