"""Long work, such as a refresh or an episode, queued in the database and run in a process of its own."""

import logging
import multiprocessing
import threading
import time
from contextlib import suppress
from datetime import timedelta
from multiprocessing.process import BaseProcess
from typing import Any
from uuid import uuid4

from cronsim import CronSim
from sqlalchemy import Connection
from sqlalchemy.exc import IntegrityError

from newsnav import clock
from newsnav.errors import NewsnavError, TooManyRequests, Unavailable
from newsnav.ingest.analyse import any_outdated
from newsnav.service.timetable import queue_daily_episodes
from newsnav.service.worker import KINDS, fail, work
from newsnav.settings import Settings
from newsnav.storage import episodes, feeds, jobs
from newsnav.storage.database import Database

MOST_QUEUED = 8  # of a kind
LOOK_SECONDS = 1.0
ANALYSES_SECONDS = 600  # between looks for outdated analyses, which an upgrade or a restore brings
EPISODES_SECONDS = 15  # between looks for daily episodes to make and old ones to delete
RETRY = timedelta(minutes=15)

log = logging.getLogger(__name__)


def refresh_due(connection: Connection, schedule: str) -> str | None:
    """The id for a refresh, if a time of the schedule has had none or a failed feed's back-off has run out.

    Every replica gives the same id. While the refresh stays due, because its job failed, the id changes each `RETRY`.
    """
    if schedule == "off" or not feeds.counts(connection)[0] or jobs.unfinished(connection, "refresh"):
        return None
    now, last = clock.now(), feeds.last_refresh(connection)
    due = next(CronSim(schedule, now.astimezone(), reverse=True), None)
    if due is None or (last and last >= due):
        due = feeds.next_retry(connection)
    if due is None or due > now:
        return None
    job_id = f"scheduled-{due.timestamp():.0f}-{(now - due) // RETRY}"
    return None if jobs.job(connection, job_id) else job_id


class Jobs:
    """Every replica runs one of these. A kind's database lock lets one of them work at a time, and a job that
    was left `running` by a process that died is taken up by the next to get the lock."""

    def __init__(self, database: Database, settings: Settings) -> None:
        self._database, self._settings = database, settings
        self._workers: dict[str, tuple[BaseProcess, str]] = {}  # by kind, each with its job
        self._analyses_due = self._episodes_due = time.monotonic()
        self._wake, self._closing = threading.Event(), threading.Event()
        self._thread = threading.Thread(target=self._run, name="jobs", daemon=True)
        self._thread.start()

    def submit(self, kind: str, arguments: dict[str, Any]) -> str:
        """The job's id. A job that is already waiting to do the very same is not queued twice."""
        with self._database.write() as connection:
            waiting = [job for job in jobs.due(connection, kind, clock.now()) if job.state == "queued"]
            job_id: str | None = next((job.id for job in waiting if job.arguments == arguments), None)
            if job_id is None:
                if len(waiting) >= MOST_QUEUED:
                    message = f"{MOST_QUEUED} {kind} jobs are waiting already."
                    # Any listener may ask for episodes, so too many of those are no sign of a sick server.
                    raise TooManyRequests(message, seconds=60) if kind == "episode" else Unavailable(message)
                jobs.add(connection, job_id := uuid4().hex, kind, arguments, clock.now())
        self._wake.set()
        return job_id

    def close(self) -> None:
        """A job that is cut short is finished after the next start."""
        self._closing.set()
        self._wake.set()
        self._thread.join()
        for process, _ in self._workers.values():
            process.kill()
            process.join()

    def _run(self) -> None:
        while not self._closing.is_set():
            try:
                self._schedule_refresh()
                self._schedule_reanalysis()
                self._schedule_episodes()
                for kind in KINDS:
                    self._supervise(kind)
            except NewsnavError:
                pass  # the database is away, which /health reports
            except Exception:
                log.exception("could not look after the jobs")
            self._wake.wait(LOOK_SECONDS)
            self._wake.clear()

    def _schedule_refresh(self) -> None:
        with self._database.read() as connection:
            job_id = refresh_due(connection, self._settings.refresh_schedule)
        if job_id:
            with suppress(IntegrityError), self._database.write() as connection:
                jobs.add(connection, job_id, "refresh", {}, clock.now())

    def _schedule_reanalysis(self) -> None:
        if time.monotonic() >= self._analyses_due:
            self._analyses_due = time.monotonic() + ANALYSES_SECONDS
            if any_outdated(self._database):
                self.submit("reanalyse", {})

    def _schedule_episodes(self) -> None:
        if time.monotonic() >= self._episodes_due:
            self._episodes_due = time.monotonic() + EPISODES_SECONDS
            queue_daily_episodes(self._database)
            with self._database.read() as connection:
                old = episodes.made_before(connection, clock.now() - timedelta(self._settings.keep_episodes_days))
            if old:
                with self._database.write() as connection:
                    episodes.remove(connection, old)

    def _supervise(self, kind: str) -> None:
        if kind in self._workers:
            process, job_id = self._workers[kind]
            if process.is_alive():
                return
            del self._workers[kind]
            if process.exitcode:  # it crashed or ran out of memory, and might well do so again
                log.error("a job's process died", extra={"fields": {"kind": kind, "status": process.exitcode}})
                fail(self._database, job_id, f"Its process ended with {process.exitcode}.")
        with self._database.read() as connection:
            waiting = jobs.due(connection, kind, clock.now())
        if not waiting:
            return
        with self._database.lock(f"job-{kind}", wait=False) as is_free:
            pass
        if is_free:
            arguments = (self._settings, kind, waiting[0].id)
            process = multiprocessing.get_context("spawn").Process(target=work, args=arguments, name=kind)
            process.start()
            self._workers[kind] = process, waiting[0].id
