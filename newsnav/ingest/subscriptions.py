"""Managing subscriptions. The commands and the routes both come here."""

import asyncio
import re
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from sqlalchemy import Connection

from newsnav import clock
from newsnav.errors import BadInput, NotFound, TooLarge
from newsnav.ingest import links, markup, naming
from newsnav.ingest.identity import digest
from newsnav.ingest.incoming import Contents
from newsnav.ingest.masking import MASK, FeedKeys, masked
from newsnav.ingest.opml import Outline, read_opml, write_opml
from newsnav.paths import DATA
from newsnav.settings import Settings
from newsnav.storage import feeds, purging
from newsnav.storage.database import Database
from newsnav.storage.feeds import Subscription

MOST_FEEDS = 5000
LONGEST_LABEL = 200
_NO_SUCH_FEED = "You have no such feed. It may have been removed already."


@dataclass(frozen=True)
class Feed:
    """A subscription as it may be shown."""

    id: int
    url: str  # with any credentials masked
    title: str | None
    outlet: str | None  # the name that is spoken
    category: str | None
    state: Literal["new", "ok", "failing", "stopped"]
    last_success: datetime | None
    last_checked: datetime | None
    error: str | None

    @classmethod
    def of(cls, feed: Subscription) -> Feed:
        state: Literal["new", "ok", "failing", "stopped"]
        state = "stopped" if feed.stopped else "failing" if feed.error else "ok" if feed.succeeded else "new"
        keys = FeedKeys(feed.url)
        title, outlet = (name and keys.title(name) for name in (feed.title, feed.name or feed.outlet))
        shown = masked(feed.url)
        return cls(feed.id, shown, title, outlet, feed.category, state, feed.succeeded, feed.checked, feed.error)


@dataclass(frozen=True)
class Imported:
    added: int
    already: int  # subscribed before
    problems: list[str]


@dataclass(frozen=True)
class Exported:
    opml: str
    masked: list[Feed]  # these can't be imported from it


def listed(database: Database) -> list[Feed]:
    with database.read() as connection:
        return [Feed.of(feed) for feed in feeds.subscriptions(connection)]


def unmasked(database: Database, feed_id: int) -> Subscription:
    with database.read() as connection:
        if feed := feeds.find(connection, feed_id):
            return feed
    raise NotFound(_NO_SUCH_FEED)


def subscribe(
    database: Database,
    settings: Settings,
    address: str,
    *,
    name: str | None = None,
    category: str | None = None,
    check: bool = True,
) -> tuple[Feed, bool]:
    """The subscription, and whether it is new. Subscribing again renames or files a feed, and resumes its polling."""
    url, values = _address(address), dict[str, object]()
    if check:
        try:
            url, contents = asyncio.run(_discover(url, database, settings))
        except BadInput as error:
            raise BadInput(f"{masked(url)}: {error}") from None
        url, values = _address(url), {"title": contents.title, "outlet": contents.outlet}
    values |= {field: _label(given) for field, given in (("name", name), ("category", category)) if given is not None}
    with database.lock("subscriptions"), database.write() as connection:
        subscribed = feeds.subscriptions(connection)
        if known := next((feed for feed in subscribed if _same(feed.url) == _same(url)), None):
            values |= {"stopped": False, "not_before": None, "failures": 0, "error": None, "parsed": None}
            feeds.change(connection, known.id, url=url, **values)
            return Feed.of(feeds.find(connection, known.id) or known), False
        _check_room(len(subscribed) + 1)
        return Feed.of(_add(connection, url, **values)), True


def _add(connection: Connection, url: str, **values: object) -> Subscription:
    """A feed that was removed gets its articles back."""
    feed = feeds.add(connection, url=url, added=clock.now(), **values)
    purging.resubscribe(connection, feed.id, digest(_same(url)))
    return feed


async def _discover(url: str, database: Database, settings: Settings) -> tuple[str, Contents]:
    from newsnav.ingest.discover import discover
    from newsnav.ingest.fetch import fetcher

    async with fetcher(settings, database) as web:
        return await discover(url, web)


def unsubscribe(database: Database, which: str) -> Feed:
    """By id, address or name. Its articles go too, unless they are saved, followed or in another feed."""
    with database.write() as connection:
        subscribed = feeds.subscriptions(connection)
        found = [feed for feed in subscribed if str(feed.id) == which.strip()]
        found = found or [feed for feed in subscribed if _goes_by(feed, which.strip())]
        if not found:
            raise NotFound(_NO_SUCH_FEED)
        if len(found) > 1:
            raise BadInput(f"That fits several feeds; give one id of {', '.join(str(feed.id) for feed in found)}.")
        purging.unsubscribe(connection, found[0].id, digest(_same(found[0].url)))
        feeds.remove(connection, found[0].id)
    return Feed.of(found[0])


def _goes_by(feed: Subscription, label: str) -> bool:
    names = {name.casefold() for name in (feed.name, feed.title, feed.outlet) if name}
    return label.casefold() in names or _same(label) in (_same(feed.url), _same(masked(feed.url)))


def import_opml(database: Database, body: bytes, *, titles_are_names: bool = False) -> Imported:
    """Makes no request: the next refresh finds out which feeds work."""
    outlines, problems = read_opml(body)
    added = already = 0
    with database.lock("subscriptions"), database.write() as connection:
        subscribed = {_same(feed.url) for feed in feeds.subscriptions(connection)}
        for number, outline in enumerate(outlines, 1):
            try:
                url = _address(outline.url)
            except BadInput as error:
                problems.append(f"{_label(outline.title) or f'feed {number}'}: {error}")
                continue
            if _same(url) in subscribed:
                already += 1
                continue
            subscribed.add(_same(url))
            _check_room(len(subscribed))
            title = _label(outline.title and FeedKeys(url).text(outline.title))
            labels = {"title": title, "name": title if titles_are_names else None, "category": _label(outline.category)}
            _add(connection, url, outlet=naming.outlet_name(title, url), **labels)
            added += 1
    return Imported(added, already, problems)


def import_starter(database: Database) -> Imported:
    return import_opml(database, (DATA / "starter.opml").read_bytes(), titles_are_names=True)


def export_opml(database: Database, *, credentials: bool = False) -> Exported:
    """People share these files, so credentials are masked unless they are asked for."""
    with database.read() as connection:
        subscribed = feeds.subscriptions(connection)
    outlines, hidden = [], []
    for feed in subscribed:
        shown = Feed.of(feed)
        if credentials:
            outlines.append(Outline(feed.url, feed.name or feed.title, feed.category))
        else:
            outlines.append(Outline(shown.url, shown.outlet if feed.name else shown.title, feed.category))
            hidden += [shown] * (shown.url != feed.url)
    names = "; ".join(feed.outlet or feed.url for feed in hidden)
    note = f"These feeds' addresses are masked, and can't be imported: {names}. Export with credentials to keep them."
    return Exported(write_opml(outlines, note if hidden else None), hidden)


def _address(written: str) -> str:
    """As people paste them: with `feed://`, or with no scheme at all."""
    url = re.sub(r"^feed:(//)?", "", written.strip().strip("<>"), flags=re.IGNORECASE).replace(" ", "%20")
    if re.match(r"([^/@:]+(:[^/@]*)?@)?([\w-]+(\.[\w-]+)+(:\d+)?|[\w-]+:\d+)(/|\?|$)", url):
        url = f"https://{url}"
    if not links.web_link(url) or not url.isprintable():
        raise BadInput(
            "that is not a web address. A feed's address starts with http:// or https://, "
            f"and has at most {links.LONGEST_URL:,} characters"
        )
    if MASK in url:
        raise BadInput(f"part of its address is hidden as {MASK}; give the whole address, or export with --credentials")
    return url.partition("#")[0]


def _same(url: str) -> str:
    """Equal for one feed over http and https, and with an old and a new password."""
    return re.sub(r"^(https?://)?(([^/@:]*)(:[^/@]*)?@)?(www\.)?", r"\3@", url, flags=re.IGNORECASE).rstrip("/")


def _label(written: str | None) -> str | None:
    return markup.squeezed(written or "")[:LONGEST_LABEL] or None


def _check_room(count: int) -> None:
    if count > MOST_FEEDS:
        raise TooLarge(f"newsnav takes {MOST_FEEDS:,} feeds at most")
