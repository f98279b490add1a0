"""Writing articles: where each came from, the keys that it is known by, and its end."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from datetime import datetime
from typing import Any, TypeVar

from sqlalchemy import (
    Column,
    ColumnElement,
    Connection,
    ForeignKey,
    Integer,
    Row,
    String,
    Table,
    Text,
    delete,
    exists,
    func,
    insert,
    select,
    update,
)

from newsnav.storage.edition import next_revision
from newsnav.storage.feeds import feeds
from newsnav.storage.tables import Instant, analyses, articles, edition, metadata

T = TypeVar("T")
Values = Mapping[str, object]

origins = Table(
    "origins",
    metadata,
    Column("article_id", ForeignKey("articles.id", ondelete="CASCADE"), primary_key=True),
    Column("feed_id", ForeignKey("feeds.id", ondelete="SET NULL"), index=True),  # the one feed that may edit it
    Column("digest", String(32), nullable=False),  # of the entry as its feed or file last gave it
    Column("teaser", Text, nullable=False),  # what the page must match; empty if no page is wanted
    Column("last_seen", Instant, nullable=False),
    Column("page_due", Instant, index=True),  # when to fetch the article's page; null: never
    Column("page_failures", Integer, nullable=False, default=0),
)

# Hashes of an article's links, GUIDs and titles. They outlive a purge, so that it doesn't come back.
article_keys = Table(
    "article_keys",
    metadata,
    Column("key", String(32), primary_key=True),
    Column("article_id", ForeignKey("articles.id", ondelete="CASCADE"), nullable=False, index=True),
)

_KNOWN = select(
    article_keys.c.key,
    *articles.c["id", "url", "category", "extent", "purged"],
    *origins.c["feed_id", "digest"],
).select_from(article_keys.join(articles).join(origins))


def known_by(connection: Connection, keys: Collection[str]) -> dict[str, Row[Any]]:
    """The articles that have any of the keys. Until the transaction ends, no other can change articles."""
    connection.execute(select(edition).with_for_update())
    found = (connection.execute(_KNOWN.where(article_keys.c.key.in_(some))) for some in _batches(keys))
    return {row.key: row for rows in found for row in rows}


def add(connection: Connection, article: Values, origin: Values) -> int:
    article_id: int = connection.execute(insert(articles).returning(articles.c.id), article).scalar_one()
    connection.execute(insert(origins), {**origin, "article_id": article_id})
    return article_id


def add_keys(connection: Connection, owners: Mapping[str, int]) -> None:
    if owners:
        connection.execute(insert(article_keys), [{"key": key, "article_id": n} for key, n in owners.items()])


def change(connection: Connection, article_id: int, revision: int, values: Values) -> None:
    """New words need a new analysis."""
    this = articles.c.id == article_id
    words = connection.execute(select(*articles.c["title", "text"]).where(this)).one()
    if any(values.get(name, stored) != stored for name, stored in words._asdict().items()):
        connection.execute(delete(analyses).where(analyses.c.article_id == article_id))
    connection.execute(update(articles).where(this).values({**values, "revision": revision}))


def change_origin(connection: Connection, article_id: int, values: Values) -> None:
    connection.execute(update(origins).where(origins.c.article_id == article_id).values(dict(values)))


def note_seen(connection: Connection, ids: Collection[int], now: datetime) -> None:
    for some in _batches(ids):
        connection.execute(update(origins).where(origins.c.article_id.in_(some)).values(last_seen=now))


def any_kept(connection: Connection, *, sample: bool) -> bool:
    """Whether there are sample articles, or real ones."""
    return bool(connection.scalar(select(exists().where(articles.c.sample == sample, ~articles.c.purged))))


def pages_due(connection: Connection, now: datetime) -> Sequence[Row[Any]]:
    """The newest first."""
    wanted = select(*articles.c["id", "url", "title", "extent"], *origins.c["digest", "teaser", "page_failures"])
    due = wanted.join_from(origins, articles).where(origins.c.page_due <= now, origins.c.feed_id.is_not(None))
    return connection.execute(due.order_by(articles.c.published.desc())).all()


def settle_page(connection: Connection, article_id: int, digest: str, due: datetime | None, failures: int) -> bool:
    """False if the article was edited or purged while its page was being fetched."""
    unchanged = update(origins).where(origins.c.article_id == article_id, origins.c.digest == digest)
    return connection.execute(unchanged.values(page_due=due, page_failures=failures)).rowcount > 0


def purge_sample(connection: Connection, now: datetime) -> int:
    sample = select(articles.c.id).where(articles.c.sample)
    connection.execute(delete(article_keys).where(article_keys.c.article_id.in_(sample)))
    return _purge(connection, articles.c.sample, now)


def purge_older(connection: Connection, first_seen: datetime, now: datetime) -> int:
    return _purge(connection, (articles.c.first_seen < first_seen) & ~articles.c.sample, now)


def _purge(connection: Connection, which: ColumnElement[bool], now: datetime) -> int:
    which &= ~articles.c.purged
    if not connection.scalar(select(exists().where(which))):
        return 0
    emptied: dict[str, object] = {
        "url": None,
        "title": "",
        "text": "",
        "outlet": None,
        "category": None,
        "purged": True,
    }
    emptied["revision"] = next_revision(connection)
    ids = select(articles.c.id).where(which)
    connection.execute(delete(analyses).where(analyses.c.article_id.in_(ids)))
    ended = {"digest": "", "teaser": "", "page_due": None, "last_seen": now}
    connection.execute(update(origins).where(origins.c.article_id.in_(ids)).values(ended))
    return connection.execute(update(articles).where(which).values(emptied)).rowcount


def forget_purged(connection: Connection, last_seen: datetime) -> None:
    """Delete the rows of purged articles that nothing has listed since `last_seen`.

    A feed that has not been read since then may still list its articles, so they stay.
    The newest row stays too, or SQLite would give its id to another article.
    """
    stale = feeds.c.parsed.is_(None) | (feeds.c.parsed <= last_seen)
    unread = select(feeds.c.id).where(feeds.c.id == origins.c.feed_id, stale).exists()
    unlisted = select(origins.c.article_id).where(origins.c.last_seen < last_seen, ~unread)
    newest = connection.scalar(select(func.max(articles.c.id)))
    connection.execute(delete(articles).where(articles.c.purged, articles.c.id.in_(unlisted), articles.c.id != newest))


def _batches(items: Collection[T]) -> Iterator[list[T]]:
    """Databases limit the parameters of one statement."""
    listed = list(items)
    return (listed[start : start + 500] for start in range(0, len(listed), 500))
