"""Which hosts and addresses may be connected to. The address that is checked is the one that is used."""

import asyncio
import socket
from collections.abc import AsyncIterator, Iterable
from datetime import datetime
from functools import cache
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from itertools import chain, zip_longest

import httpcore
import httpx

from newsnav.errors import BadInput
from newsnav.settings import Settings

NEXT_ADDRESS_AFTER = 0.25  # seconds, as RFC 8305 advises
_NAT64 = ip_network("64:ff9b::/96")
_IPV4_COMPATIBLE = ip_network("::/96")
_trust = cache(httpx.create_ssl_context)


class FetchError(BadInput):
    """The message never holds more of an address than its host."""

    def __init__(
        self, message: str, *, temporary: bool = False, status: int | None = None, until: datetime | None = None
    ) -> None:
        super().__init__(message)
        self.temporary = temporary  # a later try may well work
        self.status = status
        self.until = until  # the host wants no request before then


def is_public(address: str) -> bool:
    ip = ip_address(address)
    if isinstance(ip, IPv6Address):
        if ip.is_site_local:
            return False
        wrapped = IPv4Address(int(ip) & 0xFFFFFFFF) if ip in _NAT64 or ip in _IPV4_COMPATIBLE else None
        ip = wrapped or ip.ipv4_mapped or ip.sixtofour or ip
    return ip.is_global and not ip.is_multicast


def check_listed(host: str, settings: Settings) -> None:
    if settings.only_hosts and host not in settings.only_hosts:
        raise FetchError(f"{host} is not in NEWSNAV_ONLY_HOSTS")


class GuardedTransport(httpx.AsyncBaseTransport):
    """httpx's own transport takes no network backend. This one raises httpcore's errors."""

    def __init__(self, settings: Settings) -> None:
        network = GuardedNetwork(settings)
        self._pool = httpcore.AsyncConnectionPool(
            _trust(), max_connections=None, max_keepalive_connections=32, keepalive_expiry=2, network_backend=network
        )

    async def handle_async_request(self, request: httpx.Request) -> httpx.Response:
        url = request.url
        target = httpcore.URL(scheme=url.raw_scheme, host=url.raw_host, port=url.port, target=url.raw_path)
        raw = await self._pool.handle_async_request(httpcore.Request("GET", target, headers=request.headers.raw))
        return httpx.Response(raw.status, headers=raw.headers, stream=_Stream(raw))

    async def aclose(self) -> None:
        await self._pool.aclose()


class _Stream(httpx.AsyncByteStream):
    def __init__(self, raw: httpcore.Response) -> None:
        self._raw = raw

    def __aiter__(self) -> AsyncIterator[bytes]:
        return self._raw.aiter_stream()

    async def aclose(self) -> None:
        await self._raw.aclose()


class GuardedNetwork(httpcore.AsyncNetworkBackend):
    def __init__(self, settings: Settings) -> None:
        self._settings, self._network = settings, httpcore.AnyIOBackend()

    async def connect_tcp(
        self,
        host: str,
        port: int,
        timeout: float | None = None,
        local_address: str | None = None,
        socket_options: Iterable[httpcore.SOCKET_OPTION] | None = None,
    ) -> httpcore.AsyncNetworkStream:
        """Tries IPv6 and IPv4 addresses by turns, without waiting for one to fail (RFC 8305)."""
        addresses = await self._addresses(host, port)
        families = ([address for address in addresses if (":" in address) == is_six] for is_six in (True, False))
        untried = list(filter(None, chain.from_iterable(zip_longest(*families))))
        trying: set[asyncio.Task[httpcore.AsyncNetworkStream]] = set()
        try:
            while True:
                if untried:
                    trying.add(asyncio.create_task(self._network.connect_tcp(untried.pop(0), port, timeout)))
                wait = NEXT_ADDRESS_AFTER if untried else None
                done, trying = await asyncio.wait(trying, timeout=wait, return_when=asyncio.FIRST_COMPLETED)
                if connected := [attempt.result() for attempt in done if not attempt.exception()]:
                    for spare in connected[1:]:
                        await spare.aclose()
                    return connected[0]
                if not untried and not trying:
                    return done.pop().result()  # raises its error
        finally:
            for attempt in trying:
                attempt.cancel()

    async def _addresses(self, host: str, port: int) -> list[str]:
        check_listed(host, self._settings)
        try:
            found = await asyncio.get_running_loop().getaddrinfo(host, port, type=socket.SOCK_STREAM)
        except OSError, UnicodeError:
            raise FetchError(f"the name {host} can't be found", temporary=True) from None
        addresses = list(dict.fromkeys(str(info[4][0]) for info in found))
        if host in self._settings.allow_private_hosts:
            return addresses
        if public := list(filter(is_public, addresses)):
            return public
        raise FetchError(f"{host} is on a private network; to allow it, add it to NEWSNAV_ALLOW_PRIVATE_HOSTS")
