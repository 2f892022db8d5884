"""The stand-in as a whole, listening on a loopback port."""

import os
import time

from aiohttp import web

from tests.standin import openapi
from tests.standin.driver import Driver
from tests.standin.faults import Faults
from tests.standin.rest import Rest
from tests.standin.routes import API_PREFIX

MAX_REQUEST_BYTES = 25 * 2**20


class StandIn(Driver):
    """Use as `async with StandIn() as discord`. Leaving fails if `violations` has any.

    shard_count      What /gateway/bot recommends, and how `add_guild` spreads servers.
    message_content  Whether the application may ask for the Message Content intent.
    validate         Check bodies against the file that DISCORD_OPENAPI names, if it is set.
                     This is most of a request's cost, so benchmarks switch it off.
    clock            Seconds, for every limit and every recorded time.
    """

    def __init__(
        self, *, shard_count=1, message_content=False, validate=True, clock=time.monotonic
    ):
        super().__init__(shard_count=shard_count, message_content=message_content, clock=clock)
        path = os.environ.get("DISCORD_OPENAPI") if validate else None
        self.faults = Faults(clock)
        rest = Rest(self, self.faults, openapi.load(path) if path else None)
        self.requests = rest.requests
        self.violations = rest.violations
        application = web.Application(client_max_size=MAX_REQUEST_BYTES)
        application.router.add_get("/gateway", self.gateway.handle)
        rest.add_routes(application.router)
        self._runner = web.AppRunner(application, access_log=None, shutdown_timeout=0.1)

    @property
    def api_url(self):
        return self.origin + API_PREFIX

    @property
    def unanswered(self):
        """The interactions that reached a session and have had no first response."""
        return [each for each in self.interactions.values() if each.delivered and not each.answer]

    def requests_to(self, *routes):
        return [request for request in self.requests if request.route in routes]

    async def __aenter__(self):
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=1024).start()
        self.port = self._runner.addresses[0][1]
        return self

    async def __aexit__(self, error_type, error, traceback):
        await self.gateway.close()
        await self._runner.cleanup()
        if self.violations:
            report = "\n".join(["Discord would have objected:", *self.violations[:20]])
            if error is None:
                raise AssertionError(report)
            error.add_note(report)
