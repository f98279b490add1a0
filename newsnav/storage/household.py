"""The listeners who have been given a token of their own. Only a hash of each token is stored."""

from datetime import datetime
from hashlib import sha256
from typing import NamedTuple

from sqlalchemy import Column, Connection, ForeignKey, String, Table, UniqueConstraint, delete, insert, select, update

from newsnav.storage.tables import Instant, metadata, sessions

household = Table(
    "household",
    metadata,
    Column("listener", ForeignKey("listeners.name", ondelete="CASCADE"), primary_key=True),
    Column("token_hash", String(64)),  # null once the token is revoked; the listener stays private
    Column("invited", Instant, nullable=False),
    UniqueConstraint("token_hash"),
)


class Member(NamedTuple):
    listener: str
    invited: datetime
    revoked: bool


def members(connection: Connection) -> list[Member]:
    rows = connection.execute(select(household).order_by(household.c.listener))
    return [Member(row.listener, row.invited, row.token_hash is None) for row in rows]


def holder_of(connection: Connection, token: str) -> str | None:
    listener: str | None = connection.scalar(select(household.c.listener).where(household.c.token_hash == _hash(token)))
    return listener


def listener_of(connection: Connection, session_id: str) -> str | None:
    listener: str | None = connection.scalar(select(sessions.c.listener).where(sessions.c.id == session_id))
    return listener


def set_token(connection: Connection, listener: str, token: str, at: datetime) -> None:
    remove(connection, listener)
    connection.execute(insert(household).values(listener=listener, token_hash=_hash(token), invited=at))


def revoke(connection: Connection, listener: str) -> bool:
    return (
        connection.execute(update(household).where(household.c.listener == listener).values(token_hash=None)).rowcount
        > 0
    )


def remove(connection: Connection, listener: str) -> bool:
    return connection.execute(delete(household).where(household.c.listener == listener)).rowcount > 0


def _hash(token: str) -> str:
    return sha256(token.encode(errors="replace")).hexdigest()
