"""One revision of the news. A turn reads a single `News` from start to end, whatever a refresh does meanwhile."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import date
from functools import cached_property

from newsnav.index.records import Article, Sentence, Story
from newsnav.index.search import Search


@dataclass(frozen=True, eq=False)
class News:
    revision: int
    articles: Mapping[int, Article]
    stories: Mapping[str, Story]
    search: Search  # may be ahead of `articles`, so look its ids up with `get`
    sentences: Callable[[Article], tuple[Sentence, ...]]  # the headline first

    def story_of(self, article: Article) -> Story:
        return self.stories[article.story_id]

    @cached_property
    def days(self) -> dict[date, list[Story]]:
        """Stories by the local day of their latest report, the newest day first."""
        days = defaultdict(list)
        for story in self.stories.values():
            days[story.updated.astimezone().date()].append(story)
        return dict(sorted(days.items(), reverse=True))

    @cached_property
    def by_url(self) -> dict[str, Article]:
        return {article.url: article for article in self.articles.values() if article.url}
