"""Subscriptions and their health."""

from dataclasses import dataclass, field
from datetime import datetime, timedelta

from sqlalchemy import (
    Boolean,
    Column,
    Connection,
    Integer,
    String,
    Table,
    Text,
    UniqueConstraint,
    delete,
    func,
    insert,
    select,
    update,
)

from newsnav.storage.tables import Instant, metadata

FIRST_RETRY = timedelta(minutes=5)  # after a failure that sets no back-off

feeds = Table(
    "feeds",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("url", Text, nullable=False),
    Column("name", Text),
    Column("category", Text),
    Column("title", Text),
    Column("outlet", Text),
    Column("added", Instant, nullable=False),
    Column("etag", Text),
    Column("last_modified", Text),
    Column("digest", String(32)),
    Column("parsed", Instant),
    Column("checked", Instant),
    Column("succeeded", Instant),
    Column("error", Text),
    Column("failures", Integer, nullable=False, default=0),
    Column("not_before", Instant),
    Column("stopped", Boolean, nullable=False, default=False),
    UniqueConstraint("url"),
    sqlite_autoincrement=True,  # a removed feed's id never comes to mean another feed
)

# Hosts that asked, with Retry-After, to be left alone.
pauses = Table("pauses", metadata, Column("host", Text, primary_key=True), Column("until", Instant, nullable=False))

# One row, once a refresh has run to its end.
refreshes = Table("refreshes", metadata, Column("finished", Instant, primary_key=True))


@dataclass(frozen=True)
class Subscription:
    id: int
    url: str = field(repr=False)  # may hold credentials: show it only through `ingest.masking.masked`
    name: str | None  # the user's name for the outlet, which wins over `outlet`
    category: str | None  # the user's, which wins over the feed's own
    title: str | None  # the feed's own
    outlet: str | None  # the short name made from `title`
    added: datetime
    etag: str | None
    last_modified: str | None
    digest: str | None  # of the last body
    parsed: datetime | None  # when a body was last read through
    checked: datetime | None
    succeeded: datetime | None
    error: str | None  # of the last poll
    failures: int  # in a row
    not_before: datetime | None
    stopped: bool  # gone for good, and no longer polled


def subscriptions(connection: Connection) -> list[Subscription]:
    return [Subscription(**row._asdict()) for row in connection.execute(select(feeds).order_by(feeds.c.id))]


def find(connection: Connection, id_or_url: int | str) -> Subscription | None:
    column = feeds.c.id if isinstance(id_or_url, int) else feeds.c.url
    row = connection.execute(select(feeds).where(column == id_or_url)).first()
    return Subscription(**row._asdict()) if row else None


def add(connection: Connection, **values: object) -> Subscription:
    return Subscription(**connection.execute(insert(feeds).values(values).returning(feeds)).one()._asdict())


def change(connection: Connection, feed_id: int, **values: object) -> bool:
    """False if the feed has been removed."""
    return connection.execute(update(feeds).where(feeds.c.id == feed_id).values(values)).rowcount > 0


def remove(connection: Connection, feed_id: int) -> None:
    connection.execute(delete(feeds).where(feeds.c.id == feed_id))


def counts(connection: Connection) -> tuple[int, int]:
    """How many feeds there are, and how many of them failed their last poll."""
    every, failing = connection.execute(select(func.count(), func.count(feeds.c.error)).select_from(feeds)).one()
    return every, failing


def next_retry(connection: Connection) -> datetime | None:
    """When the first of the failed feeds is due to be polled again. None if no feed is waiting for another try."""
    failed = select(*feeds.c["not_before", "checked"]).where(feeds.c.error.is_not(None), ~feeds.c.stopped)
    return min((feed.not_before or feed.checked + FIRST_RETRY for feed in connection.execute(failed)), default=None)


def paused_hosts(connection: Connection, now: datetime) -> dict[str, datetime]:
    return {row.host: row.until for row in connection.execute(select(pauses).where(pauses.c.until > now))}


def pause_host(connection: Connection, host: str, until: datetime, now: datetime) -> None:
    connection.execute(delete(pauses).where((pauses.c.host == host) | (pauses.c.until <= now)))
    connection.execute(insert(pauses).values(host=host, until=until))


def last_refresh(connection: Connection) -> datetime | None:
    """When a refresh last ran to its end. One that was killed doesn't count."""
    finished: datetime | None = connection.scalar(select(refreshes.c.finished))
    return finished


def note_refresh(connection: Connection, finished: datetime) -> None:
    connection.execute(delete(refreshes))
    connection.execute(insert(refreshes).values(finished=finished))
