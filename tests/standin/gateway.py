"""The gateway: sessions, shards, intents, and resuming with replay."""

import asyncio
import json
from collections import deque
from contextlib import suppress

from aiohttp import WSMsgType, web
from discord import Intents

from tests.standin import payloads

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, INVALID_SESSION, HELLO, HEARTBEAT_ACK = 0, 1, 2, 6, 9, 10, 11
UNKNOWN_ERROR, BAD_TOKEN, BAD_SHARD, DISALLOWED_INTENT = 4000, 4004, 4010, 4014
CLEAN_CLOSES = (1000, 1001)
PRIVILEGED = Intents(members=True, presences=True, message_content=True)
REPLAYABLE_EVENTS = 5000


class Connection:
    """One socket. Frames are queued, so that sending keeps its order and never waits."""

    def __init__(self, socket):
        self.socket = socket
        self.outbox = asyncio.Queue()

    def send(self, op, data=None):
        self.outbox.put_nowait(json.dumps({"op": op, "d": data}))

    async def write_forever(self):
        with suppress(ConnectionError):
            while True:
                await self.socket.send_str(await self.outbox.get())


class Session:
    """One IDENTIFY. It outlives its connection, and keeps events for a RESUME."""

    def __init__(self, session_id, shard, intents, connection):
        self.id = session_id
        self.shard_id, self.shard_count = shard
        self.intents = intents
        self.connection = connection
        self.sequence = 0
        self.backlog = deque(maxlen=REPLAYABLE_EVENTS)
        self.resumes = 0
        self.confirmed_sequence = 0
        self.startup_sequence = 0

    @property
    def ready(self):
        """Whether the client is connected and has read all that it was sent on connecting."""
        return self.connection is not None and self.confirmed_sequence >= self.startup_sequence

    def serves(self, guild):
        return self.shard_id == ((guild.id >> 22) % self.shard_count if guild else 0)

    def dispatch(self, event, data):
        self.sequence += 1
        frame = json.dumps({"op": DISPATCH, "s": self.sequence, "t": event, "d": data})
        self.backlog.append((self.sequence, frame))
        if self.connection:
            self.connection.outbox.put_nowait(frame)

    def ask_for_confirmation(self):
        # The heartbeat that answers this carries the last sequence number that the client read.
        self.startup_sequence = self.sequence
        self.connection.send(HEARTBEAT)


class Gateway:
    def __init__(self, world):
        self._world = world
        self._connections = set()
        self.sessions = {}
        self.identifies = 0

    def sessions_for(self, guild):
        """The sessions that hear of this server, or of DMs when it is None."""
        return [session for session in self.sessions.values() if session.serves(guild)]

    def dispatch(self, guild, event, data):
        """Send an event to its shard. Returns whether any session was there to take it."""
        sessions = self.sessions_for(guild)
        for session in sessions:
            session.dispatch(event, data)
        return bool(sessions)

    async def drop(self, shard_id=None, *, resumable=True):
        """Cut off one shard, or all. Events sent meanwhile are replayed if it can resume."""
        cut = []
        for session in list(self.sessions.values()):
            if shard_id in (None, session.shard_id):
                if session.connection:
                    cut.append(session.connection)
                session.connection = None
                if not resumable:
                    del self.sessions[session.id]
        await asyncio.gather(*(each.socket.close(code=UNKNOWN_ERROR) for each in cut))

    async def close(self):
        await asyncio.gather(*(each.socket.close() for each in self._connections))

    async def handle(self, http_request):
        socket = web.WebSocketResponse(timeout=1)
        await socket.prepare(http_request)
        connection = Connection(socket)
        self._connections.add(connection)
        writer = asyncio.create_task(connection.write_forever())
        connection.send(HELLO, {"heartbeat_interval": 41250})
        try:
            await self._read(connection)
        finally:
            writer.cancel()
            self._connections.discard(connection)
        return socket

    async def _read(self, connection):
        session = None
        while (frame := await connection.socket.receive()).type is WSMsgType.TEXT:
            packet = frame.json()
            op, data = packet["op"], packet["d"]
            if op == HEARTBEAT:
                connection.send(HEARTBEAT_ACK)
                if session:
                    session.confirmed_sequence = data or 0
            elif op in (IDENTIFY, RESUME) and (code := self._objection(data)):
                await connection.socket.close(code=code)
            elif op == IDENTIFY:
                session = self._identify(connection, data)
            elif op == RESUME:
                session = self._resume(connection, data)
        if session and session.connection is connection:
            session.connection = None
            if frame.type is WSMsgType.CLOSE and frame.data in CLEAN_CLOSES:
                del self.sessions[session.id]

    def _objection(self, data):
        shard_id, shard_count = data.get("shard", (0, 1))
        if data["token"] != self._world.token:
            return BAD_TOKEN
        if not 0 <= shard_id < shard_count:
            return BAD_SHARD
        if data.get("intents", 0) & PRIVILEGED.value & ~self._world.privileged_intents.value:
            return DISALLOWED_INTENT
        return None

    def _identify(self, connection, data):
        world = self._world
        shard = data.get("shard", (0, 1))
        self.identifies += 1
        # A killed process will never resume. Live sessions of the same shard all get its events.
        for old in list(self.sessions.values()):
            if old.shard_id == shard[0] and old.connection is None:
                del self.sessions[old.id]
        session = Session(f"session-{self.identifies}", shard, Intents(data["intents"]), connection)
        self.sessions[session.id] = session
        guilds = [g for g in world.guilds.values() if g.has_bot and session.serves(g)]
        ready = {
            "v": 10,
            "user": payloads.user(world.bot),
            "application": {"id": str(world.bot.id), "flags": world.application_flags},
            "guilds": [{"id": str(guild.id), "unavailable": True} for guild in guilds],
            "session_id": session.id,
            "resume_gateway_url": world.gateway_url,
            "shard": shard,
        }
        session.dispatch("READY", ready)
        for guild in (one for one in guilds if one.id not in world.unavailable):
            available = payloads.guild(guild, world.bot) | {"unavailable": False}
            session.dispatch("GUILD_CREATE", available)
        session.ask_for_confirmation()
        return session

    def _resume(self, connection, data):
        session = self.sessions.get(data["session_id"])
        last_read = data["seq"] or 0
        if session is None or session.backlog[0][0] > last_read + 1:
            connection.send(INVALID_SESSION, False)
            return None
        session.connection = connection
        session.resumes += 1
        for sequence, frame in session.backlog:
            if sequence > last_read:
                connection.outbox.put_nowait(frame)
        session.dispatch("RESUMED", {})
        session.ask_for_confirmation()
        return session
