"""Which story this listener should hear next."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from newsnav.conversation.state import Scope
from newsnav.index.keywords import keywords
from newsnav.index.news import News
from newsnav.index.records import Article, Sentence, Story
from newsnav.modules.context import Context
from newsnav.newsroom import interests, subjects
from newsnav.selection.novelty import developments

CONSIDERED = 24  # of the most prominent unheard stories, for each headline
RECENT = 4  # stories that the next should differ from
SAME_OUTLET, SAME_CATEGORY, SAME_SUBJECT = 0.5, 0.35, 2.0
REPORTS_COMPARED = 6  # on each side, in looking for a development

Trait = tuple[str, str | None]


class Item(NamedTuple):
    story: Story
    update: tuple[Sentence, ...] = ()  # of a story that was told, what is new


def upcoming(context: Context, scope: Scope) -> Item | None:
    """The best story within `scope` that the listener has not heard, or that has moved on since they did."""
    subject = subjects.resolve(scope.subject, context.news) if scope.subject else None
    if subject is not None and not (subject.categories or subject.outlets):
        on_the_day = (story for story in subject.stories if scope.day in (None, story.day))
        return next((item for story in on_the_day if (item := news_in(context, story, scope))), None)
    if scope == Scope() and (followed := next(_followed(context), None)):
        return followed
    for day in context.news.days:
        if scope.day in (None, day) and (best := _best_of(context, day, scope, subject)):
            return best
    return None


def _followed(context: Context) -> Iterator[Item]:
    for mark in context.memory.preferences.followed:
        if (story := mark.story(context.news)) and (item := news_in(context, story, Scope())):
            yield item


def _best_of(context: Context, day: date, scope: Scope, section: subjects.Subject | None) -> Item | None:
    def items() -> Iterator[tuple[float, Item]]:
        for prominence, story in context.news.days[day]:
            if (within := section.narrow(story) if section else story) and (item := news_in(context, within, scope)):
                yield prominence, item

    state = context.state
    held = [*state.trail, state.article][-RECENT:]
    recent = [article for n in reversed(held) if n is not None and (article := context.news.articles.get(n))]

    staleness: dict[Trait, float] = defaultdict(float)  # of each trait, by how lately it was heard
    for age, article in enumerate(recent, 1):
        for trait, weight in _traits(article).items():
            staleness[trait] += weight / age

    def worth(candidate: tuple[float, Item]) -> float:
        prominence, (story, _) = candidate
        sameness = sum(staleness[trait] for trait in _traits(story.lead).keys() & staleness.keys())
        return prominence + interests.appeal(context.memory.preferences, story, _terms(story.lead.title)) - sameness

    best = max(islice(items(), CONSIDERED), key=worth, default=None)
    return best[1] if best else None


@lru_cache(1024)
def _traits(article: Article) -> dict[Trait, float]:
    """What another story may have in common with this one, and how much each of those counts."""
    words = [term for term in _terms(article.title) if len(term) > 3]
    subject: dict[Trait, float] = {("word", word): SAME_SUBJECT / len(words) for word in words}
    return subject | {("outlet", article.outlet): SAME_OUTLET, ("category", article.category): SAME_CATEGORY}


_terms = lru_cache(1024)(subjects.terms)


def news_in(context: Context, story: Story, scope: Scope) -> Item | None:
    """What there is to tell of a story. To ask for a muted subject by name is to lift that mute for now."""
    if scope.outlet:
        if (theirs := subjects.resolve(scope.outlet, context.news).narrow(story)) is None:
            return None
        story = theirs
    memory = context.memory
    told = memory.knows(story)
    if told and len(story.articles) == 1:
        return None
    asked = subjects.terms(scope.subject) if scope.subject else None
    muted = [name for name in memory.preferences.muted if subjects.terms(name) != asked]
    audible = subjects.unmuted(story, muted, context.news) if muted else story
    if audible is None:
        return None
    if not told:
        return None if audible.lead.title_key in memory.heard else Item(audible)
    last_heard = max(heard.at for heard in memory.on(story.articles))
    since = tuple(article for article in audible.articles if article.first_seen > last_heard)[:REPORTS_COMPARED]
    if not since:
        return None
    before = tuple(article for article in story.articles if article.first_seen <= last_heard)[:REPORTS_COMPARED]
    new = context.news.remember(("developments", since, before), lambda: _developments(context.news, since, before))
    update = tuple(sentence for sentence in new if sentence.key not in memory.heard)
    return Item(context.news.story_at(update[0].article.id) or audible, update) if update else None


def _developments(news: News, since: tuple[Article, ...], before: tuple[Article, ...]) -> list[Sentence]:
    older = [sentence for article in before for sentence in news.sentences(article)]
    arrived = [sentence for article in since for sentence in news.sentences(article)]
    return developments(arrived, [keywords(sentence) for sentence in older], older)
