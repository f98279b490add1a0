"""What the last server of a home was given, so that a command which lacks its environment can refuse to do harm.

The note holds no password and no token.
"""

import os
from pathlib import Path

import msgspec

from newsnav.errors import BadInput
from newsnav.settings import FILE, Settings

NOTE = "last-server.json"


class LastServer(msgspec.Struct):
    database: str | None = None  # None is the SQLite file in the home
    own_tokens: list[str] = []  # the roles whose tokens came from its settings


def write(home: Path, server: LastServer) -> None:
    if read(home) != server or not (home / NOTE).exists():
        (draft := home / f"{NOTE}.new").write_bytes(msgspec.json.encode(server))
        draft.replace(home / NOTE)


def read(home: Path) -> LastServer:
    try:
        return msgspec.json.decode((home / NOTE).read_bytes(), type=LastServer)
    except FileNotFoundError, msgspec.DecodeError:
        return LastServer()


def check(settings: Settings) -> None:
    """Refuse to open another database than the server's, or to make files that the server could not write."""
    note = settings.home / NOTE
    if (database := read(settings.home).database) and not settings.database_url:
        raise BadInput(
            f"The server of this home uses {database}, and NEWSNAV_DATABASE_URL is not set here. Set it, or put "
            f"database_url in {settings.home / FILE}. To go back to SQLite in the home, delete {note}."
        )
    if os.name == "posix" and os.geteuid() == 0 and note.exists() and (owner := note.stat().st_uid):
        raise BadInput(
            f"The server of {settings.home} does not run as root, and could not use files that root makes there. "
            f"Run this as its user: sudo -u '#{owner}' newsnav ..."
        )
