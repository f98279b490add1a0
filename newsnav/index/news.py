"""One revision of the news. A turn reads a single `News` from start to end, whatever a refresh does meanwhile."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable, Mapping, Sequence, Sized
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property, wraps
from typing import Any

from newsnav.index.front_page import Ranked, front_pages
from newsnav.index.records import Article, Sentence, Story
from newsnav.index.search import Search

MOST_REMEMBERED = 5000  # results, where a collection counts once for each of its members


class _Results:
    """The most recently used results, up to MOST_REMEMBERED. Turns in several threads share it."""

    def __init__(self) -> None:
        self._kept: OrderedDict[Hashable, tuple[Any, int]] = OrderedDict()  # each with its size
        self._size = 0
        self._lock = threading.Lock()

    def get[T](self, key: Hashable, compute: Callable[[], T]) -> T:
        with self._lock:
            if key in self._kept:
                self._kept.move_to_end(key)
                known: T = self._kept[key][0]
                return known
        result = compute()
        size = 1 + len(result) if isinstance(result, Sized) else 1
        with self._lock:
            self._size += size - self._kept.pop(key, (None, 0))[1]
            self._kept[key] = result, size
            while self._size > MOST_REMEMBERED and len(self._kept) > 1:
                self._size -= self._kept.popitem(last=False)[1][1]
        return result


@dataclass(frozen=True, eq=False)
class News:
    revision: int
    articles: Mapping[int, Article]
    stories: Mapping[str, Story]
    search: Search  # may be ahead of `articles`, so look its ids up with `get`
    sentences: Callable[[Article], tuple[Sentence, ...]]  # the headline first
    _remembered: _Results = field(default_factory=_Results, init=False, repr=False)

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

    def remember[T](self, key: Hashable, compute: Callable[[], T]) -> T:
        """Work something out once for this revision. Remember ids rather than sentences, which hold their vectors."""
        return self._remembered.get(key, compute)

    @cached_property
    def days(self) -> dict[date, Sequence[Ranked]]:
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


def remembered[T](function: Callable[[Story, News], T]) -> Callable[[Story, News], T]:
    """Makes a function of a story work once for each revision of the news."""

    @wraps(function)
    def recall(story: Story, news: News) -> T:
        return news.remember((function, story), lambda: function(story, news))

    return recall
