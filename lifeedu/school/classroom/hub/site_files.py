"""Serving the browser edition's files, and no others."""

import asyncio
import gzip
import json
import re
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from aiohttp import hdrs, web

from lifeedu.school.classroom.hub.page import as_hubs_page
from lifeedu.school.classroom.site_builder.stamp import STAMP

_INDEX = "index.html"
_PLAIN_NAME = re.compile(r"\w[\w.-]*(/\w[\w.-]*)*", re.ASCII)  # No part of it starts with a dot.
_CHUNK = 2**16
# Python's own table comes from the registry on Windows, where .js is often plain text.
_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".mjs": "text/javascript; charset=utf-8",
    ".json": "application/json",
    ".wasm": "application/wasm",
    ".svg": "image/svg+xml",
    ".otf": "font/otf",
    ".ttf": "font/ttf",
    ".txt": "text/plain; charset=utf-8",
    ".zip": "application/zip",
    ".zst": "application/octet-stream",
}


class _Contents(NamedTuple):
    plain: bytes
    packed: bytes | None  # With gzip, if that is worth it.
    tag: str


class SiteFiles:
    """A site's files, each read and compressed once, and again only if it changes.

    A browser asks at each visit whether its copy is still right. A file's tag is its checksum, so the answer
    is right whatever dates the files have.
    """

    def __init__(self, site: Path) -> None:
        self._site = site
        self._read: dict[Path, tuple[object, asyncio.Future[_Contents]]] = {}

    async def serve(self, request: web.Request) -> web.StreamResponse:
        name = request.match_info["name"] or _INDEX
        is_listed = name == _INDEX or await self._is_listed(name)
        if not is_listed or (contents := await self._contents_of(name)) is None:
            raise web.HTTPNotFound
        if name == _INDEX:
            contents = _prepared(as_hubs_page(contents.plain, request.host))
        response = web.StreamResponse(
            headers={
                "Content-Type": _TYPES[Path(name).suffix],
                "X-Content-Type-Options": "nosniff",
                "Cache-Control": "no-cache",
                "ETag": f'W/"{contents.tag}"',
                "Vary": "Accept-Encoding",
            }
        )
        if any(tag.value == contents.tag for tag in request.if_none_match or ()):
            response.set_status(web.HTTPNotModified.status_code)
            return response
        body = contents.plain
        if contents.packed and "gzip" in request.headers.get(hdrs.ACCEPT_ENCODING, ""):
            body = contents.packed
            response.headers[hdrs.CONTENT_ENCODING] = "gzip"
        response.content_length = len(body)
        with suppress(ConnectionError):
            await response.prepare(request)
            # A piece at a time, or each device that is loading would have a copy of its own in memory.
            for start in range(0, 0 if request.method == hdrs.METH_HEAD else len(body), _CHUNK):
                await response.write(body[start : start + _CHUNK])
        return response

    async def _is_listed(self, name: str) -> bool:
        """Tell whether a file is the site's. Building a site leaves any other files in its folder."""
        if not (_PLAIN_NAME.fullmatch(name) and Path(name).suffix in _TYPES):
            return False
        stamp = await self._contents_of(STAMP)
        with suppress(ValueError, LookupError, TypeError):  # It is half written, as a new site is copied in.
            return stamp is not None and name in json.loads(stamp.plain)["files"]
        return False

    async def _contents_of(self, name: str) -> _Contents | None:
        path = self._site / name
        with suppress(OSError, RuntimeError):  # The second is for a loop of links.
            site = self._site.resolve()
            path = path.resolve()
            if path.is_relative_to(site) and path.is_file():
                status = path.stat()
                state = status.st_mtime_ns, status.st_ctime_ns, status.st_size
                if path not in self._read or self._read[path][0] != state:
                    reading = asyncio.to_thread(lambda: _prepared(path.read_bytes()))
                    self._read[path] = state, asyncio.ensure_future(reading)
                return await asyncio.shield(self._read[path][1])
        self._read.pop(path, None)
        return None


def _prepared(plain: bytes) -> _Contents:
    packed = gzip.compress(plain, compresslevel=6)
    is_worth_it = len(packed) < 0.95 * len(plain)
    return _Contents(plain, packed if is_worth_it else None, sha256(plain).hexdigest()[:32])
