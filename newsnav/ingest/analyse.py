"""Analyse the articles that wait, on every core, and group them into stories."""

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import closing
from typing import Any

from sqlalchemy import Row

from newsnav.errors import Unavailable
from newsnav.index.stories import group_pending
from newsnav.language import embedder, pretrained
from newsnav.language.parser import analyse
from newsnav.storage import stories
from newsnav.storage.database import Database
from newsnav.storage.edition import next_revision

BATCH = 15_000  # characters to a task and a commit: about a second's work
WORTH_A_WORKER = 40_000  # characters whose analysis takes as long as a worker takes to start
MOST_WORKERS = 8  # each holds about 300 MB
_OVERHEAD = 200  # characters that an article costs beyond its text

Text = tuple[str | None, str]  # a title, if there is one, and a body
Result = tuple[str, bytes]  # the headline and the stored analysis


def analyse_pending(database: Database, progress: Callable[[int, int], object] | None = None) -> int:
    """Give how many were analysed. `progress` hears how many are done, and of how many."""
    done = 0
    with database.lock("analysis"):
        while True:  # an article that changes while it is analysed waits again
            with database.read() as connection:
                waiting = stories.waiting(connection)
            if not waiting:
                break
            total = done + len(waiting)
            with closing(_analysed(database, waiting)) as batches:
                for rows, results in batches:
                    done += _store(database, rows, results)
                    if progress:
                        progress(done, total)
        group_pending(database)
    return done


def _analysed(
    database: Database, waiting: Sequence[Row[Any]]
) -> Generator[tuple[Sequence[Row[Any]], list[Result]], None, None]:
    from joblib import cpu_count  # which knows a container's share of the cores

    pretrained.spacy_model(), embedder.model_folder()  # a download that fails is reported from here, and once
    work = sum(row.length + _OVERHEAD for row in waiting)
    workers = min(cpu_count(), MOST_WORKERS, work // WORTH_A_WORKER + 1)
    if work < WORTH_A_WORKER:
        yield from ((rows, _analyse_all(_texts(rows))) for rows in _batches(database, waiting))
        return
    pool = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _start_worker)
    running: deque[tuple[Sequence[Row[Any]], Future[list[Result]]]] = deque()
    try:
        for rows in _batches(database, waiting):
            running.append((rows, pool.submit(_analyse_all, _texts(rows))))
            if len(running) > 4 * workers:
                oldest, future = running.popleft()
                yield oldest, future.result()
        yield from ((rows, future.result()) for rows, future in running)
    except BrokenProcessPool as error:
        raise Unavailable("A worker died, perhaps for lack of memory. The next refresh goes on from here.") from error
    finally:
        pool.shutdown(cancel_futures=True)


def _batches(database: Database, waiting: Sequence[Row[Any]]) -> Iterator[Sequence[Row[Any]]]:
    ids, size = [], 0
    for row in waiting:
        ids.append(row.id)
        size += row.length + _OVERHEAD
        if size >= BATCH or row is waiting[-1]:
            with database.read() as connection:
                rows = stories.texts(connection, ids)
            yield rows
            ids, size = [], 0


def _texts(rows: Sequence[Row[Any]]) -> list[Text]:
    return [(row.title if row.titled or not row.text else None, row.text) for row in rows]


def _store(database: Database, rows: Sequence[Row[Any]], results: Sequence[Result]) -> int:
    with database.write() as connection:
        revision = next_revision(connection)
        return sum(
            stories.store_analysis(connection, row, row.title if row.titled else headline, analysis, revision)
            for row, (headline, analysis) in zip(rows, results, strict=True)
        )


def _analyse_all(texts: Sequence[Text]) -> list[Result]:
    analyses = (analyse(title, text) for title, text in texts)
    return [(analysis.sentences[0].spoken, analysis.to_bytes()) for analysis in analyses]


def _start_worker() -> None:
    """A worker yields to turns, leaves Ctrl-C to its parent, and ends with it however that ends."""
    if hasattr(os, "nice"):
        os.nice(10)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
