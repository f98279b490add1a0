"""From the address that a user gives, of a feed or of a site, to a feed that works."""

import asyncio
import re
from urllib.parse import urljoin, urlsplit

from lxml import etree

from newsnav.ingest import links
from newsnav.ingest.fetch import Fetched, Fetcher
from newsnav.ingest.formats import NotAFeed
from newsnav.ingest.guard import FetchError
from newsnav.ingest.incoming import Contents
from newsnav.ingest.masking import masked
from newsnav.ingest.poll import ACCEPT, NotEnglish, read_fetched

_FEED_TYPES = ("application/rss+xml", "application/atom+xml", "application/feed+json", "application/rdf+xml")
_FEED_ADDRESS = re.compile(r"(?:[/.=](?:rss2?|atom|feed)/?|(?:rss|atom|feed|index)[^?]*\.xml|/feed\.json)$", re.I)
_USUAL_NAMES = ("feed", "rss", "feed/", "rss/", "rss.xml", "feed.xml", "atom.xml", "index.xml", "feed.json")
_USUAL_AT_ROOT = ("/index.rss", "/feed.rss", "/feed.atom", "/feeds/posts/default", "/?feed=rss2")
LINKS_TRIED = 3


async def discover(url: str, fetcher: Fetcher) -> tuple[str, Contents]:
    page = await fetcher.get(url, ACCEPT)
    try:
        return page.moved_to or url, await asyncio.to_thread(read_fetched, page, url)
    except NotEnglish:
        raise
    except NotAFeed as error:
        failure = NotAFeed(f"{error}, and it links to no feed")
    announced, linked = await asyncio.to_thread(_feed_links, page)
    posts = [link for link in announced if "comment" not in link.lower()]
    comments = [link for link in announced if link not in posts]
    for link in dict.fromkeys([*posts[:LINKS_TRIED], *linked[:LINKS_TRIED], *_guesses(page.url), *comments[:1]]):
        try:
            fetched = await fetcher.get(link, ACCEPT)
            return fetched.moved_to or link, await asyncio.to_thread(read_fetched, fetched, link)
        except (FetchError, NotAFeed) as error:
            if link in announced or isinstance(error, NotEnglish):
                failure = NotAFeed(f"it links to the feed {masked(link)}, but {error}")
            if link not in announced and isinstance(error, FetchError) and error.temporary and not error.status:
                break  # the site has stopped answering
    raise failure


def _feed_links(page: Fetched) -> tuple[list[str], list[str]]:
    """The feeds that the page announces, and its ordinary links that look like feeds of this site."""
    root = etree.fromstring(page.body or b" ", etree.HTMLParser())
    if root is None:
        return [], []
    base = links.web_link(next(iter(root.xpath("//base/@href")), None), page.url) or page.url
    announced, linked = [], []
    for element in root.iter("link", "a"):
        if not (link := links.web_link(element.get("href"), base)):
            continue
        link = _with_password(link, page.url)
        kind, label = element.get("type", "").lower().partition(";")[0].strip(), element.get("title", "").lower()
        if kind in _FEED_TYPES or (kind in ("application/json", "text/xml") and re.search("feed|rss", label + link)):
            announced.append(link)
        elif element.tag == "a" and "comment" not in link.lower():
            is_ours = links.host_of(link).endswith(links.host_of(page.url))
            is_labelled = re.match(r"\W*(?:rss|atom)\b", "".join(element.itertext()), re.IGNORECASE)
            linked += [link] * bool(is_labelled or (is_ours and _FEED_ADDRESS.search(link)))
    return list(dict.fromkeys(announced)), list(dict.fromkeys(linked))


def _with_password(link: str, page_url: str) -> str:
    """A feed on the page's own server needs the password that the page did."""
    parts, page = urlsplit(link), urlsplit(page_url)
    is_same_server = (parts.scheme, parts.netloc) == (page.scheme, page.netloc.rpartition("@")[2])
    return parts._replace(netloc=page.netloc).geturl() if is_same_server else link


def _guesses(page_url: str) -> list[str]:
    """Where publishing software puts a feed: under a section's own address first, and then at the site's root."""
    section = re.sub(r"/[^/]*\.(?:html?|php)$", "", urlsplit(page_url).path).rstrip("/")
    paths = [*(f"{section}/{name}" for name in _USUAL_NAMES), f"{section}.rss", f"{section}.atom"] if section else []
    paths += [*(f"/{name}" for name in _USUAL_NAMES), *_USUAL_AT_ROOT]
    return [urljoin(page_url, f"/{path.lstrip('/')}") for path in paths]
