"""What newsnav remembers of a listener across sessions."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime, time
from sys import intern
from typing import NamedTuple

from msgspec import Struct

from newsnav.conversation.segments import Segment
from newsnav.index.keywords import keywords
from newsnav.index.news import News
from newsnav.index.records import Article, Sentence, Story, sentence_key

SLOWEST, FASTEST = 0.6, 2.0
MOST_BOOKMARKS = 500  # of mutes, followed stories and saved stories, each


class Heard(NamedTuple):
    key: int
    article_id: int
    headline: bool
    words: str  # its keywords, by which a rewording is known
    at: datetime

    @classmethod
    def of(cls, sentence: Sentence, at: datetime) -> Heard:
        words = intern(" ".join(sorted(keywords(sentence))))  # every listener's memory shares the one string
        return cls(sentence.key, sentence.article.id, sentence.position == 0, words, at)


def notice_key(article: Article) -> int:
    """What a listener's memory holds once they have been told of the article's retraction or correction."""
    return sentence_key(f"notice {article.id} {article.notice} {article.notice_at}")


def heard_in(reply: Iterable[Segment], at: datetime) -> Iterator[Heard]:
    for segment in reply:
        if sentence := segment.sentence:
            yield Heard.of(sentence, at)
            if segment.ends_notice:
                yield Heard(notice_key(sentence.article), sentence.article.id, False, "", at)


class Bookmark(Struct, frozen=True):
    """A story, with enough to find it on the web once it is purged."""

    id: str
    title: str
    url: str | None

    @classmethod
    def of(cls, story: Story) -> Bookmark:
        return cls(story.id, story.lead.title, story.lead.url)

    def story(self, news: News) -> Story | None:
        return news.find(self.id) or news.find(self.url or "")

    def marks(self, story: Story) -> bool:
        return self.id == story.id or any(article.url and article.url == self.url for article in story.articles)


class Schedule(Struct, frozen=True):
    """A daily podcast episode."""

    at: time  # in the server's time zone
    minutes: float


class Preferences(Struct, frozen=True, omit_defaults=True):
    muted: tuple[str, ...] = ()  # topics, categories and outlets
    followed: tuple[Bookmark, ...] = ()
    saved: tuple[Bookmark, ...] = ()
    speed: float = 1.0
    interests: dict[str, float] = {}  # above zero for what they asked about, below for what they skipped
    tastes: dict[str, float] = {}  # subjects that they asked to hear more of, or below zero less of
    episode: Schedule | None = None


@dataclass(frozen=True)
class Memory:
    preferences: Preferences = field(default_factory=Preferences)
    heard: Mapping[int, Heard] = field(default_factory=dict)  # by sentence key
    by_article: Mapping[int, tuple[Heard, ...]] = field(default_factory=dict)

    def on(self, articles: Iterable[Article]) -> list[Heard]:
        return [heard for article in articles for heard in self.by_article.get(article.id, ())]

    def knows(self, story: Story) -> bool:
        """Was the story told? A sentence or two, quoted in passing, does not count."""
        heard = self.on(story.articles)
        return len(heard) > 2 or any(sentence.headline for sentence in heard)

    def hearing(self, reply: Iterable[Segment], at: datetime) -> Memory:
        return self.adding(heard_in(reply, at))

    def adding(self, sentences: Iterable[Heard]) -> Memory:
        """Those that were heard before keep their time."""
        if not (sentences := [sentence for sentence in sentences if sentence.key not in self.heard]):
            return self
        heard, by_article = dict(self.heard), dict(self.by_article)
        for sentence in {sentence.key: sentence for sentence in sentences}.values():
            heard[sentence.key] = sentence
            by_article[sentence.article_id] = (*by_article.get(sentence.article_id, ()), sentence)
        return replace(self, heard=heard, by_article=by_article)

    def without(self, keys: set[int]) -> Memory:
        if keys.isdisjoint(self.heard):
            return self
        return Memory(self.preferences).adding(heard for key, heard in self.heard.items() if key not in keys)
