"""The stories as a list to look through: by day, and within a day by prominence or in the running order."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from itertools import chain
from typing import Literal, NamedTuple

from newsnav.conversation.memory import Bookmark, Memory, Preferences
from newsnav.conversation.state import Scope
from newsnav.index.news import News
from newsnav.index.records import Story
from newsnav.newsroom import subjects
from newsnav.newsroom.listener_news import ListenerNews
from newsnav.newsroom.running_order import ranked, section_of

MAIN_STORIES = 5  # of a day, before its sections


@dataclass(frozen=True)
class Filter:
    words: str | None = None
    section: str | None = None
    day: date | None = None
    marked: Literal["saved", "followed"] | None = None


class Listed(NamedTuple):
    story: Story  # less the articles that the listener has muted
    day: date
    main: bool = False  # it is in the day's main news


def by_prominence(listener: ListenerNews, wanted: Filter) -> Iterator[Listed]:
    for day, stories in _days(listener, wanted):
        yield from (Listed(story, day) for story in stories)


def in_running_order(listener: ListenerNews, wanted: Filter) -> Iterator[Listed]:
    """Each day's main news and then its sections. A search or a section is too short to have main news."""
    # What was heard or skipped is left out of account, so that the list stays still while the listener listens.
    stated = listener.memory.preferences
    unheard = replace(listener, memory=Memory(Preferences(muted=stated.muted, tastes=stated.tastes)))
    for day, stories in _days(listener, wanted):
        rest = {story.id: story for story in stories}
        if wanted == Filter(day=wanted.day):
            for item in ranked(unheard, Scope(day=day), MAIN_STORIES):
                if item.story.id in rest and section_of(item.story, listener.news) != subjects.OPINION:
                    yield Listed(rest.pop(item.story.id), day, main=True)
        yield from (Listed(story, day) for story in _by_section(rest.values(), listener.news))


def sections_of(news: News) -> list[str]:
    def find() -> list[str]:
        return sorted({section for story in news.stories.values() if (section := section_of(story, news))})

    return news.remember("sections", find)


def marked_ids(marks: Sequence[Bookmark], news: News) -> set[str]:
    return {story.id for mark in marks if (story := mark.story(news))}


def _days(listener: ListenerNews, wanted: Filter) -> Iterator[tuple[date, Iterator[Story]]]:
    """A story that the listener has marked is listed among the marked ones even if it is muted."""
    news = listener.news
    found = _search(wanted.words, news) if wanted.words else None
    marked = marked_ids(getattr(listener.memory.preferences, wanted.marked), news) if wanted.marked else None

    def shown(story: Story) -> Story | None:
        if any(ids is not None and story.id not in ids for ids in (found, marked)):
            return None
        audible = listener.audible(story) or (story if marked else None)
        return audible if audible and wanted.section in (None, section_of(audible, news)) else None

    for day, page in news.days.items():
        if wanted.day in (None, day):
            yield day, filter(None, (shown(story) for _, story in page))


def _search(words: str, news: News) -> set[str]:
    """The stories that asking aloud would find, and those with every word in a headline, whole or in part."""
    subject, parts = subjects.resolve(words, news), words.casefold().split()
    return {story.id for story in subject.stories} | {
        article.story_id
        for article in news.articles.values()
        if subject.holds(article) or all(part in article.title.casefold() for part in parts)
    }


def _by_section(stories: Iterable[Story], news: News) -> Iterator[Story]:
    """Sections come in the order of their best stories. Then come stories without one, and then opinion."""
    sections: dict[str | None, list[Story]] = defaultdict(list)
    for story in stories:
        sections[section_of(story, news)].append(story)
    order = sorted(sections, key=lambda section: (section == subjects.OPINION, section is None))
    return chain.from_iterable(sections[section] for section in order)
