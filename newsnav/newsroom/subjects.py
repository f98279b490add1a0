"""What a listener means by "sport", "the BBC" or "Ukraine", to ask for it or to leave it out."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property, lru_cache

from newsnav.answering.broad_topics import field_called, in_field
from newsnav.answering.topics import SQUARELY, articles_about, stories_about, worths
from newsnav.english import sections
from newsnav.english.outlets import is_called
from newsnav.index.names import mentions
from newsnav.index.news import News
from newsnav.index.records import Article, Story
from newsnav.language.lexicon import stems

STORIES_ON_A_TOPIC = 60
AS_GOOD = 0.08  # a difference in worth that leaves the choice between two articles of a story to their other merits
SURELY = 0.7  # the fit with a field that puts an article without a category in that section
WHOLE_FEED = 0.3  # of an outlet's articles, since it may have several feeds
_PADDING = frozenset(stems(sections.PADDING))
_SECTIONS = {names.split()[0]: frozenset(stems(names)) for names in sections.SECTIONS}
_OPINION, _GENERAL = frozenset(stems(sections.OPINION)), frozenset(stems(sections.GENERAL))
OPINION = sections.OPINION.split()[0]


@dataclass(frozen=True, eq=False)
class Subject:
    """Some outlets, a section, opinion pieces, or else a topic."""

    name: str
    news: News
    outlets: frozenset[str] = frozenset()
    categories: frozenset[str] = frozenset()
    opinion: bool = False

    @property
    def is_topic(self) -> bool:
        return not (self.outlets or self.categories or self.opinion)

    @property
    def stories(self) -> list[Story]:
        """On a topic, the best first."""
        return list(self._by_id.values())

    @property
    def best_articles(self) -> dict[Article, float]:
        """Those that are squarely on a topic, each with its worth, the best first."""

        def find() -> dict[Article, float]:
            matches, found = articles_about(self.name, self.news), worths(self.name, self.news)
            return {article: worth for article, worth in found.items() if matches[article].fit >= SQUARELY}

        return self.news.remember(("best articles", self.name), find) if self.is_topic and terms(self.name) else {}

    @property
    def best_stories(self) -> list[Story]:
        """Those that are squarely on a topic, the best first."""
        return [self.news.stories[each] for each in dict.fromkeys(article.story_id for article in self.best_articles)]

    def on_topic(self, story: Story) -> Story:
        """The story with only its best articles on the topic, so that its headline shows what was asked for."""
        worths = {each: self.best_articles[each] for each in story.articles if each in self.best_articles}
        best = tuple(each for each in worths if worths[each] >= max(worths.values()) - AS_GOOD)
        return Story(story.id, best or story.articles)

    def __bool__(self) -> bool:
        return not self.is_topic or bool(self._by_id)

    def holds(self, article: Article) -> bool:
        """Whether the article is of these outlets, this section or this kind."""
        if article.outlet in self.outlets or article.category in self.categories or (self.opinion and article.opinion):
            return True
        return bool(self.categories) and section_of(article.category) is None and article.id in self._unfiled

    @cached_property
    def _unfiled(self) -> set[int]:
        """The articles that belong in this section by their meaning, for feeds that file nothing."""
        field = field_called(self.name)
        return {n for n, fit in in_field(field, self.news).items() if fit >= SURELY} if field else set()

    def covers(self, story: Story) -> bool:
        if not self.is_topic:
            return any(map(self.holds, story.articles))
        return story.id in self._by_id or any(mentions(each.title, self.name, self.news) for each in story.articles)

    def narrow(self, story: Story) -> Story | None:
        """The story with only the articles that this subject holds."""
        articles = tuple(filter(self.holds, story.articles))
        return Story(story.id, articles) if articles else None

    @property
    def _by_id(self) -> dict[str, Story]:
        def search() -> dict[str, Story]:
            return {story.id: story for story in stories_about(self.name, self.news, STORIES_ON_A_TOPIC)}

        return self.news.remember(("topic", self.name), search) if self.is_topic and terms(self.name) else {}


def resolve(name: str, news: News) -> Subject:
    if terms(name) and terms(name) <= _OPINION:
        return Subject(name, news, opinion=True)
    if categories := _categories_called(name, news):
        return Subject(name, news, categories=categories)
    return Subject(name, news, outlets=outlets_called(name, news))


def _categories_called(name: str, news: News) -> frozenset[str]:
    section = section_of(name)
    alike = (category for category in news.categories if section and section_of(category) == section)
    return news.remember(("categories", name), lambda: frozenset(alike))


def outlets_called(name: str, news: News) -> frozenset[str]:
    return news.remember(("outlets", name), lambda: frozenset(each for each in news.outlets if is_called(each, name)))


@lru_cache(1024)
def section_of(category: str | None) -> str | None:
    """The name under which a category is announced. None for one that says nothing, such as "Top stories"."""
    words = terms(category or "")
    if words <= _GENERAL:
        return None
    known = next((name for name, names in _SECTIONS.items() if words <= names), None)
    return known or " ".join(word for word in (category or "").casefold().split() if terms(word))


def announced(news: News) -> frozenset[str]:
    """The usual sections, and those that a whole feed is filed under. Other categories are a publisher's own tags."""

    def find() -> frozenset[str]:
        pairs = Counter((article.outlet, article.category) for article in news.articles.values())
        outlets = Counter(article.outlet for article in news.articles.values())
        whole = (category for (outlet, category), count in pairs.items() if count >= WHOLE_FEED * outlets[outlet])
        return frozenset(filter(None, [*_SECTIONS, *map(section_of, whole)]))

    return news.remember("sections", find)


def place_in_programme(section: str) -> int:
    """The usual sections come in their usual order, then any others, and opinion last."""
    return list(_SECTIONS).index(section) if section in _SECTIONS else len(_SECTIONS) + (section == OPINION)


@lru_cache(4096)
def terms(name: str) -> frozenset[str]:
    return frozenset(stems(name)) - _PADDING
