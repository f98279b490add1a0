"""When the server refreshes by itself, and when it is told to."""

from contextlib import closing
from datetime import timedelta

import pytest

from newsnav import clock
from newsnav.ingest.refresh import refresh
from newsnav.ingest.subscriptions import subscribe
from newsnav.service.jobs import refresh_due
from newsnav.settings import Settings
from newsnav.storage import jobs
from tests.ingest.publisher import Publisher, rss


@pytest.fixture
def site():
    with closing(Publisher()) as publisher:
        yield publisher


@pytest.fixture
def minutes_due(database, settings, site, monkeypatch):
    """Plays the server for some hours from five in the morning, and gives the minutes at which it refreshed."""
    start = clock.now().astimezone().replace(month=6, day=1, hour=5, minute=0, second=1)
    monkeypatch.setattr(clock, "now", lambda: start)
    subscribe(database, settings, site.serve("/feed", rss()), check=False)

    def play(schedule, hours, work=lambda minute: refresh(database, settings)):
        minutes = []
        for minute in range(0, 60 * hours, 5):
            monkeypatch.setattr(clock, "now", lambda minute=minute: start + timedelta(minutes=minute))
            with database.write() as connection:
                if job_id := refresh_due(connection, schedule):
                    jobs.add(connection, job_id, "refresh", {}, clock.now())
                    jobs.mark(connection, job_id, "done", None)
            if job_id:
                minutes.append(minute)
                work(minute)
        return minutes

    return play


def test_by_default_the_news_is_refreshed_through_the_day(minutes_due):
    assert minutes_due(Settings.model_fields["refresh_schedule"].default, 4) == [0, 60, 120, 180]


def test_a_failed_feed_is_tried_again_on_its_back_off_until_it_works(minutes_due, database, settings, site):
    def work(minute):
        site.serve("/feed", rss(), status=500 if minute < 40 else 200)
        refresh(database, settings)

    *failed, mended = minutes_due("0 5 * * *", 6, work)
    assert 2 <= len(failed) <= 4 and 40 <= mended <= 90 and len(site.asked("/feed")) >= len(failed) + 1


def test_a_refresh_that_did_not_finish_is_tried_again_but_not_at_once(minutes_due):
    assert minutes_due("0 5 * * *", 1, lambda minute: None) == [0, 15, 30, 45]


def test_off_is_off(minutes_due):
    assert minutes_due("off", 1) == []


def test_refresh_now_asks_a_feed_that_is_backed_off(server, site):
    def refreshed():
        job_id = server.http.post("/refresh").json()["job_id"]
        assert server.http.get("/refresh").json()["job_id"] == job_id
        return server.finished(job_id)["result"]

    feed = server.http.post("/feeds", json={"url": site.serve("/feed", status=500), "check": False}).json()
    try:
        assert refreshed()["failed"] and refreshed()["failed"]
        site.serve("/feed", rss())
        assert refreshed()["failed"] == []
    finally:
        server.http.delete(f"/feeds/{feed['id']}")
