"""One revision of the news. A turn reads a single `News` from start to end, whatever a refresh does meanwhile."""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property
from typing import Any, TypeVar

from newsnav.index.front_page import Ranked, front_pages
from newsnav.index.records import Article, Sentence, Story
from newsnav.index.search import Search

T = TypeVar("T")
MOST_REMEMBERED = 2000


@dataclass(frozen=True, eq=False)
class News:
    revision: int
    articles: Mapping[int, Article]
    stories: Mapping[str, Story]
    search: Search  # may be ahead of `articles`, so look its ids up with `get`
    sentences: Callable[[Article], tuple[Sentence, ...]]  # the headline first
    _remembered: dict[Hashable, Any] = field(default_factory=dict, init=False, repr=False)

    def story_of(self, article: Article) -> Story:
        return self.stories[article.story_id]

    def story_at(self, article_id: int | None) -> Story | None:
        """The story of an article, if that is still in the index, with that article leading it."""
        article = self.articles.get(article_id) if article_id is not None else None
        return self.story_of(article).led_by(article) if article else None

    def find(self, reference: str) -> Story | None:
        """A story by its id, or by the URL of one of its articles."""
        article = self.by_url.get(reference)
        return self.story_of(article) if article else self.stories.get(reference)

    def remember(self, key: Hashable, compute: Callable[[], T]) -> T:
        """Work something out once for this revision."""
        if (known := self._remembered.get(key)) is None:
            if len(self._remembered) >= MOST_REMEMBERED:
                self._remembered.clear()
            known = self._remembered[key] = compute()
        return known

    @cached_property
    def days(self) -> dict[date, list[Ranked]]:
        """Each day's stories, the newest day first and its most prominent story first."""
        return front_pages(self.stories.values())

    @cached_property
    def by_url(self) -> dict[str, Article]:
        return {article.url: article for article in self.articles.values() if article.url}

    @cached_property
    def outlets(self) -> frozenset[str]:
        return frozenset(article.outlet for article in self.articles.values() if article.outlet)

    @cached_property
    def categories(self) -> set[str]:
        return {article.category for article in self.articles.values() if article.category}
