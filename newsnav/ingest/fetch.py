"""Polite, bounded HTTP. Every request for a feed or a page goes through a `Fetcher`."""

import asyncio
import zlib
from base64 import b64encode
from collections import defaultdict
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cache
from http import HTTPStatus
from importlib.metadata import version

import httpcore
import httpx
from protego import Protego

from newsnav import clock
from newsnav.ingest.dates import instant
from newsnav.ingest.guard import FetchError, GuardedNetwork, check_listed
from newsnav.settings import Settings
from newsnav.storage import feeds
from newsnav.storage.database import Database

DEADLINE = 20.0  # seconds for an address, its redirects and its whole body
LARGEST_BODY = 15 * 2**20  # after decompression
LARGEST_ROBOTS = 500 * 2**10  # RFC 9309 lets a crawler ignore the rest
REDIRECTS = 8
AT_ONCE_PER_HOST = 2
USUAL_PAUSE = timedelta(minutes=10)  # after a 429 that names no time
LONGEST_PAUSE = timedelta(hours=20)  # so that a daily refresh always tries again

ROBOT = "newsnav"
USER_AGENT = f"{ROBOT}/{version('newsnav')} (self-hosted feed reader)"
_PASSING = (408, 425, 429)
_trust = cache(httpx.create_ssl_context)


class Paused(FetchError):
    """No request was made, because the host has asked for none until then."""

    def __init__(self, host: str, until: datetime) -> None:
        super().__init__(f"{host} asked for no requests until {until.astimezone():%Y-%m-%d %H:%M}", passing=True)
        self.until = until


@dataclass(frozen=True)
class Fetched:
    url: str  # after redirects
    moved_to: str | None  # where permanent redirects alone led
    modified: bool  # false: 304, and no body
    headers: httpx.Headers  # as Latin-1, so that a value can be echoed byte for byte
    body: bytes


@asynccontextmanager
async def fetcher(settings: Settings, database: Database) -> AsyncIterator["Fetcher"]:
    network, trust = GuardedNetwork(settings), _trust()
    async with httpcore.AsyncConnectionPool(
        trust, max_connections=None, max_keepalive_connections=32, keepalive_expiry=2, network_backend=network
    ) as pool:
        yield Fetcher(pool, settings, database)


class Fetcher:
    """Sends through httpcore, because httpx's client takes no network backend and logs whole addresses."""

    def __init__(self, pool: httpcore.AsyncConnectionPool, settings: Settings, database: Database) -> None:
        self._pool, self._settings, self._database = pool, settings, database
        self._slots: dict[str, asyncio.Semaphore] = defaultdict(lambda: asyncio.Semaphore(AT_ONCE_PER_HOST))
        self._robots: dict[httpx.URL, asyncio.Task[Protego | FetchError]] = {}
        with database.read() as connection:
            self._pauses = feeds.paused_hosts(connection, clock.now())

    async def get(self, address: str, headers: Mapping[str, str] = {}, *, as_robot: bool = False) -> Fetched:
        """Anything but a success or a 304 raises `FetchError`. `as_robot` obeys robots.txt at each redirect."""
        url = _checked(address)
        cookies = httpx.Cookies()  # some sites redirect until a cookie comes back; none outlives this call
        moved_to, permanent, seconds = None, True, DEADLINE
        for _ in range(REDIRECTS + 1):
            check_listed(url.raw_host.decode(), self._settings)
            if as_robot:
                await self._check_robots(url)
            request = httpx.Request("GET", url, headers=_headers(url, headers), cookies=cookies)
            async with self._slots[_host(url)]:
                started = asyncio.get_running_loop().time()
                response, body = await self._send(request, seconds)
                seconds -= asyncio.get_running_loop().time() - started
                await self._check_status(response)
            if not response.has_redirect_location:
                return Fetched(str(url), moved_to, response.status_code != 304, response.headers, body)
            cookies.extract_cookies(response)
            url = _redirected(url, response)
            if permanent := permanent and response.status_code in (301, 308):
                moved_to = str(url)
        raise FetchError(f"it redirects more than {REDIRECTS} times")

    async def _send(self, request: httpx.Request, seconds: float) -> tuple[httpx.Response, bytes]:
        url, host = request.url, _host(request.url)
        if (until := self._pauses.get(host)) and until > clock.now():
            raise Paused(host, until)
        target = httpcore.URL(scheme=url.raw_scheme, host=url.raw_host, port=url.port, target=url.raw_path)
        try:
            async with asyncio.timeout(seconds), self._pool.stream("GET", target, headers=request.headers.raw) as raw:
                response = httpx.Response(raw.status, headers=raw.headers, request=request)
                response.headers.encoding = "latin-1"
                return response, await _body(raw, response) if response.is_success or raw.status == 304 else b""
        except (TimeoutError, httpcore.TimeoutException):
            raise FetchError(f"{host} did not finish answering in {DEADLINE:g} seconds", passing=True) from None
        except (httpcore.NetworkError, OSError) as error:
            cause = str(error) or "it was closed"
            raise FetchError(f"the connection to {host} failed: {cause}", passing=True) from None
        except (httpcore.ProtocolError, zlib.error):
            raise FetchError(f"the answer from {host} is damaged or cut short", passing=True) from None

    async def _check_status(self, response: httpx.Response) -> None:
        status, host = response.status_code, _host(response.url)
        if response.is_success or status == 304 or response.has_redirect_location:
            return
        message = f"{host} answered {status} {HTTPStatus(status).phrase if status in list(HTTPStatus) else ''}".strip()
        if response.headers.get("cf-mitigated") == "challenge":
            message += ", with a bot challenge"
        if status in (429, 503) and (until := _retry_time(response)):
            self._pauses[host] = until
            message += f", and is left alone until {until.astimezone():%Y-%m-%d %H:%M}"
            await asyncio.to_thread(self._store_pause, host, until)
        raise FetchError(message, passing=status >= 500 or status in _PASSING, status=status)

    def _store_pause(self, host: str, until: datetime) -> None:
        with self._database.write() as connection:
            feeds.pause_host(connection, host, until, clock.now())

    async def _check_robots(self, url: httpx.URL) -> None:
        address = url.copy_with(raw_path=b"/robots.txt", fragment=None)
        if address not in self._robots:
            self._robots[address] = asyncio.create_task(self._rules(address))
        rules = await self._robots[address]
        if isinstance(rules, FetchError):
            raise rules.with_traceback(None)
        if not rules.can_fetch(str(url), ROBOT):
            raise FetchError(f"the robots.txt of {_host(url)} forbids it")

    async def _rules(self, address: httpx.URL) -> Protego | FetchError:
        """RFC 9309: a site without the file allows everything, and one that can't serve it allows nothing yet."""
        try:
            body = (await self.get(str(address))).body
        except FetchError as error:
            if error.passing:
                return error
            body = b""
        return Protego.parse(body[:LARGEST_ROBOTS].decode("utf-8-sig", "replace"))


def _checked(address: str, base: httpx.URL | None = None) -> httpx.URL:
    try:
        url = base.join(address) if base else httpx.URL(address)
        if url.scheme in ("http", "https") and url.host and 0 < (url.port or 1) < 2**16:
            return url
    except (httpx.InvalidURL, ValueError):
        pass
    raise FetchError(f"{'it redirects to something that' if base else 'it'} is not an http or https address")


def _host(url: httpx.URL) -> str:
    return url.netloc.decode()


def _headers(url: httpx.URL, given: Mapping[str, str]) -> dict[bytes, bytes]:
    headers = {"User-Agent": USER_AGENT, "Accept": "*/*", "Accept-Encoding": "gzip", **given}
    if url.userinfo:
        headers["Authorization"] = f"Basic {b64encode(f'{url.username}:{url.password}'.encode()).decode()}"
    return {name.encode(): value.encode("latin-1") for name, value in headers.items()}


def _redirected(url: httpx.URL, response: httpx.Response) -> httpx.URL:
    """A password goes along only to the same server, or from its http to its https."""
    target = _checked(response.headers["location"].encode("latin-1").decode(errors="replace"), url)
    same = (target.host, target.port) == (url.host, url.port) and target.scheme in (url.scheme, "https")
    return target.copy_with(userinfo=url.userinfo if same else b"")


async def _body(raw: httpcore.Response, response: httpx.Response) -> bytes:
    compressed = response.headers.get("content-encoding", "").lower() in ("gzip", "x-gzip", "deflate")
    inflater = zlib.decompressobj(zlib.MAX_WBITS | 32)  # reads a gzip or a zlib header
    body, received = bytearray(), 0
    async for chunk in raw.aiter_stream():
        received += len(chunk)
        body += inflater.decompress(chunk, LARGEST_BODY + 1 - len(body)) if compressed else chunk
        if max(received, len(body)) > LARGEST_BODY:
            raise FetchError(f"it is larger than {LARGEST_BODY // 2**20} MiB")
    return bytes(body)


def _retry_time(response: httpx.Response) -> datetime | None:
    now, asked = clock.now(), response.headers.get("retry-after", "").strip()
    if asked.isdecimal():
        return now + timedelta(seconds=min(float(asked), LONGEST_PAUSE.total_seconds()))
    if moment := instant(asked):
        return min(moment, now + LONGEST_PAUSE)
    return now + USUAL_PAUSE if response.status_code == 429 else None
