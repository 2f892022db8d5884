"""The way of every REST request: record, authorise, limit, validate, inject faults, handle."""

import functools
import json
import traceback

from aiohttp import web

from tests.standin import application_routes, bot_routes, interaction_routes, member_routes
from tests.standin.errors import BOT_MISTAKES, Refusal, Refused
from tests.standin.faults import ConnectionDropped, InjectedError
from tests.standin.limits import RateLimited, RateLimiter
from tests.standin.requests import read_request
from tests.standin.routes import API_PREFIX, Route

HANDLERS = (
    application_routes.HANDLERS
    | bot_routes.HANDLERS
    | interaction_routes.HANDLERS
    | member_routes.HANDLERS
)


class Rest:
    def __init__(self, world, faults, openapi):
        self._world = world
        self._faults = faults
        self._openapi = openapi
        self._limiter = RateLimiter(world.limits, world.clock)
        self.requests = []
        self.violations = []

    def add_routes(self, router):
        for route in Route:
            path = API_PREFIX + route.template.replace("_id}", r"_id:\d+}")
            router.add_route(route.method, path, functools.partial(self._serve, route))
        router.add_route("*", "/{unknown:.*}", functools.partial(self._serve, None))

    async def _serve(self, route, http_request):
        try:
            request = await read_request(self._world, route, http_request)
        except ConnectionError:
            # The bot died in the middle of sending, so the request never happened.
            return web.Response(status=400)
        self.requests.append(request)
        headers = {}
        try:
            request.status, body = await self._answer(request, http_request.headers, headers)
        except ConnectionDropped:
            if http_request.transport:
                http_request.transport.abort()
            return web.Response()
        request.uploads = {}
        if body is None:
            return web.Response(status=request.status, headers=headers)
        if request.status >= 400:
            request.code = body["code"]
        # discord.py reads the body as text if the content type names a charset.
        headers["Content-Type"] = "application/json"
        return web.Response(status=request.status, body=json.dumps(body).encode(), headers=headers)

    async def _answer(self, request, received_headers, headers):
        try:
            self._admit(request, received_headers, headers)
            await self._faults.apply(request, after=False)
            body = HANDLERS[request.route](self._world, request)
            await self._faults.apply(request, after=True)
        except Refused as error:
            if self._is_violation(request, error.refusal):
                self._report(request, error)
            return error.refusal.status, {"message": str(error), "code": error.refusal.code}
        except RateLimited as error:
            headers.update(error.headers)
            return 429, error.body
        except InjectedError as error:
            return error.status, error.body
        except ConnectionDropped:
            raise
        except Exception:
            # A broken hook, or a body that the stand-in cannot read, must fail the test.
            self._report(request, traceback.format_exc())
            return 500, {"message": "The stand-in failed", "code": 0}
        return (204 if body is None else 200), body

    def _admit(self, request, received_headers, headers):
        route = request.route
        if route is None:
            raise Refused(Refusal.UNKNOWN_ROUTE)
        authorised = received_headers.get("Authorization") == f"Bot {self._world.token}"
        if not (authorised or route.uses_interaction_token):
            raise Refused(Refusal.UNAUTHORIZED)
        try:
            self._limiter.admit(request, headers)
        except RateLimited as error:
            # A channel's limit can only be learnt by asking; the global one is published.
            if error.is_global:
                self._report(request, "over the global rate limit")
            raise
        if self._openapi:
            self._openapi.check(route, request.body)

    def _is_violation(self, request, refusal):
        if refusal in (Refusal.TOO_LATE, Refusal.ANSWERED_TWICE):
            # An injected delay or lost response is what made this answer late or repeated.
            return request.path not in self._faults.disturbed_paths
        return refusal in BOT_MISTAKES

    def _report(self, request, problem):
        self.violations.append(f"{request.method} {request.path}: {problem}")
