"""Other names for a session, for clients that can't keep its id."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import Connection, delete, insert, select

from newsnav.storage.tables import aliases, sessions


class AliasedSession(NamedTuple):
    id: str
    alias_turn: int | None  # the turn that the alias names; None follows the session wherever it is
    last_turn: int
    updated: datetime


def find(connection: Connection, keys: Sequence[str]) -> AliasedSession | None:
    """The session of the first of these aliases that has one."""
    query = select(aliases.c.key, sessions.c.id, aliases.c.turn, sessions.c.turn, sessions.c.updated).join(sessions)
    known = {key: AliasedSession(*rest) for key, *rest in connection.execute(query.where(aliases.c.key.in_(keys)))}
    return next((known[key] for key in keys if key in known), None)


def add(connection: Connection, session_id: str, turns: Mapping[str, int | None]) -> None:
    """`turns` gives the turn of each alias. An alias that is in use is taken over."""
    connection.execute(delete(aliases).where(aliases.c.key.in_(turns)))
    rows = [{"key": key, "session_id": session_id, "turn": turn} for key, turn in turns.items()]
    connection.execute(insert(aliases), rows)


def forget_after(connection: Connection, session_id: str, turn: int) -> None:
    connection.execute(delete(aliases).where(aliases.c.session_id == session_id, aliases.c.turn > turn))
