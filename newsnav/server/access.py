"""Who may use the server, and how often."""

import time
from hmac import compare_digest
from ipaddress import ip_address
from math import ceil

from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection

from newsnav.errors import BadInput
from newsnav.settings import Settings
from newsnav.storage.database import Database
from newsnav.storage.tokens import stored_tokens

COOKIE = "newsnav_token"
SHORTEST_TOKEN = 16


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def tokens_in_use(settings: Settings, database: Database) -> dict[str, str]:
    """By role: those that the settings give, and newsnav's own for the rest."""
    given = {"talk": settings.talk_token, "admin": settings.admin_token}
    tokens = stored_tokens(database) | {role: token.get_secret_value() for role, token in given.items() if token}
    for role, token in tokens.items():
        if len(token) < SHORTEST_TOKEN or not (token.isascii() and token.isprintable()):
            raise BadInput(f"NEWSNAV_{role.upper()}_TOKEN must be at least {SHORTEST_TOKEN} ASCII characters.")
    if tokens["talk"] == tokens["admin"]:
        raise BadInput("NEWSNAV_TALK_TOKEN and NEWSNAV_ADMIN_TOKEN must differ.")
    return tokens


class Access:
    """Used on the event loop alone."""

    def __init__(self, settings: Settings, database: Database, host: str) -> None:
        # A public host means a proxy in front, and so callers from elsewhere even on loopback.
        reachable = not is_loopback(host) or settings.public_hosts
        self.needs_tokens = bool(reachable or settings.talk_token or settings.admin_token)
        self._tokens = tokens_in_use(settings, database) if self.needs_tokens else {}
        self._per_minute = settings.requests_per_minute
        self._allowances: dict[str, tuple[float, float]] = {}  # by role: requests left, and when

    def role_of(self, token: str) -> str:
        if not self.needs_tokens:
            return "admin"
        for role, known in self._tokens.items():
            if compare_digest(token.encode(errors="replace"), known.encode()):
                return role
        raise HTTPException(
            401, "A valid token is needed. `newsnav tokens` shows them.", {"WWW-Authenticate": "Bearer"}
        )

    def admit(self, connection: HTTPConnection, needed: str) -> None:
        if not self.needs_tokens:
            return
        scheme, _, token = connection.headers.get("authorization", "").partition(" ")
        role = self.role_of(token.strip() if scheme.lower() == "bearer" else connection.cookies.get(COOKIE, ""))
        if needed == "admin" and role != "admin":
            raise HTTPException(403, "This needs the admin token.")
        self._spend(role)

    def _spend(self, role: str) -> None:
        now, per_second = time.monotonic(), self._per_minute / 60
        left, then = self._allowances.get(role, (self._per_minute, now))
        left = min(self._per_minute, left + (now - then) * per_second)
        if left < 1:
            detail = f"This token may make {self._per_minute} requests a minute."
            raise HTTPException(429, detail, {"Retry-After": str(ceil((1 - left) / per_second))})
        self._allowances[role] = (left - 1, now)
