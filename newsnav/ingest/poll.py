"""Polling the subscriptions. Each feed's headlines are stored as soon as it answers."""

import asyncio
import logging
import re
from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from hashlib import blake2b
from urllib.parse import urlsplit

from newsnav import clock
from newsnav.errors import Unavailable
from newsnav.ingest import naming
from newsnav.ingest.feed import read_feed
from newsnav.ingest.fetch import AT_ONCE_PER_HOST, Fetched, Fetcher, Paused
from newsnav.ingest.formats import NotAFeed
from newsnav.ingest.guard import FetchError
from newsnav.ingest.incoming import Contents, IncomingArticle
from newsnav.ingest.masking import FeedKeys
from newsnav.ingest.store import Outcome, store
from newsnav.storage import articles, feeds
from newsnav.storage.database import Database
from newsnav.storage.feeds import Subscription

ACCEPT = {"Accept": "application/rss+xml, application/atom+xml, application/feed+json, text/xml;q=0.9, */*;q=0.5"}
FEEDS_AT_ONCE = 16
READ_ANYWAY_AFTER = timedelta(days=3)  # some servers answer 304 for ever
LONGEST_CACHE = timedelta(hours=1)
FIRST_BACK_OFF = timedelta(minutes=15)
LONGEST_BACK_OFF = timedelta(hours=12)
FREE_RETRIES = 2  # failures of a server that is merely down, before the back-off starts


@dataclass(frozen=True)
class Polled:
    feed: Subscription
    outcomes: Counter[Outcome] = field(default_factory=Counter)
    error: str | None = None
    problems: tuple[str, ...] = ()  # with single articles
    asked: bool = True  # false: it was not time yet


async def poll_all(
    database: Database, fetcher: Fetcher, progress: Callable[[int, int], None], *, force: bool = False
) -> list[Polled]:
    """`force` polls feeds that are cached, backed off or stopped. A host's Retry-After holds even then."""
    with database.read() as connection:
        wanted = [feed for feed in feeds.subscriptions(connection) if force or not feed.stopped]
    # A host that limits requests may not serve all its feeds, so those that have waited longest go first.
    wanted.sort(key=lambda feed: (feed.succeeded is not None, feed.succeeded or feed.added))
    hosts: dict[str, asyncio.Semaphore] = defaultdict(lambda: asyncio.Semaphore(AT_ONCE_PER_HOST))
    room, reading = asyncio.Semaphore(FEEDS_AT_ONCE), asyncio.Lock()
    done: list[Polled] = []

    async def poll(feed: Subscription) -> None:
        if not force and feed.not_before and feed.not_before > clock.now():
            error = feed.error and f"{feed.error} (the next try is after {feed.not_before.astimezone():%Y-%m-%d %H:%M})"
            done.append(Polled(feed, error=error, asked=False))
        else:
            async with hosts[urlsplit(feed.url).netloc], room:
                done.append(await _poll(feed, database, fetcher, reading, force))
        progress(len(done), len(wanted))

    progress(0, len(wanted))
    await asyncio.gather(*map(poll, wanted))
    return sorted(done, key=lambda polled: polled.feed.id)


async def _poll(feed: Subscription, database: Database, fetcher: Fetcher, reading: asyncio.Lock, force: bool) -> Polled:
    trusting = not force and feed.parsed is not None and clock.now() - feed.parsed < READ_ANYWAY_AFTER
    validators = {"If-None-Match": feed.etag, "If-Modified-Since": feed.last_modified} if trusting else {}
    try:
        fetched = await fetcher.get(feed.url, ACCEPT | {name: value for name, value in validators.items() if value})
        async with reading:  # threads would share one core, and all feeds' headlines would come late
            return await asyncio.to_thread(_take, feed, fetched, database, trusting)
    except (FetchError, NotAFeed) as error:
        return await asyncio.to_thread(_fail, feed, error, database)
    except Unavailable:
        raise
    except Exception as error:  # a fault of ours that one feed brings out must not stop the others
        logging.getLogger(__name__).exception("Can't read feed %d", feed.id)
        return await asyncio.to_thread(_fail, feed, NotAFeed(f"it can't be read ({type(error).__name__})"), database)


def _take(feed: Subscription, fetched: Fetched, database: Database, trusting: bool) -> Polled:
    """The validators are stored last, so a poll that is killed half way fetches the body again."""
    now = clock.now()
    health: dict[str, object] = {"checked": now, "succeeded": now, "error": None, "failures": 0, "stopped": False}
    health["not_before"] = _fresh_until(fetched, now)
    polled, digest = Polled(feed), blake2b(fetched.body, digest_size=16).hexdigest()
    if fetched.modified:
        health |= {"etag": fetched.headers.get("etag"), "last_modified": fetched.headers.get("last-modified")}
    elif not feed.parsed:
        raise FetchError("the server says that the feed is unchanged, but has never sent it")
    if fetched.modified and not (trusting and digest == feed.digest):
        contents = read_fetched(fetched, feed.url)
        contents.articles = [_as_subscribed(article, feed) for article in contents.articles]
        polled = Polled(feed, store(contents, database, feed_id=feed.id), problems=tuple(contents.problems))
        health |= {"digest": digest, "parsed": now, "title": feed.title or contents.title, "outlet": contents.outlet}
    with database.write() as connection:
        if keys := FeedKeys(feed.url):  # articles that the feed no longer lists may have been stored with its key
            articles.rewrite_links(connection, feed.id, keys.link)
        if fetched.moved_to and fetched.modified and not feeds.find(connection, fetched.moved_to):
            health["url"] = fetched.moved_to
        feeds.change(connection, feed.id, **health)
    return polled


class NotEnglish(NotAFeed):
    pass


def read_fetched(fetched: Fetched, subscribed_url: str) -> Contents:
    contents = read_feed(fetched.body, fetched.url, subscribed_url)
    if contents.refusal:
        raise NotEnglish(contents.refusal)
    return contents


def _as_subscribed(article: IncomingArticle, feed: Subscription) -> IncomingArticle:
    """The user's name and folder win over the feed's own, unless the folder is just "News"."""
    folder = naming.category_in((feed.category or "").split(naming.SUBFOLDER))
    return replace(article, outlet=feed.name or article.outlet, category=folder or article.category)


def _fresh_until(fetched: Fetched, now: datetime) -> datetime | None:
    control = fetched.headers.get("cache-control", "").lower()
    max_age = re.search(r"(?<![\w-])max-age=(\d{1,12})", control)
    if not max_age or "no-cache" in control or "no-store" in control:
        return None
    age = re.fullmatch(r"[0-9]{1,12}", fetched.headers.get("age", ""))
    seconds = int(max_age[1]) - (int(age[0]) if age else 0)
    return now + timedelta(seconds=min(max(seconds, 0), LONGEST_CACHE.total_seconds()))


def _fail(feed: Subscription, error: FetchError | NotAFeed, database: Database) -> Polled:
    if isinstance(error, Paused):
        with database.write() as connection:
            feeds.change(connection, feed.id, error=str(error), not_before=error.until)
        return Polled(feed, error=str(error), asked=False)
    now, status = clock.now(), error.status if isinstance(error, FetchError) else None
    stopped = status == 410 or isinstance(error, NotEnglish)
    message = f"{error}; it is no longer polled" if stopped else str(error)
    turned_away = isinstance(error, NotAFeed) or status in (403, 429)
    doublings = feed.failures - (0 if turned_away else FREE_RETRIES)
    not_before = now + min(FIRST_BACK_OFF * 2 ** min(doublings, 10), LONGEST_BACK_OFF) if doublings >= 0 else None
    if isinstance(error, FetchError) and error.until:  # the server's own word wins over the back-off
        not_before = error.until
    health = {"checked": now, "error": message, "failures": feed.failures + 1, "not_before": not_before}
    with database.write() as connection:
        feeds.change(connection, feed.id, stopped=stopped, **health)
    return Polled(feed, error=message)
