"""When articles go: with age, or with their feed. A story that a listener has saved or follows stays."""

from datetime import datetime

from sqlalchemy import ColumnElement, Connection, delete, exists, func, insert, literal, select, update

from newsnav.storage.articles import article_keys, listings, origins
from newsnav.storage.edition import next_revision
from newsnav.storage.feeds import feeds
from newsnav.storage.tables import analyses, articles, listeners

# An article of a removed feed is marked as purged, so that readers drop it, but keeps its text until it is old.
_UNSUBSCRIBED = articles.c.id.in_(select(origins.c.article_id).where(origins.c.removed_feed.is_not(None)))
_EMPTIED = dict.fromkeys(("url", "outlet", "category", "author", "tags")) | {"title": "", "text": "", "purged": True}


def purge_sample(connection: Connection, now: datetime) -> int:
    sample = select(articles.c.id).where(articles.c.sample)
    connection.execute(delete(article_keys).where(article_keys.c.article_id.in_(sample)))
    return _purge(connection, articles.c.sample, now)


def purge_older(connection: Connection, first_seen: datetime, now: datetime) -> int:
    is_old = (articles.c.first_seen < first_seen) & ~articles.c.sample
    return _purge(connection, is_old & ~_bookmarked(connection), now)


def _purge(connection: Connection, which: ColumnElement[bool], now: datetime) -> int:
    if not connection.scalar(select(exists().where(which, ~articles.c.purged | _UNSUBSCRIBED))):
        return 0
    revision = next_revision(connection)
    emptying = update(articles).where(which, ~articles.c.purged | _UNSUBSCRIBED)
    count = connection.execute(emptying.values({**_EMPTIED, "revision": revision})).rowcount
    ids = select(articles.c.id).where(articles.c.revision == revision, articles.c.purged)
    connection.execute(delete(analyses).where(analyses.c.article_id.in_(ids)))
    ended = dict.fromkeys(("page_due", "page_read", "private_url", "removed_feed")) | {"teaser": "", "last_seen": now}
    connection.execute(update(origins).where(origins.c.article_id.in_(ids)).values(ended))
    return count


def _bookmarked(connection: Connection) -> ColumnElement[bool]:
    """A bookmark names its story by id, and by a link in case the story was regrouped."""
    everyone = connection.scalars(select(listeners.c.preferences))
    bookmarks = [mark for chosen in everyone for kind in ("saved", "followed") for mark in chosen.get(kind, ())]
    linked = articles.c.url.in_({mark["url"] for mark in bookmarks if mark.get("url")})
    stories = set(connection.scalars(select(articles.c.story_id).where(linked, ~articles.c.purged)))
    return articles.c.story_id.in_(stories | {mark["id"] for mark in bookmarks})


def unsubscribe(connection: Connection, feed_id: int, address_hash: str) -> None:
    """Hide the articles of a feed that is being removed, or pass them to another feed that has listed them."""
    others = (listings.c.article_id == origins.c.article_id, listings.c.feed_id != feed_id)
    heir = select(func.min(listings.c.feed_id)).where(*others).scalar_subquery()
    is_kept = exists().where(articles.c.id == origins.c.article_id, ~articles.c.purged)
    its_own = update(origins).where(origins.c.feed_id == feed_id)
    connection.execute(its_own.where(heir.is_(None), is_kept).values(removed_feed=address_hash))
    connection.execute(its_own.values(feed_id=heir))
    hide_unsubscribed(connection)


def hide_unsubscribed(connection: Connection) -> int:
    """Also those of feeds that were removed earlier, whose bookmarks have gone since."""
    which = _UNSUBSCRIBED & ~articles.c.purged & ~_bookmarked(connection)
    if not connection.scalar(select(exists().where(which))):
        return 0
    hiding = update(articles).where(which).values(purged=True, revision=next_revision(connection))
    return connection.execute(hiding).rowcount


def resubscribe(connection: Connection, feed_id: int, address_hash: str) -> None:
    """Give a feed that was removed its articles back."""
    its_own = origins.c.removed_feed == address_hash
    if not connection.scalar(select(exists().where(its_own))):
        return
    ids = select(origins.c.article_id).where(its_own)
    revision = next_revision(connection)
    connection.execute(update(articles).where(articles.c.id.in_(ids)).values(purged=False, revision=revision))
    connection.execute(insert(listings).from_select(["article_id", "feed_id"], ids.add_columns(literal(feed_id))))
    connection.execute(update(origins).where(its_own).values(feed_id=feed_id, removed_feed=None))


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
