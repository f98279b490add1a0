"""When episodes are made: ahead of each listener's daily time, and again after a failure."""

from contextlib import suppress
from datetime import datetime, time, timedelta
from typing import Any
from uuid import NAMESPACE_OID, uuid4, uuid5

import msgspec
from sqlalchemy import Connection, Row
from sqlalchemy.exc import IntegrityError

from newsnav import clock
from newsnav.conversation.memory import Preferences
from newsnav.newsroom.wishes import USUAL_EPISODE
from newsnav.service.memories import Memories
from newsnav.service.podcasts import Podcasts
from newsnav.storage import episodes, jobs
from newsnav.storage.database import Database

KIND = "episode"
AHEAD = timedelta(minutes=30)  # leaves time for other listeners' episodes, a retry and the app's next look at the feed
LATEST = timedelta(hours=6)  # after its time, an episode that was missed is still made
REFRESH_WAIT = timedelta(minutes=10)
RETRIES = [timedelta(minutes=minutes) for minutes in (1, 5, 15, 60)]


class Order(msgspec.Struct, frozen=True, omit_defaults=True):
    """The arguments of an episode's job. Times are seconds since 1970."""

    podcast: str  # its id
    minutes: float
    at: float | None = None  # the listener's daily time, if it is for that
    since: float | None = None  # an episode that was published after this fills the order
    failures: int = 0


def usual_minutes(preferences: Preferences) -> float:
    return preferences.episode.minutes if preferences.episode else USUAL_EPISODE


def time_due(daily: time, now: datetime) -> datetime | None:
    """The daily time whose episode is to be made now, if any."""
    today = now.astimezone().date()
    times = (datetime.combine(today + timedelta(days), daily).astimezone() for days in (-1, 0, 1))
    return next((at for at in times if at - AHEAD <= now < at + LATEST), None)


def queue_daily_episodes(database: Database) -> None:
    """Every replica gives a job the same id, so only one of them adds it. A refresh under way goes first."""
    now = clock.now()
    with database.read() as connection:
        if any(now - job.created < REFRESH_WAIT for job in jobs.unfinished(connection, "refresh")):
            return
        rows = episodes.listeners_with_schedules(connection)
    for row in rows:
        schedule = msgspec.convert(row.preferences, Preferences).episode
        if schedule and (at := time_due(schedule.at, now)):
            podcast = Podcasts(database, Memories(database)).of(row.name)
            job_id = uuid5(NAMESPACE_OID, f"{podcast.id} {at.timestamp()}").hex
            with database.read() as connection:
                if jobs.job(connection, job_id):
                    continue
            order = Order(podcast.id, schedule.minutes, at.timestamp(), (at - AHEAD).timestamp())
            with suppress(IntegrityError), database.write() as connection:
                jobs.add(connection, job_id, KIND, msgspec.to_builtins(order), now)


def retry(connection: Connection, failed: Row[Any], *, had_nothing: bool) -> None:
    """Queue a failed episode for later. For want of news, only a daily one is tried again."""
    order = msgspec.convert(failed.arguments, Order)
    if order.failures < len(RETRIES) and not (had_nothing and order.at is None):
        since = order.since or failed.created.timestamp()
        again = msgspec.structs.replace(order, since=since, failures=order.failures + 1)
        jobs.add(connection, uuid4().hex, KIND, msgspec.to_builtins(again), clock.now() + RETRIES[order.failures])
