"""What a mute hides."""

from collections.abc import Iterable
from itertools import chain, islice

from newsnav.index.news import News
from newsnav.index.records import Story
from newsnav.newsroom.subjects import resolve, terms

COUNTED = 300  # the most prominent recent stories, among which a mute's effect is counted


def unmuted(story: Story, muted: Iterable[str], news: News) -> Story | None:
    """The story without the articles of muted outlets. None if those are all, or if its subject is muted."""
    articles = story.articles
    for name in muted:
        subject = resolve(name, news)
        if subject.outlets or subject.opinion:
            articles = tuple(article for article in articles if not subject.holds(article))
        elif subject.covers(story):
            return None
    return Story(story.id, articles) if articles else None


def hidden_by(name: str, news: News) -> list[Story]:
    """The recent stories that this mute hides, the most prominent first."""
    recent = islice(chain.from_iterable(news.days.values()), COUNTED)
    return [story for _, story in recent if unmuted(story, [name], news) is None]


def same_subject(one: str, other: str) -> bool:
    """ "Sport" is "the sports"."""
    return terms(one) == terms(other) if terms(one) else one.casefold() == other.casefold()


def without(names: Iterable[str], name: str) -> tuple[str, ...]:
    return tuple(other for other in names if not same_subject(other, name))
