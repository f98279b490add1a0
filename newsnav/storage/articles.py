"""Writing articles: where each came from, and the keys that it is known by."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from datetime import datetime
from typing import Any

from sqlalchemy import (
    Column,
    Connection,
    ForeignKey,
    Integer,
    Row,
    String,
    Table,
    Text,
    delete,
    exists,
    insert,
    select,
    update,
)

from newsnav.storage.edition import next_revision
from newsnav.storage.tables import Instant, analyses, articles, edition, heard, metadata

Values = Mapping[str, object]

origins = Table(
    "origins",
    metadata,
    Column("article_id", ForeignKey("articles.id", ondelete="CASCADE"), primary_key=True),
    Column("feed_id", ForeignKey("feeds.id", ondelete="SET NULL"), index=True),  # the one feed that may edit it
    Column("digest", String(32), nullable=False),  # of the article as its feed or file last gave it
    Column("teaser", Text, nullable=False),  # what the page must match; empty if no page is wanted
    Column("last_seen", Instant, nullable=False),
    Column("page_due", Instant, index=True),  # when to fetch the article's page; null: never
    Column("page_failures", Integer, nullable=False, default=0),
    Column("page_read", Instant),  # when the page was last asked for, if it has ever given the article
    Column("private_url", Text),  # the page's address with a key, which is never shown
    Column("removed_feed", String(32), index=True),  # a hash of the address of its last feed, which was removed
)

# The feeds that have listed each article.
listings = Table(
    "listings",
    metadata,
    Column("article_id", ForeignKey("articles.id", ondelete="CASCADE"), primary_key=True),
    Column("feed_id", ForeignKey("feeds.id", ondelete="CASCADE"), primary_key=True, index=True),
)

# Hashes of an article's links, GUIDs and titles. They outlive a purge, so that it doesn't come back.
article_keys = Table(
    "article_keys",
    metadata,
    Column("key", String(32), primary_key=True),
    Column("article_id", ForeignKey("articles.id", ondelete="CASCADE"), nullable=False, index=True),
)

_ARTICLE = select(
    *articles.c["id", "url", "title", "outlet", "category", "extent", "purged", "published", "dated"],
    *articles.c["author", "tags", "feed_position", "notice"],
    *origins.c["feed_id", "digest", "teaser", "removed_feed", "private_url", "page_due", "page_failures"],
).select_from(articles.join(origins))


def known_by(connection: Connection, keys: Collection[str], feed_id: int | None) -> dict[str, Row[Any]]:
    """The articles that have any of the keys, and whether that feed has `listed` each.

    Until the transaction ends, no other can change articles.
    """
    connection.execute(select(edition).with_for_update())
    listed = exists().where(listings.c.article_id == articles.c.id, listings.c.feed_id == feed_id).label("listed")
    known = _ARTICLE.add_columns(article_keys.c.key, listed).join(article_keys)
    found = (connection.execute(known.where(article_keys.c.key.in_(some))) for some in _batches(keys))
    return {row.key: row for rows in found for row in rows}


def headlined(connection: Connection, title: str, outlet: str | None) -> Sequence[Row[Any]]:
    return connection.execute(_ARTICLE.where(articles.c.title == title, articles.c.outlet == outlet)).all()


def text_of(connection: Connection, article_id: int) -> str:
    text: str = connection.execute(select(articles.c.text).where(articles.c.id == article_id)).scalar_one()
    return text


def add(connection: Connection, article: Values, origin: Values) -> int:
    article_id: int = connection.execute(insert(articles).returning(articles.c.id), article).scalar_one()
    connection.execute(insert(origins), {**origin, "article_id": article_id})
    return article_id


def set_keys(connection: Connection, owners: Mapping[str, int]) -> None:
    for some in _batches(owners):
        connection.execute(delete(article_keys).where(article_keys.c.key.in_(some)))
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


def rewrite_links(connection: Connection, feed_id: int, rewrite: Callable[[str], str]) -> None:
    """Of all the articles that a feed has listed."""
    linked = select(*articles.c["id", "url"]).join(listings).where(listings.c.feed_id == feed_id)
    for article_id, url in connection.execute(linked).all():
        if url and (cited := rewrite(url)) != url:
            change(connection, article_id, next_revision(connection), {"url": cited})
            change_origin(connection, article_id, {"private_url": url})


def add_listings(connection: Connection, feed_id: int, ids: Collection[int]) -> None:
    if ids:
        connection.execute(insert(listings), [{"article_id": article_id, "feed_id": feed_id} for article_id in ids])


def note_seen(connection: Connection, ids: Collection[int], now: datetime) -> None:
    for some in _batches(ids):
        connection.execute(update(origins).where(origins.c.article_id.in_(some)).values(last_seen=now))


def any_kept(connection: Connection, *, sample: bool) -> bool:
    """Whether there are sample articles, or real ones."""
    return bool(connection.scalar(select(exists().where(articles.c.sample == sample, ~articles.c.purged))))


def pages_due(
    connection: Connection, now: datetime, recheck_since: datetime, recheck_before: datetime
) -> Sequence[Row[Any]]:
    """The newest first. A page that somebody has heard from is due again if it was read before `recheck_before`."""
    was_heard = articles.c.id.in_(select(heard.c.article_id).where(heard.c.at >= recheck_since))
    recheck = (origins.c.page_read < recheck_before) & origins.c.page_due.is_(None) & was_heard
    due = _ARTICLE.where((origins.c.page_due <= now) | recheck, origins.c.feed_id.is_not(None), ~articles.c.purged)
    return connection.execute(due.order_by(articles.c.published.desc())).all()


def settle_page(connection: Connection, article_id: int, digest: str, values: Values) -> bool:
    """False if the article was edited or purged while its page was being fetched."""
    is_kept = exists().where(articles.c.id == article_id, ~articles.c.purged)
    unchanged = update(origins).where(origins.c.article_id == article_id, origins.c.digest == digest, is_kept)
    return connection.execute(unchanged.values(dict(values))).rowcount > 0


def _batches[T](values: Collection[T]) -> Iterator[list[T]]:
    """Databases limit the parameters of one statement."""
    listed = list(values)
    return (listed[start : start + 500] for start in range(0, len(listed), 500))
