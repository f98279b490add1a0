"""How prominent each story of a day is, whoever is listening."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import date, timedelta
from enum import IntEnum
from functools import cached_property, lru_cache
from math import log
from statistics import fmean
from typing import Any, NamedTuple

from newsnav.english.outlets import newsroom_of
from newsnav.english.sections import LIGHT
from newsnav.index.records import Article, Story
from newsnav.language.lexicon import stems

# What a story gains each time its newsrooms double: any story, and on top of that one that would lead a bulletin.
PER_DOUBLING, PER_DOUBLING_OF_MAJOR_NEWS = 1.2, 0.9
CURRENT = timedelta(hours=48)  # before a story's latest article; older articles no longer count towards it
TOP_OF_FEED = 0.5  # for an item that has led its feed, and less for each place further down
PER_HOUR_OF_AGE = 0.02
THIN = {"full": 0.0, "summary": 0.15, "headline": 0.5}
MINOR, OPINION = 1.0, 1.5
LIGHT_SECTION = 0.6  # the share of its news value that a story of sport or entertainment keeps
HARD_NEWS, MAJOR_NEWS = 1.0, 3.0  # for a sure report of an event, and if its headline would also lead a bulletin
DOUBTFUL = 0.45  # the `hard_news` below which an article is likelier to be comment, a guide or a feature
CROWDING = 0.3  # times the log of a story's rank within its outlet, and half as much within its category
_LIGHT = frozenset(stems(LIGHT))


class Kind(IntEnum):
    """What a story is to a bulletin, the best first."""

    REPORT = 0
    FEATURE = 1  # a guide, a promotion or comment that is not marked as such
    OPINION = 2


class Ranked(NamedTuple):
    prominence: float
    story: Story


class FrontPage(Sequence[Ranked]):
    """A day's stories, the most prominent first. They are ranked when first read, and most days never are."""

    def __init__(self, stories: list[Story]) -> None:
        self._stories = stories

    def __len__(self) -> int:
        return len(self._stories)

    def __getitem__(self, place: Any) -> Any:
        return self._ranked[place]

    def __iter__(self) -> Iterator[Ranked]:
        return iter(self._ranked)

    @cached_property
    def _ranked(self) -> list[Ranked]:
        return _front_page(self._stories)


def front_pages(stories: Iterable[Story]) -> dict[date, Sequence[Ranked]]:
    days = defaultdict(list)
    for story in stories:
        days[story.day].append(story)
    return {day: FrontPage(days[day]) for day in sorted(days, reverse=True)}


def _front_page(stories: list[Story]) -> list[Ranked]:
    latest = max(story.updated for story in stories)

    def merit(story: Story) -> float:
        """A new column does not make its story new."""
        reported = max((each.published for each in story.articles if not each.opinion), default=story.updated)
        return _importance(story) - PER_HOUR_OF_AGE * (latest - reported).total_seconds() / 3600

    outlets: Counter[str | None] = Counter()
    categories: Counter[str | None] = Counter()
    page = []
    for score, story in sorted(((merit(story), story) for story in stories), key=lambda s: (-s[0], s[1].lead.id)):
        outlets[story.lead.outlet] += 1
        categories[story.lead.category] += 1
        crowding = log(outlets[story.lead.outlet]) + log(categories[story.lead.category]) / 2
        page.append(Ranked(score - CROWDING * crowding, story))
    return sorted(page, key=lambda ranked: -ranked.prominence)


def _importance(story: Story) -> float:
    """Opinion pieces do not count towards it."""
    since = story.updated - CURRENT
    reports = [article for article in story.articles if not article.opinion and article.published >= since]
    lead = reports[0] if reports else story.lead
    weakness = THIN[lead.extent] + MINOR * lead.minor
    if not reports:
        return -OPINION - weakness
    newsrooms = {_newsroom(article.outlet) if article.outlet else article.id for article in reports}
    places = [article.feed_position for article in reports if article.feed_position is not None]
    placing = TOP_OF_FEED / (1 + min(places) / 3) if places else 0
    value = max(map(news_value, reports)) * (LIGHT_SECTION if _is_light(lead.category) else 1)
    per_doubling = PER_DOUBLING + PER_DOUBLING_OF_MAJOR_NEWS * fmean(each.newsworthiness for each in reports)
    return per_doubling * log(len(newsrooms), 2) + placing + value - weakness


def news_value(article: Article) -> float:
    """What its own words add to its story's prominence."""
    return article.hard_news * (HARD_NEWS + MAJOR_NEWS * article.newsworthiness)


def is_reported(story: Story) -> bool:
    """Some article of it reports an event."""
    return any(article.hard_news >= DOUBTFUL and not article.opinion for article in story.articles)


def kind_of(story: Story) -> Kind:
    if is_reported(story):
        return Kind.REPORT
    return Kind.OPINION if all(article.opinion for article in story.articles) else Kind.FEATURE


_newsroom = lru_cache(4096)(newsroom_of)


@lru_cache(1024)
def _is_light(category: str | None) -> bool:
    return not _LIGHT.isdisjoint(stems(category or ""))
