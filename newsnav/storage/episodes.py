"""Podcasts, their episodes and the audio, which is in the database so that any replica can serve it."""

from collections.abc import Sequence
from datetime import datetime
from secrets import token_urlsafe
from typing import Any
from uuid import uuid4

from sqlalchemy import (
    Boolean,
    Column,
    Connection,
    ForeignKey,
    Integer,
    LargeBinary,
    Row,
    String,
    Table,
    Text,
    UniqueConstraint,
    cast,
    delete,
    insert,
    select,
    update,
)

from newsnav.storage.tables import Instant, listeners, metadata

BLOCK = 2**16  # bytes of audio in a row, so that a download or a backup never holds a whole episode in memory

podcasts = Table(
    "podcasts",
    metadata,
    Column("id", String(32), primary_key=True),  # random; jobs hold this, so that they keep no listener's name
    Column("listener", ForeignKey("listeners.name", ondelete="CASCADE"), nullable=False),
    Column("secret", String(64), nullable=False),  # the part of its address that stands in for a token
    UniqueConstraint("listener"),
    UniqueConstraint("secret"),
)

episodes = Table(
    "episodes",
    metadata,
    Column("id", String(32), primary_key=True),
    Column("podcast_id", ForeignKey("podcasts.id", ondelete="CASCADE"), nullable=False, index=True),
    Column("made", Instant, nullable=False),
    Column("size", Integer, nullable=False),  # of the audio, in bytes
    Column("contents", LargeBinary, nullable=False),  # JSON
    Column("fetched", Instant),
    Column("replaced", Boolean, nullable=False),  # by a later episode, so the feed no longer lists it
)

audio = Table(
    "episode_audio",
    metadata,
    Column("episode_id", ForeignKey("episodes.id", ondelete="CASCADE"), primary_key=True),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("block", LargeBinary, nullable=False),
)


def podcast(connection: Connection, **matching: str) -> Row[Any] | None:
    """By its `id`, `listener` or `secret`."""
    return connection.execute(select(podcasts).filter_by(**matching)).first()


def add_podcast(connection: Connection, listener: str) -> None:
    connection.execute(insert(podcasts).values(id=uuid4().hex, listener=listener, secret=token_urlsafe(32)))


def renew(connection: Connection, listener: str) -> None:
    connection.execute(update(podcasts).where(podcasts.c.listener == listener).values(secret=token_urlsafe(32)))


def listeners_with_schedules(connection: Connection) -> Sequence[Row[Any]]:
    """It goes by the text of their preferences, so it may give a few others too."""
    return connection.execute(select(listeners).where(cast(listeners.c.preferences, Text).contains('"episode"'))).all()


def of_podcast(connection: Connection, podcast_id: str) -> Sequence[Row[Any]]:
    """The newest first."""
    query = select(episodes).where(episodes.c.podcast_id == podcast_id).order_by(episodes.c.made.desc())
    return connection.execute(query).all()


def of_listener(connection: Connection, listener: str) -> Sequence[Row[Any]]:
    own = podcast(connection, listener=listener)
    return of_podcast(connection, own.id) if own else []


def episode(connection: Connection, podcast_id: str, episode_id: str) -> Row[Any] | None:
    return connection.execute(select(episodes).filter_by(podcast_id=podcast_id, id=episode_id)).first()


def add(connection: Connection, podcast_id: str, made: datetime, contents: bytes, mp3: bytes) -> str:
    episode_id = uuid4().hex
    values = {"podcast_id": podcast_id, "made": made, "size": len(mp3), "contents": contents, "replaced": False}
    connection.execute(insert(episodes).values(id=episode_id, **values))
    blocks = enumerate(mp3[start : start + BLOCK] for start in range(0, len(mp3), BLOCK))
    connection.execute(insert(audio), [{"episode_id": episode_id, "number": n, "block": block} for n, block in blocks])
    return episode_id


def block(connection: Connection, episode_id: str, number: int) -> bytes | None:
    stored: bytes | None = connection.scalar(select(audio.c.block).filter_by(episode_id=episode_id, number=number))
    return stored


def mark_fetched(connection: Connection, episode_id: str, at: datetime) -> bool:
    """True the first time alone."""
    unfetched = update(episodes).where(episodes.c.id == episode_id, episodes.c.fetched.is_(None))
    return connection.execute(unfetched.values(fetched=at, replaced=False)).rowcount == 1


def mark_replaced(connection: Connection, episode_ids: Sequence[str]) -> None:
    unfetched = update(episodes).where(episodes.c.id.in_(episode_ids), episodes.c.fetched.is_(None))
    connection.execute(unfetched.values(replaced=True))


def remove(connection: Connection, episode_ids: Sequence[str]) -> None:
    connection.execute(delete(episodes).where(episodes.c.id.in_(episode_ids)))


def made_before(connection: Connection, before: datetime) -> Sequence[str]:
    return connection.scalars(select(episodes.c.id).where(episodes.c.made < before)).all()
