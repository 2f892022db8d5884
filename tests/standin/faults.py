"""Errors, delays and hooks on chosen requests."""

import asyncio
import inspect
from collections.abc import Callable
from dataclasses import dataclass, field

from tests.standin.limits import RateLimited
from tests.standin.routes import Route


class InjectedError(Exception):
    def __init__(self, status, code, message="Injected fault", **details):
        self.status = status
        self.body = {"message": message, "code": code, **details}


class ConnectionDropped(Exception):
    """Raised by a hook, so that the bot gets no response at all."""


@dataclass(eq=False)
class Rule:
    routes: tuple[Route, ...]
    action: Callable
    after: bool
    times: int | None
    where: Callable | None
    hits: list = field(default_factory=list)
    released: asyncio.Event = field(default_factory=asyncio.Event)

    def release(self):
        self.released.set()

    def cancel(self):
        self.times = 0

    def matches(self, request, after):
        return (
            after == self.after
            and request.route in self.routes
            and (self.times is None or len(self.hits) < self.times)
            and (self.where is None or self.where(request))
        )


class Faults:
    """Each method returns a Rule whose `hits` lists what it caught.

    `hook`, `fail`, `delay` and `hold` take a Route or several, and share these options:

    after   False: before the request takes effect. True: once it has, but before the bot hears.
    times   How many requests to catch; None for all, until `rule.cancel()`.
    where   A test on the Request, such as `lambda request: request.upload_bytes`.
    """

    def __init__(self, clock):
        self._clock = clock
        self._rules = []
        self.disturbed_paths = set()

    def hook(self, routes, action, *, after=False, times=1, where=None):
        """Call `action(request)`, and hold the request while it is awaited."""
        routes = (routes,) if isinstance(routes, Route) else tuple(routes)
        rule = Rule(routes, action, after, times, where)
        self._rules.append(rule)
        return rule

    def fail(self, routes, status, *, code=0, retry_after=0.05, is_global=False, **options):
        """Answer with this status. `retry_after` and `is_global` are for a 429."""

        def refuse(request):
            if status == 429:
                raise RateLimited(retry_after, is_global=is_global, code=code)
            raise InjectedError(status, code)

        return self.hook(routes, refuse, **options)

    def delay(self, routes, seconds, **options):
        """A slow upload, which counts against the deadline; or with `after`, a slow response."""
        return self.hook(routes, lambda request: asyncio.sleep(seconds), **options)

    def hold(self, routes, **options):
        """As `delay`, but until `rule.release()`, so that a test decides what overtakes what."""
        rule = self.hook(routes, lambda request: rule.released.wait(), **options)
        return rule

    def limit_globally(self, seconds):
        """From now, answer all that takes the bot's token with a global 429 and the time left."""
        ends = self._clock() + seconds

        def refuse(request):
            raise RateLimited(round(ends - self._clock() + 0.001, 3), is_global=True)

        routes = [route for route in Route if not route.uses_interaction_token]
        return self.hook(routes, refuse, times=None, where=lambda request: self._clock() < ends)

    def cap_edits(self, message, retry_after, *, times=None):
        """Refuse the channel's edits of this message as Discord does an old one's, with 30046."""
        return self.fail(
            Route.EDIT_MESSAGE,
            429,
            code=30046,
            retry_after=retry_after,
            times=times,
            where=lambda request: int(request.params["message_id"]) == message.id,
        )

    def refuse_sync(self, reason, *, times=None):
        """Refuse a sync, with this as Discord's complaint about the first command."""
        complaint = {"_errors": [{"code": "APPLICATION_COMMAND_INVALID", "message": reason}]}

        def refuse(request):
            raise InjectedError(400, 50035, "Invalid Form Body", errors={"0": complaint})

        return self.hook(Route.PUT_COMMANDS, refuse, times=times)

    def clear(self):
        self._rules = []

    async def apply(self, request, *, after):
        for rule in self._rules:
            if rule.matches(request, after):
                rule.hits.append(request)
                self.disturbed_paths.add(request.path)
                outcome = rule.action(request)
                if inspect.isawaitable(outcome):
                    await outcome
