"""The page's own files and its art, compressed once."""

import gzip
import hashlib
from pathlib import Path, PurePath
from typing import NamedTuple

from aiohttp import web

from render.art.for_browsers import art_files

_STATIC = Path(__file__).parent / "static"
# Not from `mimetypes`, which on Windows takes them from a registry that often has them wrong.
_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".jpg": "image/jpeg",
}


class File(NamedTuple):
    content_type: str
    content: bytes
    compressed: bytes
    etag: str

    async def serve(self, request: web.Request) -> web.Response:
        """A browser asks again at each visit, so that it never mixes two releases' files."""
        headers = {"Cache-Control": "no-cache", "ETag": f'W/"{self.etag}"'}
        headers |= {"Content-Type": self.content_type, "Vary": "Accept-Encoding"}
        if any(tag.value == self.etag for tag in request.if_none_match or ()):
            return web.Response(status=304, headers=headers)
        if "gzip" in request.headers.get("Accept-Encoding", ""):
            return web.Response(
                body=self.compressed, headers=headers | {"Content-Encoding": "gzip"}
            )
        return web.Response(body=self.content, headers=headers)


def files() -> dict[str, File]:
    """By path."""
    contents = {f"/static/{file.name}": file.read_bytes() for file in _STATIC.glob("*.*")}
    contents |= {f"/art/{name}": content for name, content in art_files().items()}
    found = {
        path: File(kind, content, gzip.compress(content), hashlib.sha256(content).hexdigest()[:16])
        for path, content in contents.items()
        if (kind := _TYPES.get(PurePath(path).suffix))
    }
    found["/"] = found.pop("/static/index.html")
    return found
