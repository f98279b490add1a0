import pytest

from newsnav.ingest.subscriptions import unsubscribe
from newsnav.storage import listeners
from tests.ingest.publisher import TITLE, item, rss

pytestmark = pytest.mark.both_databases
OLD, NEW = item(link="https://norvikpost.example/a"), item("Ferry fares rise", "https://norvikpost.example/b")


def test_a_purged_item_that_is_still_in_the_feed_does_not_come_back(reader, site, wait):
    reader.subscribe(site.serve("/feed", rss(OLD)))
    reader.refresh()
    wait(days=29)
    site.serve("/feed", rss(NEW, OLD))
    assert reader.refresh().purged == 0
    wait(days=2)
    assert reader.refresh().purged == 1 and reader.titles == ["Ferry fares rise"]
    gone = reader.rows[0]
    assert (gone.purged, gone.title, gone.text, gone.url, gone.analysis) == (True, "", "", None, None)
    for _ in range(3):
        wait(days=60)
        assert reader.refresh().added == 0


def test_a_purged_row_goes_once_its_feed_is_seen_not_to_list_it(reader, site, wait):
    reader.subscribe(site.serve("/feed", rss(OLD, NEW)))
    reader.refresh()
    site.serve("/feed", status=500)
    for days in (31, 100):
        wait(days=days)
        reader.refresh()
    assert len(reader.rows) == 2
    site.serve("/feed", rss(NEW))
    assert reader.refresh().added == 0
    assert [row.id for row in reader.rows] == [2]


def test_the_sample_goes_when_a_real_article_comes_and_not_with_age(reader, wait):
    sample = b'{"title": "An invented report", "text": "Nothing of this happened."}'
    reader.ingest(sample, "sample.jsonl", sample=True)
    wait(days=40)
    assert reader.refresh().purged == 0
    reader.ingest(rss())
    assert reader.titles == ["An invented report"]
    reader.ingest(rss(OLD))
    assert reader.ingest(sample, "sample.jsonl", sample=True).added == 0
    assert reader.titles == [TITLE]


def bookmark(reader, kind, *articles):
    marks = [{"id": article.story_id, "title": article.title, "url": article.url} for article in articles]
    with reader.database.write() as connection:
        listeners.erase(connection, "ana")
        listeners.change(connection, "ana", None, {kind: marks})


FAIR = item("Cheese fair draws crowds", "https://norvikpost.example/c", "Nine dairies showed their cheeses.")


@pytest.mark.parametrize("kind", ["saved", "followed"])
def test_a_bookmarked_story_outlasts_the_purge_until_it_is_let_go(reader, wait, kind):
    reader.ingest(rss(OLD, FAIR))
    bookmark(reader, kind, kept := reader.articles[0])
    wait(days=40)
    assert reader.refresh().purged == 1 and [article.text for article in reader.articles] == [kept.text]
    bookmark(reader, kind)
    assert reader.refresh().purged == 1 and not reader.articles


def test_a_removed_feed_takes_its_stories_and_brings_them_back(reader, site, wait):
    tides = item("Tide tables change", "https://norvikpost.example/d", "High water comes an hour later.")
    reader.subscribe(url := site.serve("/feed", rss(OLD, FAIR, tides)))
    reader.refresh()
    reader.subscribe(site.serve("/other", rss(tides)))
    reader.refresh()
    before = reader.titles
    bookmark(reader, "saved", reader.articles[1])
    unsubscribe(reader.database, url)
    assert reader.titles == before[1:]
    reader.subscribe(url)
    assert reader.titles == before and reader.refresh().added == 0
    unsubscribe(reader.database, url)
    bookmark(reader, "saved")
    reader.refresh()
    assert reader.titles == before[2:]
    wait(days=31)
    reader.refresh()
    assert [row.text for row in reader.rows] == [""] * 3


@pytest.mark.parametrize("guids", [True, False])
def test_a_reused_link_gives_a_new_article_even_after_a_purge(reader, site, wait, guids):
    bulletins = [("Gale warning", "Boats must stay in port."), ("Fog closes roads", "Drive slowly tonight.")]
    for day, (title, text) in enumerate([*bulletins, ("Lake freezes", "Skaters are warned off.")], 1):
        bulletin = item(title, f"{site.url}/now", text, f"bulletin-{day}" if guids else None, f"2026-03-0{day}T06:00Z")
        reader.subscribe(site.serve("/feed", rss(bulletin)))
        assert (reader.refresh().added, reader.refresh(force=True).added) == (1, 0)
        if day == 2:
            assert [(article.title, article.text) for article in reader.articles] == bulletins
            wait(days=31)
            reader.refresh()
    assert reader.titles == ["Lake freezes"]
