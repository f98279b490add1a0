"""Articles, stories and sentences, as the dialogue sees them."""

from dataclasses import dataclass
from datetime import date, datetime
from functools import lru_cache
from hashlib import blake2b
from typing import Literal

from newsnav.language.analysis import Parsed, Vectors

Extent = Literal["full", "summary", "headline"]


@dataclass(frozen=True, slots=True)
class Article:
    id: int
    story_id: str
    url: str | None
    title: str
    outlet: str | None
    category: str | None
    published: datetime  # when it was first seen, unless `dated`
    dated: bool  # the publisher gave a believable date
    first_seen: datetime
    extent: Extent  # how much of its text is known
    minor: bool  # a live blog, video or podcast item
    sample: bool  # of the invented sample edition
    revision: int  # of the database, when the article last changed
    author: str | None = None
    feed_position: int | None = None  # the highest place that it has had in its feed, from 0
    opinion: bool = False
    notice: Literal["retracted", "corrected"] | None = None
    notice_at: datetime | None = None  # when newsnav learned of the notice
    # These two are from 0 to 1, and one half until the article is analysed.
    hard_news: float = 0.5  # how surely it reports an event, and is no comment, guide or feature
    newsworthiness: float = 0.5  # how surely its headline would lead a bulletin

    def __hash__(self) -> int:
        return self.id  # articles are keys all through a turn, and to hash every field is slow

    @property
    def title_key(self) -> int:
        return sentence_key(self.title)


@dataclass(frozen=True, slots=True)
class Story:
    """The articles on one event."""

    id: str
    articles: tuple[Article, ...]  # the article to lead with comes first

    @property
    def lead(self) -> Article:
        return self.articles[0]

    def led_by(self, article: Article) -> Story:
        return Story(self.id, (article, *(other for other in self.articles if other.id != article.id)))

    @property
    def outlets(self) -> list[str]:
        return list(dict.fromkeys(article.outlet for article in self.articles if article.outlet))

    @property
    def updated(self) -> datetime:
        return max(article.published for article in self.articles)

    @property
    def day(self) -> date:
        """The local day of its latest article."""
        return self.updated.astimezone().date()


@dataclass(frozen=True, slots=True, eq=False)
class Sentence:
    article: Article
    position: int  # in its article; 0 is the headline
    parsed: Parsed
    vector: Vectors  # (DIMENSIONS,)
    key: int  # the same for the same words, in whichever article


@lru_cache(4096)
def sentence_key(text: str) -> int:
    """A signed 64-bit hash that ignores case, spacing and punctuation. Listeners' memories store it."""
    letters = "".join(filter(str.isalnum, text.casefold()))
    return int.from_bytes(blake2b(letters.encode(), digest_size=8).digest(), signed=True)
