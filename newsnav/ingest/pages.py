"""Fetching the pages of articles whose feeds gave only a teaser, and again those that somebody has heard."""

import asyncio
import logging
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from time import monotonic
from typing import Any
from urllib.parse import unquote, urlsplit

from sqlalchemy import Connection, Row

from newsnav import clock
from newsnav.english.notices import marked_headline, notice_of
from newsnav.ingest import links
from newsnav.ingest.extract import Expected, Extracted, extract, forwards_to
from newsnav.ingest.fetch import Fetched, Fetcher, Paused
from newsnav.ingest.guard import FetchError
from newsnav.ingest.notices import notice_columns, text_with
from newsnav.storage import articles
from newsnav.storage.database import Database
from newsnav.storage.edition import next_revision

ACCEPT = {"Accept": "text/html, application/xhtml+xml;q=0.9, */*;q=0.1", "Accept-Language": "en"}
PAGES_AT_ONCE = 16  # being fetched, or in memory and waiting for extraction
PAGES_AT_ONCE_PER_SITE = 4
RETRY_AFTER = (timedelta(0), timedelta(hours=1), timedelta(hours=12))  # then the teaser stays
SITE_IS_DOWN = 4  # failures in a row, after which its other pages wait for the next refresh
STORE_EVERY = 1.0  # seconds
# A notice often appears on the page alone, so a page is read again this often, for this long after it was heard.
RECHECK_EVERY, RECHECK_FOR = timedelta(hours=12), timedelta(days=3)


@dataclass(frozen=True)
class _Visit:
    article: Row[Any]
    found: Extracted | None = None
    due: datetime | None = None  # when to try again
    failures: int = 0


def pages_due(connection: Connection) -> Sequence[Row[Any]]:
    now = clock.now()
    return articles.pages_due(connection, now, now - RECHECK_FOR, now - RECHECK_EVERY)


async def fetch_pages(
    due: Sequence[Row[Any]], database: Database, fetcher: Fetcher, stored: Callable[[list[int]], None]
) -> int:
    """How many pages gave their article. `stored` is told which articles are settled, with their text or without."""
    visitor, linking = _Visitor(fetcher), Counter(links.canonical(article.url) for article in due)
    found, waiting, last_stored = 0, [], monotonic()
    tasks = [asyncio.create_task(visitor.visit(one, linking[links.canonical(one.url)] > 1)) for one in due]
    for done, task in enumerate(asyncio.as_completed(tasks), 1):
        waiting.append(await task)
        if done == len(due) or monotonic() - last_stored > STORE_EVERY:
            await asyncio.to_thread(_store, waiting, database)
            stored([visit.article.id for visit in waiting])
            found += sum(bool(visit.found) for visit in waiting)
            waiting, last_stored = [], monotonic()
    return found


class _Visitor:
    def __init__(self, fetcher: Fetcher) -> None:
        self._fetcher = fetcher
        self._room, self._extracting = asyncio.Semaphore(PAGES_AT_ONCE), asyncio.Lock()
        self._sites: dict[str, asyncio.Semaphore] = defaultdict(lambda: asyncio.Semaphore(PAGES_AT_ONCE_PER_SITE))
        self._failures: Counter[str] = Counter()

    async def visit(self, article: Row[Any], shared: bool) -> _Visit:
        """`shared` says that other articles link to the same page."""
        site, failures = urlsplit(article.url).netloc, article.page_failures
        async with self._sites[site], self._room:
            if self._failures[site] >= SITE_IS_DOWN:
                return _Visit(article, due=clock.now(), failures=failures)
            try:
                fetched = await self._fetch(article.private_url or article.url)
            except Paused as pause:
                return _Visit(article, due=pause.until, failures=failures)
            except FetchError as error:
                self._failures[site] += error.temporary
                if error.temporary and failures < len(RETRY_AFTER):
                    return _Visit(article, due=clock.now() + RETRY_AFTER[failures], failures=failures + 1)
                return _Visit(article)
            self._failures[site] = 0
            async with self._extracting:
                return _Visit(article, await asyncio.to_thread(_extract, fetched, article, shared))

    async def _fetch(self, url: str) -> Fetched:
        fetched = await self._fetcher.get(url, ACCEPT, as_robot=True)
        for _ in range(links.MOST_WRAPPERS):
            target = links.web_link(forwards_to(fetched.body), fetched.url)
            if not target or target == fetched.url:
                break
            fetched = await self._fetcher.get(target, ACCEPT, as_robot=True)
        return fetched


def _extract(fetched: Fetched, article: Row[Any], shared: bool) -> Extracted | None:
    content_type = fetched.headers.get("content-type", "text/html")
    if "html" not in content_type.lower():
        return None
    expected = Expected(article.title, article.teaser, unquote(urlsplit(article.url).fragment), shared)
    try:
        found = extract(fetched.body, content_type, expected)
    except Exception:  # or this one page would end every refresh from now on
        logging.getLogger(__name__).exception("Can't extract the page of article %d", article.id)
        return None
    is_retraction = found and found.notice and found.notice.kind == "retracted"
    # While its headline says that it is retracted, a page that still has the old text must not bring it back.
    return None if article.notice == "retracted" and marked_headline(article.title) and not is_retraction else found


def _store(visits: list[_Visit], database: Database) -> None:
    now = clock.now()
    with database.write() as connection:
        revision = next_revision(connection) if any(visit.found for visit in visits) else 0
        for visit in visits:
            article, found = visit.article, visit.found
            progress: dict[str, object] = {"page_due": visit.due, "page_failures": visit.failures}
            if found or article.extent == "full":
                progress["page_read"] = now
            if articles.settle_page(connection, article.id, article.digest, progress) and found:
                old_text = articles.text_of(connection, article.id)
                articles.change(connection, article.id, revision, _changes(article, found, old_text, now))


def _changes(article: Row[Any], found: Extracted, old_text: str, now: datetime) -> dict[str, object]:
    notice = found.notice or notice_of(article.teaser)  # a correction may be in the feed alone
    values: dict[str, object] = {"text": text_with(notice, found.text), "extent": found.extent}
    values |= {"author": article.author or found.author, "tags": article.tags or found.tags}
    if notice or not marked_headline(article.title):
        values |= notice_columns(notice, article.notice, old_text, now)
    return values
