import resource
from contextlib import closing, contextmanager

import pytest

from newsnav import Newsnav
from newsnav.errors import Unavailable
from newsnav.index import glossary
from newsnav.index.search import open_search
from newsnav.ingest.files import ingest_file
from newsnav.settings import Settings
from newsnav.storage.database import Database
from tests.talking import article, write_articles


@contextmanager
def full_disk():
    """No file can grow past a few bytes."""
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (50, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


def test_a_full_disk_is_named_and_the_index_outlives_it(home, tmp_path):
    with closing(Database(Settings(home=home))) as database:
        (home / "search/witness").touch()
        ingest_file(write_articles(tmp_path / "new.jsonl", {"title": "Zebras escape", "text": "Two ran."}), database)
        with pytest.raises(Unavailable, match="disk full"), full_disk():
            open_search(home / "search", database)
        assert open_search(home / "search", database).articles(["zebras"], 5)
        assert (home / "search/witness").exists()


@pytest.mark.parametrize("lost", ["meta.json", "manifest.json", "*.term", "*.store"])
def test_a_lost_file_has_the_index_rebuilt(home, lost):
    next((home / "search").glob(lost)).unlink()
    with closing(Database(Settings(home=home))) as database:
        assert open_search(home / "search", database).articles(["otters"], 5)


def test_an_article_that_trips_the_rules_is_still_found_by_its_words(tmp_path, monkeypatch, caplog):
    monkeypatch.setattr(glossary, "terms", lambda body: [][0])
    otters = article("otters", "Otters return", "Otters have returned to the river.")
    with Newsnav(Settings(home=tmp_path / "home")) as product:
        product.ingest(write_articles(tmp_path / "news.jsonl", otters))
        assert len(product.news.search.articles(["otters"], 5)) == 1
    assert "is indexed by its words alone" in caplog.text
