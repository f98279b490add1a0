"""Analyse the articles that wait, on every core, and group them into stories."""

import time
from collections import deque
from collections.abc import Callable, Container, Generator, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Future
from contextlib import closing
from functools import lru_cache
from typing import TYPE_CHECKING

from newsnav.errors import Unavailable
from newsnav.index.grouping.pending import group_pending
from newsnav.language.repeats import repeated_lines
from newsnav.language.splitter import split
from newsnav.language.version import analysis_version
from newsnav.storage import stories
from newsnav.storage.database import Database
from newsnav.storage.edition import next_revision

if TYPE_CHECKING:
    from newsnav.language.workers import Findings, Task

BATCH = 15_000  # characters to a task and a commit: about a second's work
WORTH_A_WORKER = 60_000  # characters; fewer are analysed before a worker would have started
MOST_WORKERS = 8  # each holds about 300 MB
BACKLOG = 1_000_000  # characters from before the latest day: about half a minute of work
REDONE_AT_ONCE = 200  # articles; a refresh waits for no more than these
PAUSE = 0.3  # seconds between such rounds, in which a refresh that waits takes the lock
COMPARED = 24  # of an outlet's latest articles, to find the lines that it repeats
OUTLETS_IN_MEMORY = 200
_OVERHEAD = 200  # characters that an article costs beyond its text

Rows = Sequence[stories.AnyRow]
type Batch = tuple[Rows, list[Task]]


def analyse_pending(
    database: Database, progress: Callable[[int, int], object] | None = None, *, later: Container[int] = ()
) -> int:
    """Give how many were analysed. `progress` hears how many are done, and of how many.

    Articles whose ids are in `later` go on waiting. Another thread may take ids out of it meanwhile.
    """
    done = 0
    with database.lock("analysis"):
        while waiting := _waiting(database, later):  # an article that changes while it is analysed waits again
            total = done + len(waiting)
            for part in _latest_day_apart(waiting):
                with closing(_analysed(database, part, _most_workers())) as commits:
                    for stored in commits:
                        done += stored
                        if progress:
                            progress(done, total)
                if part[-1] is not waiting[-1]:
                    group_pending(database)
        group_pending(database)
    return done


def any_outdated(database: Database) -> bool:
    """Whether some article was analysed by other code or other models than these."""
    return bool(_outdated(database))


def redo_outdated(database: Database, progress: Callable[[int], object] | None = None) -> int:
    """Analyse those articles again, the newest first, and give how many. `progress` hears how many are done.

    Each keeps its story, and its old analysis serves until the new one is stored. The work takes one core.
    """
    done = 0
    while True:
        with database.lock("analysis"):
            rows = _outdated(database)
            done += sum(_analysed(database, rows, workers=1))
            group_pending(database)
        if not rows:
            return done
        if progress:
            progress(done)
        time.sleep(PAUSE)


def _outdated(database: Database) -> Rows:
    with database.read() as connection:
        return stories.outdated(connection, analysis_version(), REDONE_AT_ONCE)


def _most_workers() -> int:
    from joblib import cpu_count  # which knows a container's share of the cores

    return min(int(cpu_count()), MOST_WORKERS)


def _analysed(database: Database, waiting: Rows, workers: int) -> Generator[int]:
    """Analyse the articles, and after each commit yield how many it stored."""
    characters = sum(row.length + _OVERHEAD for row in waiting)
    workers = min(workers, characters // WORTH_A_WORKER + 1)
    with closing(_results(_batches(database, waiting), workers)) as batches:
        for rows, results in batches:
            yield _store(database, rows, results)


def _store(database: Database, rows: Rows, results: Sequence[Findings]) -> int:
    stored = 0
    with database.write() as connection:
        revision = next_revision(connection)
        for row, found in zip(rows, results, strict=True):
            title = row.title if row.titled else found.headline or row.title
            changes = {
                "revision": revision,
                "title": title,
                "opinion": found.opinion,
                "author": row.author or found.author,
                "hard_news": found.hard_news,
                "newsworthiness": found.newsworthiness,
            }
            stored += stories.store_analysis(connection, row, found.analysis, analysis_version(), changes)
    return stored


def _results(batches: Iterator[Batch], count: int) -> Generator[tuple[Rows, Sequence[Findings]]]:
    """Each batch with its analyses, in order. A `count` of one works in this process."""
    # A refresh that finds nothing new is spared these imports.
    from newsnav.language import embedder, pretrained, workers

    if count == 1:
        for rows, tasks in batches:
            yield rows, workers.analyse_all(tasks)
        return

    pretrained.spacy_model(), embedder.model_folder()  # downloads show their progress, or fail, here and once
    pool = workers.pool(count)
    running: deque[tuple[Rows, Future[list[Findings]]]] = deque()
    try:
        for rows, tasks in batches:
            running.append((rows, pool.submit(workers.analyse_all, tasks)))
            if len(running) > 4 * count:
                oldest, future = running.popleft()
                yield oldest, future.result()
        for rows, future in running:
            yield rows, future.result()
    except BrokenExecutor as error:
        raise Unavailable(
            "A worker died, perhaps for lack of memory, or because a script that calls newsnav lacks "
            '`if __name__ == "__main__":`. The next refresh goes on from here.'
        ) from error
    finally:
        pool.shutdown(cancel_futures=True)


def _waiting(database: Database, later: Container[int]) -> Rows:
    """In the order in which they are likely to be heard: the latest day first, and in it the top of each feed."""
    with database.read() as connection:
        rows = [row for row in stories.waiting(connection) if row.id not in later]
    return sorted(rows, key=lambda row: ((rows[0].published - row.published).days, row.feed_position or 0))


def _latest_day_apart(waiting: Rows) -> list[Rows]:
    """After a long gap the latest day is finished first, stories included, so that its briefing need not wait."""
    newest = max(row.published for row in waiting)
    count = sum(not (newest - row.published).days for row in waiting)
    is_backlog = sum(row.length for row in waiting[count:]) > BACKLOG
    return [waiting[:count], waiting[count:]] if is_backlog else [waiting]


def _batches(database: Database, waiting: Rows) -> Iterator[Batch]:
    """Texts are read only as they are needed."""

    @lru_cache(OUTLETS_IN_MEMORY)
    def latest(outlet: str) -> Rows:
        with database.read() as connection:
            return stories.latest_texts(connection, outlet, COMPARED)

    ids, size = [], 0
    for row in waiting:
        ids.append(row.id)
        size += row.length + _OVERHEAD
        if size >= BATCH or row is waiting[-1]:
            with database.read() as connection:
                rows = stories.texts(connection, ids)
            yield rows, [_task(each, latest(each.outlet) if each.outlet else ()) for each in rows]
            ids, size = [], 0


def _task(row: stories.AnyRow, of_its_outlet: Rows) -> Task:
    from newsnav.language.opinion import is_filed_as_opinion
    from newsnav.language.workers import Task

    others = [other.text for other in of_its_outlet if other.id != row.id]
    repeated = repeated_lines([sentence.text for sentence in split(row.text)], others)
    filed = is_filed_as_opinion(row.url, [row.category or "", *(row.tags or "").splitlines()])
    return Task(row.title if row.titled or not row.text else None, row.text, repeated, filed)
