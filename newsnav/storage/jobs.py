"""The queue of refreshes, episodes and retrains. Whoever holds a kind's lock runs its unfinished jobs."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from sqlalchemy import Connection, Row, delete, insert, select, update

from newsnav.storage.tables import jobs

_UNFINISHED = jobs.c.state.in_(["queued", "running"])


def add(connection: Connection, job_id: str, kind: str, arguments: dict[str, Any], at: datetime) -> None:
    connection.execute(insert(jobs).values(id=job_id, kind=kind, state="queued", arguments=arguments, created=at))


def job(connection: Connection, job_id: str) -> Row[Any] | None:
    return connection.execute(select(jobs).where(jobs.c.id == job_id)).first()


def unfinished(connection: Connection, kind: str) -> Sequence[Row[Any]]:
    """The oldest first."""
    return connection.execute(select(jobs).where(_UNFINISHED, jobs.c.kind == kind).order_by(jobs.c.created)).all()


def due(connection: Connection, kind: str, now: datetime) -> list[Row[Any]]:
    """The unfinished jobs, less any retry, whose `created` lies ahead until its time comes."""
    return [job for job in unfinished(connection, kind) if job.created <= now]


def mark(connection: Connection, job_id: str, state: str, result: dict[str, Any] | None) -> None:
    """While a job runs, its result is its progress. A finished job stays as it is."""
    connection.execute(update(jobs).where(jobs.c.id == job_id, _UNFINISHED).values(state=state, result=result))


def expire(connection: Connection, before: datetime) -> None:
    connection.execute(delete(jobs).where(~_UNFINISHED, jobs.c.created < before))
