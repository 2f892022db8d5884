"""A loopback relay to the test server, which can be told to fail at the worst moment."""

import asyncio
from contextlib import asynccontextmanager, suppress

import sqlalchemy as sa


class Relay:
    def __init__(self, server):
        self.server = server
        self.url = None
        self.silent = False  # swallows everything, and keeps connections open
        self.at_commit = None  # for the next COMMIT: "cut after", "cut before" or "no answer"
        self.silent_after_commit = False
        self._ends = []

    def cut(self):
        while self._ends:
            self._ends.pop().close()

    async def serve(self, from_client, to_client):
        from_server, to_server = await asyncio.open_connection(self.server.host, self.server.port)
        self._ends += [to_client, to_server]
        fault = None

        async def requests():
            nonlocal fault
            while data := await from_client.read(65536):
                if b"COMMIT\0" in data:
                    fault, self.at_commit = self.at_commit, None
                if fault == "cut before":
                    return
                if not self.silent:
                    to_server.write(data)

        async def answers():
            while data := await from_server.read(65536):
                if fault:
                    self.silent = self.silent_after_commit
                if fault == "cut after":
                    return
                if not (fault or self.silent):
                    to_client.write(data)

        async def until_closed(direction):
            with suppress(ConnectionError):
                await direction()
            to_client.close()
            to_server.close()

        await asyncio.gather(until_closed(requests), until_closed(answers))


@asynccontextmanager
async def relayed(address):
    url = sa.make_url(address)
    relay = Relay(url)
    async with await asyncio.start_server(relay.serve, "127.0.0.1", 0) as listener:
        port = listener.sockets[0].getsockname()[1]
        url = url.set(host="127.0.0.1", port=port, query={"sslmode": "disable"})
        relay.url = url.render_as_string(hide_password=False)
        try:
            yield relay
        finally:
            relay.cut()
            await asyncio.sleep(0.01)
