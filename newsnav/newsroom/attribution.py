"""Sentences with the words that say whose they are."""

from collections.abc import Sequence
from datetime import date, timedelta

from newsnav.conversation.segments import BREAK, Part
from newsnav.english.events import day_named
from newsnav.english.outlets import newsroom_of
from newsnav.english.phrases import credits
from newsnav.index.records import Article, Sentence

REPORTED_WITHIN = timedelta(days=2)


def day_of(article: Article) -> date:
    return article.published.astimezone().date()


def day_told(told: Sequence[Sentence]) -> date:
    """The day of the event: the one that its first sentence names, if that is just before its article's."""
    published = day_of(told[0].article)
    named = day_named(told[0].parsed.spoken, published)
    return named if named and published - named <= REPORTED_WITHIN else published


def day_unless(article: Article, understood: date) -> date | None:
    return None if day_of(article) == understood else day_of(article)


def credit(article: Article, day: date | None, today: date) -> str:
    """An opinion piece is always introduced as one."""
    if article.opinion:
        return credits.opinion(article.author, article.outlet, day, today)
    return credits.source(article.outlet, day, today)


def attributed(told: Sequence[Sentence], before: Article | None, today: date) -> list[Part]:
    """The sentences, with a credit wherever the telling passes to another outlet or to an earlier day."""
    parts: list[Part] = []
    for sentence in told:
        article = sentence.article
        if before is None or article.id != before.id:
            is_older = day_of(article) < (day_of(before) if before else today)
            if is_older or article.opinion or _newsroom(article) != (before and _newsroom(before)):
                parts.append(credit(article, day_of(article) if is_older else None, today))
        parts.append(sentence)
        before = article
    return parts


def _newsroom(article: Article) -> str | None:
    return article.outlet and newsroom_of(article.outlet)


def timeline(steps: Sequence[Sequence[Sentence]], today: date, *, ends_on_latest: bool) -> list[Part]:
    """Each step with its day and its outlet."""
    parts: list[Part] = []
    for count, told in enumerate(steps):
        article = told[0].article
        day = day_told(told)
        same_day = count > 0 and day_told(steps[count - 1]) == day
        latest = ends_on_latest and 0 < count == len(steps) - 1
        opening = credits.dated(article.outlet, day, today, same_day=same_day, latest=latest)
        opening = credit(article, day_of(article), today) if article.opinion else opening
        parts += [*[BREAK] * bool(parts), opening, *attributed(told, article, today)]
    return parts
