"""Polling the subscriptions. Each feed's headlines are stored as soon as it answers."""

import asyncio
import logging
import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from hashlib import blake2b

from newsnav import clock
from newsnav.errors import Unavailable
from newsnav.ingest import links, naming
from newsnav.ingest.entries import Contents, Entry
from newsnav.ingest.feed import read_feed
from newsnav.ingest.fetch import Fetched, Fetcher, Paused
from newsnav.ingest.formats import NotAFeed
from newsnav.ingest.guard import FetchError
from newsnav.ingest.store import Outcome, store
from newsnav.storage import feeds
from newsnav.storage.database import Database
from newsnav.storage.feeds import Subscription

ACCEPT = {"Accept": "application/rss+xml, application/atom+xml, application/feed+json, text/xml;q=0.9, */*;q=0.5"}
FEEDS_AT_ONCE = 16
READ_ANYWAY_AFTER = timedelta(days=3)  # some servers answer 304 for ever
LONGEST_CACHE = timedelta(hours=1)
FIRST_BACK_OFF = timedelta(minutes=15)
LONGEST_BACK_OFF = timedelta(hours=12)
FREE_RETRIES = 2  # of a server that is merely down


@dataclass(frozen=True)
class Polled:
    feed: Subscription
    outcomes: Counter[Outcome] = field(default_factory=Counter)
    error: str | None = None
    problems: tuple[str, ...] = ()  # with single entries
    asked: bool = True  # false: it was not time yet


async def poll_all(
    database: Database, fetcher: Fetcher, progress: Callable[[int, int], None], *, force: bool = False
) -> list[Polled]:
    """`force` polls feeds that are cached, backed off or stopped. A host's Retry-After holds even then."""
    with database.read() as connection:
        wanted = [feed for feed in feeds.subscriptions(connection) if force or not feed.stopped]
    room, reading = asyncio.Semaphore(FEEDS_AT_ONCE), asyncio.Lock()
    done: list[Polled] = []

    async def poll(feed: Subscription) -> None:
        if not force and feed.not_before and feed.not_before > clock.now():
            error = feed.error and f"{feed.error} (the next try is after {feed.not_before.astimezone():%Y-%m-%d %H:%M})"
            done.append(Polled(feed, error=error, asked=False))
        else:
            async with room:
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
        contents = read_fetched(fetched)
        contents.entries = [_as_subscribed(entry, feed) for entry in contents.entries]
        polled = Polled(feed, store(contents, database, feed_id=feed.id), problems=tuple(contents.problems))
        health |= {"digest": digest, "parsed": now, "title": feed.title or contents.title, "outlet": contents.outlet}
    with database.write() as connection:
        if fetched.moved_to and fetched.modified and not feeds.find(connection, fetched.moved_to):
            health["url"] = fetched.moved_to
        feeds.change(connection, feed.id, **health)
    return polled


class NotEnglish(NotAFeed):
    pass


def read_fetched(fetched: Fetched) -> Contents:
    contents = read_feed(fetched.body, fetched.url)
    if contents.refusal:
        raise NotEnglish(contents.refusal)
    return contents


def _as_subscribed(entry: Entry, feed: Subscription) -> Entry:
    """The user's name and folder win over the feed's own, unless the folder is just "News"."""
    folder = naming.category_in((feed.category or "").split(naming.SUBFOLDER))
    url = entry.url and links.without_secrets_of(feed.url, entry.url)
    return replace(entry, url=url, outlet=feed.name or entry.outlet, category=folder or entry.category)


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
    turned_away = isinstance(error, NotAFeed) or status == 403
    doublings = feed.failures - (0 if turned_away else FREE_RETRIES)
    not_before = now + min(FIRST_BACK_OFF * 2 ** min(doublings, 10), LONGEST_BACK_OFF) if doublings >= 0 else None
    health = {"checked": now, "error": message, "failures": feed.failures + 1, "not_before": not_before}
    with database.write() as connection:
        feeds.change(connection, feed.id, stopped=stopped, **health)
    return Polled(feed, error=message)
