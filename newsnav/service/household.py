"""Give a listener a token of their own, as a link and a QR code, or take it away."""

from dataclasses import dataclass, field
from secrets import token_urlsafe
from urllib.parse import urlsplit

import segno

from newsnav import clock
from newsnav.errors import BadInput, NotFound
from newsnav.service.memories import Memories
from newsnav.settings import Settings
from newsnav.storage import episodes, household
from newsnav.storage.database import Database

LONGEST_ADDRESS = 500  # characters, which a QR code holds with room to spare


@dataclass(frozen=True)
class Invitation:
    token: str = field(repr=False)
    address: str

    @property
    def link(self) -> str:
        """The token is in the fragment, which a browser sends to no server and so to no proxy's log."""
        return f"{self.address.rstrip('/')}/#token={self.token}"

    @property
    def qr_code(self) -> segno.QRCode:
        return segno.make_qr(self.link)


def public_address(settings: Settings) -> str | None:
    return f"https://{min(settings.public_hosts)}" if settings.public_hosts else None


def invite(database: Database, listener: str, address: str) -> Invitation:
    """The new token replaces any that the listener had. `address` is where their device finds the page.

    Their podcast's address is renewed here and in `revoke`, because whoever could talk as them may know it.
    """
    if not _is_page_address(address):
        raise BadInput("The page's address must be like https://news.example.org or http://192.168.1.20:8000.")
    Memories(database).change_preferences(listener, lambda preferences: preferences)  # stores a new listener
    invitation = Invitation(token_urlsafe(32), address)
    with database.write() as connection:
        household.set_token(connection, listener, invitation.token, clock.now())
        episodes.renew(connection, listener)
    return invitation


def revoke(database: Database, listener: str, *, share: bool = False) -> None:
    """The listener stays private, unless `share` opens them to the talk token again."""
    with database.write() as connection:
        if not (household.remove if share else household.revoke)(connection, listener):
            raise NotFound("That listener has not been given a token.")
        episodes.renew(connection, listener)


def _is_page_address(address: str) -> bool:
    try:
        parts = urlsplit(address)
    except ValueError:
        return False
    is_plain = address.isascii() and address.isprintable() and not set(address) & set(" ?#")
    return is_plain and len(address) <= LONGEST_ADDRESS and parts.scheme in ("http", "https") and bool(parts.hostname)
