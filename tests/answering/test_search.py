import shutil

import pytest

from newsnav.index.library import Library
from newsnav.settings import Settings
from newsnav.storage.database import Database


def titles(news, *words, **options):
    return [news.articles[n].title for n, _ in news.search.articles(words, 5, **options)]


def test_words_match_by_stem_and_by_lemma(news):
    assert "Otters" in titles(news, "otter")[0]
    assert "Divers" in titles(news, "ship", "sink", every=True)[0]  # the article has only "sank"
    assert titles(news, "otter", "ransomware", every=True) == []


@pytest.mark.parametrize("text", ["", 'title:"a" OR (', "*", "\0", "😀"])
def test_query_syntax_is_only_text(news, text):
    assert titles(news, text, "otters", every=True) in ([], titles(news, "otters"))


def test_significance_is_highest_in_a_words_own_domain(news):
    significance = news.search.statistics.significance
    assert significance("predicate", "beat", "sport") > significance("predicate", "beat", "business")
    assert significance("predicate", "beat", "sport") > significance("predicate", "say", "sport")


def test_words_that_are_used_alike_are_related(news):
    relatedness = news.search.statistics.relatedness
    assert relatedness("predicate", "close", "shut", "local") > relatedness("predicate", "close", "hire", "local")
    assert relatedness("predicate", "close", "shut", "sport") == 0


def test_an_intact_index_is_kept_and_one_flipped_bit_has_it_rebuilt(home):
    database = Database(Settings(home=home))
    Library(database, home)
    (home / "search/witness").touch()
    Library(database, home)
    assert (home / "search/witness").exists()

    postings = max((home / "search").glob("*.idx"), key=lambda file: file.stat().st_size)
    content = bytearray(postings.read_bytes())
    content[len(content) // 2] ^= 1
    postings.write_bytes(content)
    news = Library(database, home).news
    assert not (home / "search/witness").exists()

    shutil.rmtree(home / "search")
    assert "Otters" in titles(news, "otters")[0]
    database.close()
