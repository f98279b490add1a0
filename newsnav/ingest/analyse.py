"""Analyse the articles that wait, on every core, and group them into stories."""

from collections import deque
from collections.abc import Callable, Container, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Future
from typing import TYPE_CHECKING

from newsnav.errors import Unavailable
from newsnav.index.stories import group_pending
from newsnav.storage import stories
from newsnav.storage.database import Database
from newsnav.storage.edition import next_revision

if TYPE_CHECKING:
    from newsnav.language.workers import Result, Text

BATCH = 15_000  # characters to a task and a commit: about a second's work
WORTH_A_WORKER = 60_000  # characters; fewer are analysed before a worker would have started
MOST_WORKERS = 8  # each holds about 300 MB
_OVERHEAD = 200  # characters that an article costs beyond its text

Rows = Sequence[stories.AnyRow]


def analyse_pending(
    database: Database, progress: Callable[[int, int], object] | None = None, *, later: Container[int] = ()
) -> int:
    """Give how many were analysed. `progress` hears how many are done, and of how many.

    Articles whose ids are in `later` go on waiting. Another thread may take ids out of it meanwhile.
    """
    done = total = 0

    def store(rows: Rows, results: Sequence["Result"]) -> None:
        nonlocal done
        with database.write() as connection:
            revision = next_revision(connection)
            for row, (headline, analysis) in zip(rows, results, strict=True):
                title = row.title if row.titled else headline or row.title
                done += stories.store_analysis(connection, row, title, analysis, revision)
        if progress:
            progress(done, total)

    with database.lock("analysis"):
        while waiting := _waiting(database, later):  # an article that changes while it is analysed waits again
            total = done + len(waiting)
            _analyse(_batches(database, waiting), sum(row.length + _OVERHEAD for row in waiting), store)
        group_pending(database)
    return done


def _analyse(batches: Iterator[Rows], characters: int, store: Callable[[Rows, Sequence["Result"]], None]) -> None:
    # A refresh that finds nothing new is spared these imports.
    from newsnav.language import embedder, pretrained, workers

    if characters < WORTH_A_WORKER:
        for rows in batches:
            store(rows, workers.analyse_all(_texts(rows)))
        return

    from joblib import cpu_count  # which knows a container's share of the cores

    pretrained.spacy_model(), embedder.model_folder()  # downloads show their progress, or fail, here and once
    count = min(cpu_count(), MOST_WORKERS, characters // WORTH_A_WORKER + 1)
    pool = workers.pool(count)
    running: deque[tuple[Rows, Future[list[Result]]]] = deque()
    try:
        for rows in batches:
            running.append((rows, pool.submit(workers.analyse_all, _texts(rows))))
            if len(running) > 4 * count:
                oldest, future = running.popleft()
                store(oldest, future.result())
        for rows, future in running:
            store(rows, future.result())
    except BrokenExecutor as error:
        raise Unavailable("A worker died, perhaps for lack of memory. The next refresh goes on from here.") from error
    finally:
        pool.shutdown(cancel_futures=True)


def _waiting(database: Database, later: Container[int]) -> Rows:
    with database.read() as connection:
        return [row for row in stories.waiting(connection) if row.id not in later]


def _batches(database: Database, waiting: Rows) -> Iterator[Rows]:
    """Texts are read only as they are needed."""
    ids, size = [], 0
    for row in waiting:
        ids.append(row.id)
        size += row.length + _OVERHEAD
        if size >= BATCH or row is waiting[-1]:
            with database.read() as connection:
                rows = stories.texts(connection, ids)
            yield rows
            ids, size = [], 0


def _texts(rows: Rows) -> list["Text"]:
    return [(row.title if row.titled or not row.text else None, row.text) for row in rows]
