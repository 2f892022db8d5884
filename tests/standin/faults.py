"""Errors, delays and hooks on chosen requests."""

import asyncio
import inspect
from collections.abc import Callable
from dataclasses import dataclass, field

from tests.standin.limits import RateLimited
from tests.standin.routes import Route


class InjectedError(Exception):
    def __init__(self, status, code):
        self.status = status
        self.body = {"message": "Injected fault", "code": code}


@dataclass(eq=False)
class Rule:
    routes: tuple[Route, ...]
    action: Callable
    after: bool
    times: int | None
    where: Callable | None
    hits: list = field(default_factory=list)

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
    """Each method takes a Route or several, and returns a Rule whose `hits` lists what it caught.

    All three share these options:

    after   False: before the request takes effect. True: once it has, but before the bot hears.
    times   How many requests to catch; None for all, until `rule.cancel()`.
    where   A test on the Request, such as `lambda request: request.upload_bytes`.
    """

    def __init__(self):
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
