"""The process that runs one job."""

import logging
import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Callable
from functools import partial
from typing import Any

from newsnav import logs
from newsnav.errors import NewsnavError, NotFound, Unavailable
from newsnav.settings import Settings
from newsnav.storage import jobs
from newsnav.storage.database import Database

Progress = Callable[[str, int, int], None]
PROGRESS_SECONDS = 0.5

log = logging.getLogger(__name__)


def _refresh(database: Database, settings: Settings, arguments: dict[str, Any], progress: Progress) -> dict[str, Any]:
    from newsnav.ingest.refresh import refresh

    return refresh(database, settings, progress, **arguments).as_dict()


def _retrain(database: Database, settings: Settings, arguments: dict[str, Any], progress: Progress) -> dict[str, Any]:
    from newsnav.training.policy.retraining import retrain_policy

    return retrain_policy(database, settings.home, **arguments)


def _reanalyse(database: Database, settings: Settings, arguments: dict[str, Any], progress: Progress) -> dict[str, Any]:
    from newsnav.ingest.analyse import redo_outdated

    return {"analysed": redo_outdated(database, lambda done: progress("analysis", done, 0))}


def _episode(database: Database, settings: Settings, arguments: dict[str, Any], progress: Progress) -> dict[str, Any]:
    from newsnav.service.episodes import publish_episode
    from newsnav.service.timetable import Order

    return publish_episode(database, settings, Order(**arguments), partial(progress, "speech"))


KINDS = {"refresh": _refresh, "retrain": _retrain, "reanalyse": _reanalyse, "episode": _episode}


def fail(database: Database, job_id: str, message: str, *, had_nothing: bool = False) -> None:
    """An episode's retry is queued in the same transaction, so that it can't be lost."""
    from newsnav.service import timetable

    with database.write() as connection:
        job = jobs.job(connection, job_id)
        if job and job.state in ("queued", "running"):
            jobs.mark(connection, job_id, "failed", {"error": message})
            if job.kind == timetable.KIND:
                timetable.retry(connection, job, had_nothing=had_nothing)


def work(settings: Settings, kind: str, job_id: str) -> None:
    logs.configure()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server, which ends this process
    threading.Thread(target=_die_with_server, daemon=True).start()
    if hasattr(os, "nice"):
        os.nice(15 if kind == "episode" else 5)  # an episode keeps every core busy
    try:
        database = Database(settings)
        with database.lock(f"job-{kind}", wait=False) as is_ours:
            if is_ours:
                _run(database, settings, job_id)
    except Unavailable:
        log.warning("a job waits for the database", extra={"fields": {"kind": kind}})


def _run(database: Database, settings: Settings, job_id: str) -> None:
    def mark(state: str, result: dict[str, Any] | None) -> None:
        with database.write() as connection:
            jobs.mark(connection, job_id, state, result)

    reported = 0.0

    def progress(stage: str, done: int, total: int) -> None:
        nonlocal reported
        if time.monotonic() - reported > PROGRESS_SECONDS:
            reported = time.monotonic()
            mark("running", {"stage": stage, "done": done, "total": total})

    with database.read() as connection:
        job = jobs.job(connection, job_id)
    if job is None or job.state not in ("queued", "running"):
        return
    mark("running", None)
    state = "failed"
    try:
        result = KINDS[job.kind](database, settings, job.arguments, progress)
    except NewsnavError as error:
        fail(database, job_id, str(error), had_nothing=isinstance(error, NotFound))
    except Exception as error:
        log.exception("a job failed", extra={"fields": {"kind": job.kind}})
        fail(database, job_id, f"An unexpected {type(error).__name__}; see the server's log.")
    else:
        mark(state := "done", result)
    log.info("job finished", extra={"fields": {"kind": job.kind, "state": state}})


def _die_with_server() -> None:
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(1)
