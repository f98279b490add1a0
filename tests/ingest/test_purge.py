import pytest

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
