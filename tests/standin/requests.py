"""One REST request, as it is read from the wire and kept in the record."""

import json
import re
from dataclasses import dataclass, field

from tests.standin.model import Interaction
from tests.standin.routes import Route

_PART_NAME = re.compile(rb'; name="(?:payload_json|files\[(?P<index>\d+)\])"')
_FILENAME = re.compile(rb'; filename="([^"]*)"')


@dataclass(eq=False)
class Request:
    route: Route | None
    method: str
    path: str
    at: float = field(repr=False)
    params: dict = field(repr=False)
    query: dict = field(repr=False)
    interaction: Interaction | None = field(repr=False)
    # Kept as bytes, which a long benchmark's garbage collector never has to visit.
    raw_json: bytes = field(default=b"", repr=False)
    # Index to (filename, data). Emptied once answered, so that the record stays small.
    uploads: dict = field(default_factory=dict, repr=False)
    upload_bytes: int = 0
    status: int | None = None
    code: int | None = None

    @property
    def body(self):
        return json.loads(self.raw_json) if self.raw_json else None

    @property
    def channel_id(self):
        """The channel that it concerns, whether named in the path or through a token."""
        if self.interaction:
            return self.interaction.channel.id
        return int(self.params["channel_id"]) if "channel_id" in self.params else None


async def read_request(world, route, http_request):
    params = dict(http_request.match_info)
    token = params.get("interaction_token") or params.get("webhook_token")
    request = Request(
        route=route,
        method=http_request.method,
        path=http_request.path,
        at=world.clock(),
        params=params,
        query=dict(http_request.query),
        interaction=world.interactions.get(token),
    )
    data = await http_request.read()
    # aiohttp's own readers of the content type and the parts are too slow for a benchmark.
    _, _, boundary = http_request.headers.get("Content-Type", "").partition("boundary=")
    if boundary:
        _read_parts(request, data, boundary.strip('"').encode())
    else:
        request.raw_json = data
    return request


def _read_parts(request, data, boundary):
    for part in data.split(b"--" + boundary)[1:-1]:
        headers, _, content = part.removesuffix(b"\r\n").partition(b"\r\n\r\n")
        index = _PART_NAME.search(headers)["index"]
        if index is None:
            request.raw_json = content
        else:
            request.uploads[int(index)] = _FILENAME.search(headers)[1].decode(), content
            request.upload_bytes += len(content)
