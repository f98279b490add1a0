"""Polite, bounded HTTP. Every request for a feed or a page goes through a `Fetcher`."""

import asyncio
import logging
import re
import zlib
from collections import defaultdict
from collections.abc import AsyncIterator, Mapping
from contextlib import aclosing, asynccontextmanager
from dataclasses import dataclass
from datetime import datetime, timedelta
from gzip import BadGzipFile
from importlib.metadata import version
from time import monotonic

import httpcore
import httpx
from protego import Protego

from newsnav import clock
from newsnav.ingest.bodies import read_body
from newsnav.ingest.dates import instant
from newsnav.ingest.guard import FetchError, GuardedTransport, check_listed
from newsnav.settings import Settings
from newsnav.storage import feeds
from newsnav.storage.database import Database

DEADLINE = 20.0  # seconds for an address, its redirects and its whole body
LARGEST_ROBOTS = 500 * 2**10  # RFC 9309 lets a crawler ignore the rest
REDIRECTS = 8
AT_ONCE_PER_HOST = 2
RETRY_WAITS = (1.0, 2.0, 4.0)  # seconds before each new try after a 429 that names no time
SHORT_PAUSE = timedelta(seconds=20)  # one that is waited out
PATIENCE = 120.0  # seconds after a host's first pause, during which its short pauses are waited out
USUAL_PAUSE = timedelta(minutes=10)  # for the rest of a refresh, once those tries have failed
LONGEST_PAUSE = timedelta(hours=20)  # so that a daily refresh always tries again

ROBOT = "newsnav"
USER_AGENT = f"{ROBOT}/{version('newsnav')} (self-hosted feed reader)"
_HEADERS = {"User-Agent": USER_AGENT, "Accept-Encoding": "gzip, deflate"}
_OUR_GROUP = re.compile(rf"^[ \t]*user-?agent[ \t]*:[ \t]*({ROBOT}(?![\w-])[^\s#]*)", re.IGNORECASE | re.MULTILINE)
_TEMPORARY = (408, 425, 429)

logging.getLogger("httpx").setLevel(logging.WARNING)  # it logs whole addresses, which may hold keys


class Paused(FetchError):
    """No request was made, because the host has asked for none until then."""

    def __init__(self, host: str, until: datetime) -> None:
        message = f"{host} asked for no requests until {until.astimezone():%Y-%m-%d %H:%M}"
        super().__init__(message, temporary=True, until=until)


@dataclass(frozen=True)
class Fetched:
    url: str  # after redirects
    moved_to: str | None  # where permanent redirects alone led
    modified: bool  # false: 304, and no body
    headers: httpx.Headers  # as Latin-1, so that a value can be echoed byte for byte
    body: bytes


@asynccontextmanager
async def fetcher(settings: Settings, database: Database) -> AsyncIterator[Fetcher]:
    async with GuardedTransport(settings) as transport:
        yield Fetcher(transport, settings, database)


class Fetcher:
    def __init__(self, transport: GuardedTransport, settings: Settings, database: Database) -> None:
        self._transport, self._settings, self._database = transport, settings, database
        self._slots: dict[str, asyncio.Semaphore] = defaultdict(lambda: asyncio.Semaphore(AT_ONCE_PER_HOST))
        self._robots: dict[httpx.URL, asyncio.Task[tuple[Protego, str] | FetchError]] = {}
        self._first_paused: dict[str, float] = {}
        with database.read() as connection:
            self._pauses = feeds.paused_hosts(connection, clock.now())

    async def get(self, address: str, headers: Mapping[str, str] = {}, *, as_robot: bool = False) -> Fetched:
        """Anything but a success or a 304 raises `FetchError`. `as_robot` obeys robots.txt at each redirect."""
        # Each call has its own client, so the cookies that some sites want back after a redirect don't outlive it.
        client = httpx.AsyncClient(transport=self._transport, headers=_HEADERS, trust_env=False)
        sent = {name.encode(): value.encode("latin-1") for name, value in headers.items()}
        request = client.build_request("GET", _checked(address, "it"), headers=sent)
        moved_to, permanent, seconds = None, True, DEADLINE
        for _ in range(REDIRECTS + 1):
            check_listed(request.url.raw_host.decode(), self._settings)
            if as_robot:
                await self._check_robots(request.url)
            async with self._slots[_host(request.url)]:
                response, body, taken = await self._send_patiently(client, request, seconds)
            if not (following := response.next_request):
                response.headers.encoding = "latin-1"
                return Fetched(str(request.url), moved_to, response.status_code != 304, response.headers, body)
            userinfo = request.url.userinfo if "authorization" in following.headers else b""
            following.url = _checked(str(following.url), "it redirects to something that").copy_with(userinfo=userinfo)
            request, seconds = following, seconds - taken
            if permanent := permanent and response.status_code in (301, 308):
                moved_to = str(request.url)
        raise FetchError(f"it redirects more than {REDIRECTS} times")

    async def _send_patiently(
        self, client: httpx.AsyncClient, request: httpx.Request, seconds: float
    ) -> tuple[httpx.Response, bytes, float]:
        """The answer, its body and the seconds that it took. A host's short pauses are waited out."""
        host, asked = _host(request.url), None
        for wait in (*(timedelta(seconds=delay) for delay in RETRY_WAITS), USUAL_PAUSE):
            await self._wait_for(host)
            started = monotonic()
            response, body = await _send(client, request, seconds)
            if response.is_success or response.status_code == 304 or response.next_request:
                return response, body, monotonic() - started
            asked = _retry_time(response) if response.status_code in (429, 503) else None
            if not asked and response.status_code != 429:
                break
            until = asked or clock.now() + wait
            self._pauses[host] = max(until, self._pauses.get(host, until))
            if until - clock.now() > SHORT_PAUSE:
                break
        if asked:
            await asyncio.to_thread(self._store_pause, host, asked)
        raise _refusal(response, asked)

    async def _wait_for(self, host: str) -> None:
        while (until := self._pauses.get(host)) and (left := until - clock.now()) > timedelta(0):
            if left > SHORT_PAUSE or monotonic() - self._first_paused.setdefault(host, monotonic()) > PATIENCE:
                raise Paused(host, until)
            await asyncio.sleep(left.total_seconds())

    def _store_pause(self, host: str, until: datetime) -> None:
        with self._database.write() as connection:
            feeds.pause_host(connection, host, until, clock.now())

    async def _check_robots(self, url: httpx.URL) -> None:
        address = url.copy_with(raw_path=b"/robots.txt", fragment=None)
        if address not in self._robots:
            self._robots[address] = asyncio.create_task(self._rules(address))
        found = await self._robots[address]
        if isinstance(found, FetchError):
            raise found.with_traceback(None)
        rules, group = found
        if not rules.can_fetch(str(url), group):
            raise FetchError(f"the robots.txt of {_host(url)} forbids it")

    async def _rules(self, address: httpx.URL) -> tuple[Protego, str] | FetchError:
        """RFC 9309: a site without the file allows everything, and one that can't serve it allows nothing yet."""
        try:
            body = (await self.get(str(address))).body
        except FetchError as error:
            if error.temporary:
                return error
            body = b""
        text = body[:LARGEST_ROBOTS].decode("utf-8-sig", "replace")
        ours = _OUR_GROUP.search(text)  # Protego alone would also apply a group for "news" to newsnav
        return Protego.parse(text), ours[1] if ours else "*"


async def _send(client: httpx.AsyncClient, request: httpx.Request, seconds: float) -> tuple[httpx.Response, bytes]:
    host = _host(request.url)
    try:
        async with asyncio.timeout(seconds), aclosing(await client.send(request, stream=True)) as response:
            return response, await read_body(response) if response.is_success else b""
    except TimeoutError, httpcore.TimeoutException:
        raise FetchError(f"{host} did not finish answering in {DEADLINE:g} seconds", temporary=True) from None
    except httpcore.ProtocolError, zlib.error, EOFError, BadGzipFile:
        raise FetchError(f"the answer from {host} is damaged or cut short", temporary=True) from None
    except (httpcore.NetworkError, OSError) as error:
        raise FetchError(f"the connection to {host} failed: {str(error) or 'it was closed'}", temporary=True) from None
    except httpx.RemoteProtocolError, httpx.InvalidURL, ValueError:  # from reading the Location header
        raise FetchError("it redirects to something that is not an http or https address") from None


def _refusal(response: httpx.Response, until: datetime | None) -> FetchError:
    status = response.status_code
    message = f"{_host(response.url)} answered {status} {httpx.codes.get_reason_phrase(status)}".strip()
    if response.headers.get("cf-mitigated") == "challenge":
        message += ", with a bot challenge"
    if until:
        message += f", and is left alone until {until.astimezone():%Y-%m-%d %H:%M}"
    return FetchError(message, temporary=status >= 500 or status in _TEMPORARY, status=status, until=until)


def _checked(address: str, subject: str) -> httpx.URL:
    try:
        url = httpx.URL(address)
        if url.scheme in ("http", "https") and url.host and 0 < (url.port or 1) < 2**16:
            return url
    except httpx.InvalidURL, ValueError:
        pass
    raise FetchError(f"{subject} is not an http or https address")


def _host(url: httpx.URL) -> str:
    return url.netloc.decode()


def _retry_time(response: httpx.Response) -> datetime | None:
    now, asked = clock.now(), response.headers.get("retry-after", "").strip()
    if re.fullmatch(r"[0-9]+(\.[0-9]+)?", asked):
        return now + timedelta(seconds=min(max(float(asked), RETRY_WAITS[0]), LONGEST_PAUSE.total_seconds()))
    moment = instant(asked)
    return moment and min(max(moment, now + timedelta(seconds=RETRY_WAITS[0])), now + LONGEST_PAUSE)
