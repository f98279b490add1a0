"""Fetching the pages of articles whose feeds gave only a teaser."""

import asyncio
import logging
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from time import monotonic
from typing import Any
from urllib.parse import urlsplit

from sqlalchemy import Row

from newsnav import clock
from newsnav.index.records import Extent
from newsnav.ingest.extract import article_text
from newsnav.ingest.fetch import Fetched, Fetcher, Paused
from newsnav.ingest.guard import FetchError
from newsnav.storage import articles
from newsnav.storage.database import Database
from newsnav.storage.edition import next_revision

ACCEPT = {"Accept": "text/html, application/xhtml+xml;q=0.9, */*;q=0.1", "Accept-Language": "en"}
PAGES_AT_ONCE = 16  # being fetched, or in memory and waiting for extraction
PAGES_AT_ONCE_PER_SITE = 4
RETRY_AFTER = (timedelta(0), timedelta(hours=1), timedelta(hours=12))  # then the teaser stays
SITE_IS_DOWN = 4  # failures in a row, after which its other pages wait for the next refresh
STORE_EVERY = 1.0  # seconds


@dataclass(frozen=True)
class _Result:
    page: Row[Any]
    found: tuple[str, Extent] | None = None
    due: datetime | None = None
    failures: int = 0


async def fetch_pages(
    due: Sequence[Row[Any]], database: Database, fetcher: Fetcher, stored: Callable[[list[int]], None]
) -> int:
    """How many pages gave their article. `stored` hears which articles are settled, with their text or without."""
    reader = _Reader(fetcher)
    found, waiting, last_stored = 0, [], monotonic()
    tasks = [asyncio.create_task(reader.read(page)) for page in due]
    for done, task in enumerate(asyncio.as_completed(tasks), 1):
        waiting.append(await task)
        if done == len(due) or monotonic() - last_stored > STORE_EVERY:
            await asyncio.to_thread(_store, waiting, database)
            stored([result.page.id for result in waiting])
            found += sum(bool(result.found) for result in waiting)
            waiting, last_stored = [], monotonic()
    return found


class _Reader:
    def __init__(self, fetcher: Fetcher) -> None:
        self._fetcher = fetcher
        self._room, self._extracting = asyncio.Semaphore(PAGES_AT_ONCE), asyncio.Lock()
        self._sites: dict[str, asyncio.Semaphore] = defaultdict(lambda: asyncio.Semaphore(PAGES_AT_ONCE_PER_SITE))
        self._failures: Counter[str] = Counter()

    async def read(self, page: Row[Any]) -> _Result:
        site = urlsplit(page.url).netloc
        async with self._sites[site], self._room:
            if self._failures[site] >= SITE_IS_DOWN:
                return _Result(page, due=clock.now(), failures=page.page_failures)
            try:
                fetched = await self._fetcher.get(page.url, ACCEPT, as_robot=True)
            except Paused as pause:
                return _Result(page, due=pause.until, failures=page.page_failures)
            except FetchError as error:
                self._failures[site] += error.passing
                if error.passing and page.page_failures < len(RETRY_AFTER):
                    return _Result(
                        page, due=clock.now() + RETRY_AFTER[page.page_failures], failures=page.page_failures + 1
                    )
                return _Result(page)
            self._failures[site] = 0
            async with self._extracting:
                return _Result(page, await asyncio.to_thread(_extract, fetched, page))


def _extract(fetched: Fetched, page: Row[Any]) -> tuple[str, Extent] | None:
    content_type = fetched.headers.get("content-type", "text/html")
    if "html" not in content_type.lower():
        return None
    try:
        return article_text(fetched.body, content_type, page.title, page.teaser)
    except Exception:  # or this one page would end every refresh from now on
        logging.getLogger(__name__).exception("Can't extract the page of article %d", page.id)
        return None


def _store(results: list[_Result], database: Database) -> None:
    with database.write() as connection:
        revision = next_revision(connection) if any(result.found for result in results) else 0
        for result in results:
            page = result.page
            if articles.settle_page(connection, page.id, page.digest, result.due, result.failures) and result.found:
                articles.change(connection, page.id, revision, {"text": result.found[0], "extent": result.found[1]})
