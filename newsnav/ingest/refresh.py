"""One refresh: poll, purge, fetch pages, analyse, index. Each step takes its work from the database, and so
finishes whatever a killed run left."""

import asyncio
from collections import Counter
from collections.abc import Callable
from dataclasses import asdict, dataclass
from datetime import timedelta
from functools import partial
from typing import Any

from newsnav import clock
from newsnav.ingest.analyse import analyse_pending
from newsnav.ingest.fetch import Fetcher, fetcher
from newsnav.ingest.masking import masked
from newsnav.ingest.pages import fetch_pages, pages_due
from newsnav.ingest.poll import Polled, poll_all
from newsnav.ingest.store import Outcome
from newsnav.settings import Settings
from newsnav.storage import feeds, purging, retention
from newsnav.storage.database import Database

Progress = Callable[[str, int, int], None]  # the step ("feeds", "pages" or "analysis"), how many are done, of how many
HEAD_START = 40  # pages, or a quarter of them if that is more
REMEMBER_PURGED = timedelta(days=90)  # after any feed last listed the article


@dataclass(frozen=True)
class Trouble:
    id: int
    feed: str  # its address, without credentials
    cause: str


@dataclass(frozen=True)
class RefreshResult:
    feeds: int
    waiting: int  # not polled, for Cache-Control, Retry-After or back-off
    added: int
    updated: int
    pages: int  # that gave their article's text
    pages_missed: int
    analysed: int
    purged: int
    failed: list[Trouble]  # feeds
    problems: list[Trouble]  # articles of feeds that were otherwise read

    def as_dict(self) -> dict[str, Any]:
        return asdict(self)


def _no_progress(_step: str, _done: int, _total: int) -> None:
    pass


def refresh(
    database: Database, settings: Settings, progress: Progress = _no_progress, *, force: bool = False
) -> RefreshResult:
    """`force` asks every feed, unless its server sent Retry-After.

    Waits for any other refresh of this database to end. Call it from a thread that runs no event loop.
    """

    async def gather() -> tuple[list[Polled], int, tuple[int, int, int]]:
        async with fetcher(settings, database) as web:
            polls = await poll_all(database, web, partial(progress, "feeds"), force=force)
            return polls, _purge(database, settings), await _read_pages(database, web, progress)

    with database.lock("refresh"):
        polls, purged, (pages, pages_missed, analysed) = asyncio.run(gather())
        analysed += analyse_pending(database, progress=partial(progress, "analysis"))
        if analysed or purged:
            _index(database, settings)
        with database.write() as connection:
            feeds.note_refresh(connection, clock.now())
    outcomes: Counter[Outcome] = sum((poll.outcomes for poll in polls), Counter())
    return RefreshResult(
        feeds=len(polls),
        waiting=sum(not poll.asked for poll in polls),
        added=outcomes["added"],
        updated=outcomes["updated"],
        pages=pages,
        pages_missed=pages_missed,
        analysed=analysed,
        purged=purged,
        failed=[Trouble(poll.feed.id, masked(poll.feed.url), poll.error) for poll in polls if poll.error],
        problems=[Trouble(poll.feed.id, masked(poll.feed.url), cause) for poll in polls for cause in poll.problems],
    )


def index_pending(database: Database, settings: Settings, progress: Progress = _no_progress) -> None:
    """Analyse, group and index every article that waits."""
    analyse_pending(database, progress=partial(progress, "analysis"))
    _index(database, settings)


def _index(database: Database, settings: Settings) -> None:
    """Whoever opens the search index next would bring it up to date; this spares a server the work."""
    from newsnav.index.search import open_search  # a refresh that finds nothing new is spared this import

    open_search(settings.home / "search", database)


async def _read_pages(database: Database, web: Fetcher, progress: Progress) -> tuple[int, int, int]:
    """Pages that gave their article, pages that didn't, and articles that were analysed meanwhile.

    The analysis starts only once the pages have a head start, since stories group best when many come at once.
    """
    with database.read() as connection:
        due = pages_due(connection)
    unread = {page.id for page in due}
    analysis: asyncio.Task[int] | None = None
    abandoned = False

    def analysed(done: int, total: int) -> None:
        if abandoned:  # a thread can't be cancelled, and Ctrl-C would wait for it
            raise asyncio.CancelledError
        progress("analysis", done, total + len(unread))

    def stored(ids: list[int]) -> None:
        nonlocal analysis
        unread.difference_update(ids)
        progress("pages", len(due) - len(unread), len(due))
        if unread and not analysis and len(due) - len(unread) >= max(HEAD_START, len(due) / 4):
            analysis = asyncio.create_task(asyncio.to_thread(analyse_pending, database, analysed, later=unread))

    try:
        found = await fetch_pages(due, database, web, stored)
        return found, len(due) - found, await analysis if analysis else 0
    finally:
        abandoned = True


def _purge(database: Database, settings: Settings) -> int:
    now = clock.now()
    with database.write() as connection:
        purged = purging.purge_older(connection, now - retention.of_articles(connection, settings), now)
        purged += purging.hide_unsubscribed(connection)
        purging.forget_purged(connection, now - REMEMBER_PURGED)
    return purged
