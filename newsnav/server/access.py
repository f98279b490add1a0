"""Who may use the server, as which listener, and how often."""

import threading
import time
from dataclasses import dataclass
from hmac import compare_digest
from ipaddress import ip_address
from math import ceil

from starlette.requests import HTTPConnection

from newsnav.errors import BadInput, Forbidden, NotSignedIn, TooManyRequests
from newsnav.settings import Settings
from newsnav.storage import household
from newsnav.storage.database import Database
from newsnav.storage.tokens import given_tokens, stored_tokens

COOKIE = "newsnav_token"
SHORTEST_TOKEN = 16
DEFAULT_LISTENER = "default"
PROXY_HEADERS = ("forwarded", "x-forwarded-", "x-real-ip", "via", "cf-connecting-ip")  # by prefix


@dataclass(frozen=True)
class Caller:
    role: str  # talk or admin
    listener: str | None = None  # for a listener's own token


ADMIN, SHARED_TALK = Caller("admin"), Caller("talk")


def check_admin(caller: Caller) -> None:
    if caller != ADMIN:
        raise Forbidden("Only the admin may do that. Sign in with the admin token.")


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def is_forwarded(connection: HTTPConnection) -> bool:
    """A proxy that is given no options may add no header. nginx then speaks HTTP/1.0, which no browser does."""
    return connection.scope.get("http_version") == "1.0" or any(
        name.startswith(PROXY_HEADERS) for name in connection.headers
    )


def _token_of(connection: HTTPConnection) -> str:
    scheme, _, bearer = connection.headers.get("authorization", "").partition(" ")
    return bearer.strip() if scheme.lower() == "bearer" else connection.cookies.get(COOKIE, "")


def tokens_in_use(settings: Settings, database: Database) -> dict[str, str]:
    """By role: those that the settings give, and newsnav's own for the rest."""
    tokens = stored_tokens(database) | given_tokens(settings)
    for role, token in tokens.items():
        if len(token) < SHORTEST_TOKEN or not (token.isascii() and token.isprintable()):
            raise BadInput(f"NEWSNAV_{role.upper()}_TOKEN must be at least {SHORTEST_TOKEN} ASCII characters.")
    if tokens["talk"] == tokens["admin"]:
        raise BadInput("NEWSNAV_TALK_TOKEN and NEWSNAV_ADMIN_TOKEN must differ.")
    return tokens


class Access:
    """Its methods read the database, so that a revoked token stops working at once on every replica."""

    def __init__(self, settings: Settings, database: Database, host: str) -> None:
        # A public host means a proxy in front, and so callers from elsewhere even on loopback.
        reachable = not is_loopback(host) or settings.public_hosts
        self.needs_tokens = bool(reachable or given_tokens(settings))
        self._database, self._tokens = database, tokens_in_use(settings, database)
        self._per_minute = settings.requests_per_minute
        self._allowances: dict[Caller, tuple[float, float]] = {}  # requests left, and when
        self._spending = threading.Lock()

    def needs_token(self, connection: HTTPConnection) -> bool:
        return self.needs_tokens or is_forwarded(connection)

    def is_open_to(self, connection: HTTPConnection) -> bool:
        """The request needs no token and carries none, so it is the admin's and the database need not be asked."""
        return not (self.needs_token(connection) or _token_of(connection))

    def identify(self, connection: HTTPConnection, token: str | None = None) -> Caller:
        """Who holds `token`, or the request's own token. Where none is needed, all but listeners are the admin."""
        token = _token_of(connection) if token is None else token
        needed = self.needs_token(connection)
        for role, known in self._tokens.items():
            if needed and compare_digest(token.encode(errors="replace"), known.encode()):
                return Caller(role)
        if token:
            with self._database.read() as reading:
                if listener := household.holder_of(reading, token):
                    return Caller("talk", listener)
        if not needed:
            return ADMIN
        if token:
            raise NotSignedIn("That token isn't valid. It may have been replaced or revoked, so ask for a new one.")
        raise NotSignedIn("Sign in with your link or a token. On the server, `newsnav tokens` shows the tokens.")

    def admit(self, connection: HTTPConnection, role: str) -> Caller:
        """The caller, if they have at least this role and are within their rate."""
        caller = self.identify(connection)
        if role == "admin":
            check_admin(caller)
        if self.needs_token(connection):
            self._spend(caller)
        return caller

    def listener_for(self, caller: Caller, listener: str | None = None, session_id: str | None = None) -> str:
        """Whose sessions, audio, memory, stories or podcast a request may use. This is the one check of that right.

        It is the session's listener, or else the one who is named, or else the caller's own. A listener's token
        reaches that listener alone, and the shared talk token reaches only listeners without a token of their own.
        """
        if caller == ADMIN and not session_id:
            return listener or DEFAULT_LISTENER
        with self._database.read() as connection:
            is_possible_id = session_id and session_id.isascii() and session_id.isalnum()
            owner = household.listener_of(connection, session_id) if session_id and is_possible_id else None
            private = {member.listener for member in household.members(connection)} if caller == SHARED_TALK else ()
        chosen = owner or listener or caller.listener or DEFAULT_LISTENER
        for name in {chosen, listener or chosen}:
            if caller.listener not in (None, name):
                raise Forbidden(f"You are signed in as {caller.listener}, and that belongs to another listener.")
            if name in private:
                raise Forbidden("That listener has a token of their own. Sign in with their link.")
        return chosen

    def _spend(self, caller: Caller) -> None:
        with self._spending:
            now, per_second = time.monotonic(), self._per_minute / 60
            left, then = self._allowances.get(caller, (self._per_minute, now))
            left = min(self._per_minute, left + (now - then) * per_second)
            if left < 1:
                message = f"This token may make {self._per_minute} requests a minute. Try again in a moment."
                raise TooManyRequests(message, seconds=ceil((1 - left) / per_second))
            self._allowances[caller] = (left - 1, now)
