"""What every request passes first: where it comes from and how large it is. It is also logged here."""

import logging
import time
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from newsnav.server.access import is_loopback
from newsnav.server.problems import problem

KIB, MIB = 2**10, 2**20
LARGEST_BODY = 128 * KIB
LARGER_BODIES = {"/turn/audio": 16 * MIB, "/feeds": 8 * MIB, "/v1/": 4 * MIB, "/listeners/": 1 * MIB}  # by prefix
HEADERS = [
    (
        b"content-security-policy",
        b"default-src 'self'; img-src 'self' data:; media-src 'self' blob:; base-uri 'none'; frame-ancestors 'none'",
    ),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"same-origin"),
]
PAGE_HEADERS = [(b"cache-control", b"no-cache")]  # or a browser mixes the scripts of two releases after an upgrade
OWN_SITE, ANY_SITE = ((b"cross-origin-resource-policy", policy) for policy in (b"same-origin", b"cross-origin"))

log = logging.getLogger("newsnav.request")


class Guard:
    def __init__(self, app: ASGIApp, *, needs_tokens: bool, public_hosts: frozenset[str]) -> None:
        self._app, self._needs_tokens, self._public_hosts = app, needs_tokens, public_hosts

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)
        headers = Headers(scope=scope)
        # A podcast's address is its own secret, and players that run in a browser fetch it from their own sites.
        is_podcast = scope["type"] == "http" and scope["path"].startswith("/podcast/")
        refusal = None if is_podcast else self._refusal(headers)
        if scope["type"] == "websocket":
            return await (
                send({"type": "websocket.close", "code": 1008}) if refusal else self._app(scope, receive, send)
            )

        start, status, received = time.perf_counter(), 0, 0
        limit = next((size for prefix, size in LARGER_BODIES.items() if scope["path"].startswith(prefix)), LARGEST_BODY)
        too_large = f"That is too much to send at once. The limit is {limit // KIB:,} KiB."

        async def counting() -> Message:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received > limit:
                raise HTTPException(413, too_large)
            return message

        async def sending(message: Message) -> None:
            nonlocal status
            if message["type"] == "http.response.start":
                status = message["status"]
                is_page = scope["path"] == "/" or scope["path"].startswith("/page/")
                message["headers"] = [
                    *message.get("headers", ()),
                    *HEADERS,
                    ANY_SITE if is_podcast else OWN_SITE,
                    *(PAGE_HEADERS if is_page else ()),
                ]
            await send(message)

        app = self._app
        if refusal:
            app = problem(403, refusal)
        elif int(headers.get("content-length", 0)) > limit:
            app = problem(413, too_large)
        try:
            await app(scope, counting, sending)
        except Exception:
            log.exception("a request failed")
            if not status:
                await problem(500, "Something went wrong in newsnav. The server's log says what.")(
                    scope, receive, sending
                )
        # The route's pattern is logged, and not the path, which may hold a session id or a listener's name.
        route = getattr(scope.get("route"), "path", None)
        if route != "/health" or status != 200:
            milliseconds = round((time.perf_counter() - start) * 1e3, 1)
            log.info(
                "request",
                extra={"fields": {"method": scope["method"], "route": route, "status": status, "ms": milliseconds}},
            )
        return None

    def _refusal(self, headers: Headers) -> str | None:
        """A web site can point its own name at this machine, or have a browser send requests here."""
        host, origin = headers.get("host", "").lower(), headers.get("origin")
        try:
            name = urlsplit(f"//{host}").hostname or ""
            source = urlsplit(origin.lower()) if origin is not None else None
        except ValueError:
            return "The Host or Origin header is malformed."
        if not self._needs_tokens and not is_loopback(name):
            return "This server answers only as localhost. To use another name, set NEWSNAV_PUBLIC_HOSTS."
        is_foreign = source is not None and source.netloc != host and source.hostname not in self._public_hosts
        is_embedded = headers.get("sec-fetch-site") in ("cross-site", "same-site")
        if is_foreign or (is_embedded and headers.get("sec-fetch-dest") != "document"):
            return "Requests from other web sites are refused."
        return None
