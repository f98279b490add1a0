"""Keeps a `News` up with the database."""

import threading
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from dataclasses import fields
from functools import lru_cache
from pathlib import Path

from newsnav.index.news import News
from newsnav.index.records import Article, Sentence, Story, sentence_key
from newsnav.index.search import open_search
from newsnav.language.analysis import Analysis
from newsnav.storage import edition
from newsnav.storage.database import Database

ARTICLES_IN_MEMORY = 600  # with their sentences, about 0.15 MB each
_FIELDS = [field.name for field in fields(Article)]
_EXTENTS = ("full", "summary", "headline")
# Every listener wants a new article at once. One analysis serves them all, and only one thread's heap grows for it.
_ANALYST = ThreadPoolExecutor(1, "analyst")


class Library:
    def __init__(self, database: Database, home: Path) -> None:
        self._database, self._folder = database, home / "search"
        self._updating = threading.Lock()
        self._sentences = lru_cache(ARTICLES_IN_MEMORY)(self._load)
        self.news = self._after(None)

    def update(self) -> News:
        """Take up what was stored since the last call, by any process."""
        with self._updating:
            with self._database.read() as connection:
                identity, revision = edition.current(connection)
            if identity != self._identity or revision < self.news.revision:  # the database was restored
                self._sentences.cache_clear()
                self.news = self._after(None)
            elif revision > self.news.revision:
                self.news = self._after(self.news)
            return self.news

    def _after(self, old: News | None) -> News:
        articles, stories = (dict(old.articles), dict(old.stories)) if old else ({}, {})
        with self._database.read() as connection:
            identity, revision = edition.current(connection)
            rows = edition.columns_since(connection, [*_FIELDS, "purged"], old.revision if old else 0)
        touched: dict[str, set[int]] = defaultdict(set)
        for *columns, purged in rows:
            article = Article(*columns)
            if before := articles.pop(article.id, None):
                touched[before.story_id].add(article.id)
            if not purged:
                articles[article.id] = article
                touched[article.story_id].add(article.id)
        for story_id, ids in touched.items():
            if story := stories.pop(story_id, None):
                ids.update(article.id for article in story.articles)
            if members := [articles[n] for n in ids if n in articles and articles[n].story_id == story_id]:
                stories[story_id] = Story(story_id, tuple(sorted(members, key=_precedence)))
        news = News(revision, articles, stories, open_search(self._folder, self._database), self._sentences)
        _ = news.days  # sorted into days here, so that no turn waits for it
        self._identity: str = identity
        return news

    def _load(self, article: Article) -> tuple[Sentence, ...]:
        with self._database.read() as connection:
            row = edition.whole(connection, article.id)
        if row and row.analysis:
            analysis = Analysis.from_bytes(row.analysis)
        else:  # a refresh has not reached it yet, or has just purged it
            whole = row and row.text
            title = None if row and whole and not row.titled else article.title
            analysis = _ANALYST.submit(_analysed, title, whole or "").result()
        return tuple(  # a view in place of the copy would let a cache of sentences keep whole articles' vectors
            Sentence(article, position, parsed, vector.copy(), sentence_key(parsed.text))
            for position, (parsed, vector) in enumerate(zip(analysis.sentences, analysis.vectors, strict=True))
        )


@lru_cache(32)
def _analysed(title: str | None, text: str) -> Analysis:
    from newsnav.language.parser import analyse

    return analyse(title, text)


def _precedence(article: Article) -> tuple[bool, int, float, int]:
    """A full article leads its story, and of those the latest."""
    return article.minor, _EXTENTS.index(article.extent), -article.published.timestamp(), article.id
