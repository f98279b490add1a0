"""When episodes are made, made again, replaced and deleted."""

import time as system_time
from contextlib import closing
from datetime import UTC, datetime, time, timedelta

import msgspec
import pytest
from sqlalchemy import func, select

from newsnav import clock
from newsnav.conversation.memory import Heard, Schedule
from newsnav.errors import NotFound
from newsnav.podcast.contents import EpisodeContents
from newsnav.service import timetable, worker
from newsnav.service.episodes import publish_episode
from newsnav.service.jobs import Jobs
from newsnav.service.memories import Memories
from newsnav.service.podcasts import MOST_EPISODES, Podcasts
from newsnav.settings import Settings
from newsnav.storage import backup, episodes, jobs
from newsnav.storage.database import Database
from tests.running import eventually

SOUND = bytes(range(256)) * 600


@pytest.fixture
def podcasts(database):
    return Podcasts(database, Memories(database))


@pytest.fixture
def in_london(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setenv("TZ", "GMT0BST,M3.5.0/1,M10.5.0")
        system_time.tzset()
        yield
    system_time.tzset()


def telling(*stories):
    heard = tuple(Heard(ord(story), 1, True, story, clock.now()) for story in stories)
    return EpisodeContents("Monday morning", 60, (), (), heard, frozenset(stories))


def waiting(database):
    with database.read() as connection:
        return jobs.unfinished(connection, "episode")


def blocks(database):
    with database.read() as connection:
        return connection.scalar(select(func.count()).select_from(episodes.audio))


@pytest.mark.parametrize(
    ("daily", "now", "due"),
    [
        ("07:00", "03-02T06:29", None),
        ("07:00", "03-02T06:30", "03-02T07:00"),
        ("07:00", "03-02T12:59", "03-02T07:00"),  # the server was down
        ("07:00", "03-02T13:00", None),
        ("00:10", "03-02T23:45", "03-03T00:10"),
        ("07:00", "03-29T05:30", "03-29T06:00"),  # the clocks went forward that night
    ],
)
def test_an_episode_is_made_ahead_of_its_local_time(in_london, daily, now, due):
    now, due = (each and datetime.fromisoformat(f"2026-{each}").replace(tzinfo=UTC) for each in (now, due))
    assert timetable.time_due(time.fromisoformat(daily), now) == due


@pytest.mark.both_databases
def test_a_daily_episode_is_queued_once_and_after_the_refresh(database):
    daily = Schedule(clock.now().astimezone().time(), 5)
    Memories(database).change_preferences("ana", lambda old: msgspec.structs.replace(old, episode=daily))
    Memories(database).change_preferences("bo", lambda old: msgspec.structs.replace(old, muted=("episode",)))
    with database.write() as connection:
        jobs.add(connection, "r", "refresh", {}, clock.now())
    timetable.queue_daily_episodes(database)
    assert not waiting(database)
    worker.fail(database, "r", "No network.")
    timetable.queue_daily_episodes(database)
    timetable.queue_daily_episodes(database)
    assert [job.arguments["minutes"] for job in waiting(database)] == [5]


def test_a_failed_episode_is_not_published_and_is_retried_later(home):
    broken = Settings(home=home, quotation_voice="nobody")
    with closing(Database(broken)) as database, closing(Jobs(database, broken)) as queue:
        podcasts = Podcasts(database, Memories(database))
        podcast = podcasts.of("ana")
        first = queue.submit("episode", {"podcast": podcast.id, "minutes": 1})
        (again,) = eventually(lambda: [job for job in waiting(database) if job.id != first])
        assert again.created > clock.now() + timedelta(seconds=30) and not podcasts.listed(podcast)

        for _ in timetable.RETRIES:
            worker.fail(database, waiting(database)[0].id, "Again.")
        assert not waiting(database)
        meanwhile = podcasts.publish(podcast, telling("a"), SOUND)
        assert publish_episode(database, broken, timetable.Order(**again.arguments), print)["episode"] == meanwhile


def test_an_unfetched_episode_gives_way_to_one_with_its_stories(podcasts):
    podcast = podcasts.of("ana")
    fetched, unfetched, other = (podcasts.publish(podcast, telling(story), SOUND) for story in "abc")
    list(podcasts.audio(podcast, podcasts.episode(podcast, fetched), 0, len(SOUND)))
    newest = podcasts.publish(podcast, telling("a", "b"), SOUND)
    assert [episode.id for episode in podcasts.listed(podcast)] == [newest, other, fetched]
    assert b"".join(podcasts.audio(podcast, podcasts.episode(podcast, unfetched), 7, 70_000)) == SOUND[7:70_000]


def test_old_episodes_are_deleted(database, settings, podcasts, monkeypatch):
    podcast, now = podcasts.of("ana"), clock.now()
    with monkeypatch.context() as patch:
        for days in range(MOST_EPISODES + 1, 0, -1):
            patch.setattr(clock, "now", lambda days=days: now - timedelta(days - 0.5))
            podcasts.publish(podcast, telling(chr(100 + days)), b"sound")
    assert blocks(database) == MOST_EPISODES
    with closing(Jobs(database, settings)):
        eventually(lambda: blocks(database) == len(podcasts.listed(podcast)) == settings.keep_episodes_days, 20)


@pytest.mark.both_databases
def test_a_backup_has_the_podcast_and_erasing_the_listener_removes_it(database, podcasts, tmp_path):
    podcast = podcasts.of("ana")
    episode_id = podcasts.publish(podcast, telling("a"), SOUND)
    backup.back_up(database, tmp_path / "backup.db")
    Memories(database).erase("ana")
    assert blocks(database) == 0
    with pytest.raises(NotFound):
        podcasts.at(podcast.secret)
    backup.restore(tmp_path / "backup.db", database, replace=True)
    episode = podcasts.episode(podcasts.at(podcast.secret), episode_id)
    assert b"".join(podcasts.audio(podcast, episode, 0, episode.size)) == SOUND
