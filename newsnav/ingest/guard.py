"""Which hosts and addresses may be connected to. The address that is checked is the one that is used."""

import asyncio
import socket
from collections.abc import Iterable
from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

import httpcore

from newsnav.errors import BadInput
from newsnav.settings import Settings

NEXT_ADDRESS_AFTER = 4.0  # seconds
_NAT64 = ip_network("64:ff9b::/96")
_IPV4_COMPATIBLE = ip_network("::/96")


class FetchError(BadInput):
    """The message never holds more of an address than its host."""

    def __init__(self, message: str, *, passing: bool = False, status: int | None = None) -> None:
        super().__init__(message)
        self.passing = passing  # a later try may well work
        self.status = status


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
        *others, last = await self._addresses(host, port)
        for address in others:
            with suppress(httpcore.ConnectError, httpcore.ConnectTimeout):
                return await self._network.connect_tcp(address, port, NEXT_ADDRESS_AFTER)
        return await self._network.connect_tcp(last, port, timeout)

    async def _addresses(self, host: str, port: int) -> list[str]:
        check_listed(host, self._settings)
        try:
            found = await asyncio.get_running_loop().getaddrinfo(host, port, type=socket.SOCK_STREAM)
        except (OSError, UnicodeError):
            raise FetchError(f"the name {host} can't be found", passing=True) from None
        addresses = list(dict.fromkeys(str(info[4][0]) for info in found))
        if host in self._settings.allow_private_hosts:
            return addresses
        if public := list(filter(is_public, addresses)):
            return public
        raise FetchError(f"{host} is on a private network; to allow it, add it to NEWSNAV_ALLOW_PRIVATE_HOSTS")
