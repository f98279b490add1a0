"""From the address that a user gives, of a feed or of a site, to a feed that works."""

import asyncio
from contextlib import suppress
from urllib.parse import urljoin

from lxml import etree

from newsnav.ingest import links
from newsnav.ingest.entries import Contents
from newsnav.ingest.fetch import Fetched, Fetcher
from newsnav.ingest.formats import NotAFeed
from newsnav.ingest.guard import FetchError
from newsnav.ingest.poll import ACCEPT, NotEnglish, read_fetched

_FEED_TYPES = ("application/rss+xml", "application/atom+xml", "application/feed+json", "application/rdf+xml")
_USUAL_PATHS = ("/feed", "/rss.xml", "/feed.xml")
LINKS_TRIED = 3


async def discover(url: str, fetcher: Fetcher) -> tuple[str, Contents]:
    fetched = await fetcher.get(url, ACCEPT)
    try:
        return fetched.moved_to or url, await asyncio.to_thread(read_fetched, fetched)
    except NotEnglish:
        raise
    except NotAFeed as error:
        failure: NotAFeed | FetchError = NotAFeed(f"{error}, and it links to no feed")
    announced = _feed_links(fetched)[:LINKS_TRIED]
    for link in announced or [urljoin(fetched.url, path) for path in _USUAL_PATHS]:
        try:
            fetched = await fetcher.get(link, ACCEPT)
            return fetched.moved_to or link, await asyncio.to_thread(read_fetched, fetched)
        except (FetchError, NotAFeed) as error:
            if announced or isinstance(error, NotEnglish):
                failure = NotAFeed(f"it links to the feed {links.masked(link)}, but {error}")
    raise failure


def _feed_links(page: Fetched) -> list[str]:
    """Feeds of comments come last."""
    found: list[str] = []
    root = etree.fromstring(page.body or b" ", etree.HTMLParser())
    for link in () if root is None else root.iter("link"):
        kind, label = link.get("type", "").lower().strip(), link.get("title", "").lower()
        is_feed = kind in _FEED_TYPES or (kind == "application/json" and "feed" in f"{label} {link.get('href')}")
        if is_feed and link.get("href"):
            with suppress(ValueError):
                found.append(urljoin(page.url, link.get("href").strip()))
    return sorted(dict.fromkeys(found), key=lambda link: "comment" in link.lower())
