"""Which stories this listener should hear, and in what order."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import date, timedelta
from functools import lru_cache
from heapq import merge
from itertools import chain, islice, starmap
from typing import NamedTuple

from newsnav.conversation.state import Scope, Slot
from newsnav.english.reporting import PREVIEW
from newsnav.index.front_page import PER_HOUR_OF_AGE, Kind, is_reported, kind_of
from newsnav.index.news import News, remembered
from newsnav.index.records import Article, Sentence, Story
from newsnav.index.threads import linked_articles, thread
from newsnav.newsroom import interests, subjects
from newsnav.newsroom.attribution import day_of, day_told
from newsnav.newsroom.excerpts import SURE, opening
from newsnav.newsroom.listener_news import ListenerNews
from newsnav.newsroom.staleness import overtaken
from newsnav.newsroom.substance import best_lead, has_fit_headline
from newsnav.newsroom.updates import update

CONSIDERED = 24  # of the most prominent unheard stories, beyond those that are wanted
RECENT = 4  # stories that the next should differ from
SAME_OUTLET, SAME_CATEGORY, SAME_SUBJECT = 0.3, 0.35, 2.0
LEARNED_INTEREST, STATED_TASTE = 1.8, 4.0  # in the units of prominence
OVERNIGHT = timedelta(hours=24)  # before the newest article: stories of the day before compete with the newest day's
PROGRAMME_DAYS = 3  # the newest, from which a programme is filled
FADING, PER_DAY = (
    0.45,
    0.2,
)  # for each day of age, the share of its prominence that a story keeps, and what it then loses
IN_A_SECTION = 2  # stories, for each dozen in the programme
SURE_OF_A_PLACE = 0.8  # this share of a programme is the best stories, however many of them share a section
SEQUEL = 0.58  # the likeness from which a later story of a thread takes the place of an earlier one
NO_OPENING, UNFIT_HEADLINE, PER_DAY_LATE = 1.5, 1.0, 0.8  # in the units of prominence
THE_TOP = 3  # stories
MOST_FOLLOWED = 3  # stories that come before the main news

Trait = tuple[str, str | None]


class Item(NamedTuple):
    """A story that there is something to tell of."""

    story: Story
    update: tuple[Sentence, ...] = ()  # of a story that was told, what is new
    slot: Slot | None = None
    again: bool = False  # it was asked for, so it is told from the start whatever the listener has heard


Candidate = tuple[float, Item]  # with its prominence


def news_in(story: Story, listener: ListenerNews, scope: Scope) -> Item | None:
    """What there is to tell of a story. To ask for a muted subject by name lifts that mute for now."""
    memory = listener.memory
    told = listener.knows(story)
    if told and len(story.articles) == 1:
        return None
    audible = listener.audible(story, (scope.subject, scope.outlet))
    if audible and scope.outlet:
        outlets = subjects.outlets_called(scope.outlet, listener.news)
        audible = subjects.Subject(scope.outlet, listener.news, outlets).narrow(audible)
    if audible is None:
        return None
    if not told:
        return None if any(article.title_key in memory.heard for article in audible.articles) else Item(audible)
    new = tuple(update(audible, listener.news, memory))
    return Item(audible.led_by(new[0].article), new) if new else None


def with_best_lead(story: Story, listener: ListenerNews) -> Story:
    return story.led_by(best_lead(story, listener.news)) if len(story.articles) > 1 else story


def upcoming(listener: ListenerNews, scope: Scope, recent: Sequence[int | None] = ()) -> Item | None:
    """The best story within `scope` that the listener has not heard, or that has moved on since they did."""
    subject = subjects.resolve(scope.subject, listener.news) if scope.subject else None
    if subject is not None and subject.is_topic:
        on_the_day = (story for story in subject.best_stories if scope.day in (None, story.day))
        best = next((item for story in on_the_day if (item := news_in(story, listener, scope))), None)
        return best if best is None or best.update else Item(subject.on_topic(best.story))
    heard = [article for n in recent[-RECENT:] if n is not None and (article := listener.news.articles.get(n))]
    return next(iter(ranked(listener, scope, 1, after=heard)), None)


def ranked(
    listener: ListenerNews, scope: Scope, count: int, *, after: Sequence[Article] = (), days: int | None = None
) -> list[Item]:
    """The best `count` stories of a section or of all the news, each unlike those before it."""
    chosen: list[Item] = []
    checks = CONSIDERED + 2 * count  # each searches the index, so past this many a story is taken as it stands
    for page in _pages(listener.news, scope, days):
        preferences = listener.memory.preferences
        worths = {
            item: prominence
            + LEARNED_INTEREST * interests.learned(preferences, item.story)
            + STATED_TASTE * interests.stated(preferences, item.story, listener.news)
            for prominence, item in page.candidates(listener, scope, CONSIDERED + count)
        }
        unread = set(worths)  # reading a story's sentences is slow, so that waits until it is about to be chosen
        while worths and len(chosen) < count:
            sameness = _sameness([*after, *(item.story.lead for item in chosen)])
            best, _ = max(worths.items(), key=lambda pair: pair[1] - _likeness(pair[0].story.lead, sameness))
            if best in unread and not best.update and (handicap := _handicap(best.story, listener.news)):
                unread.remove(best)
                worths[best] -= handicap
                continue
            del worths[best]
            checks -= 1
            current = _current(best, listener, scope) if checks >= 0 else best
            if checks >= 0 and current and count == 1 and is_told_elsewhere(current, listener):  # not for a whole plan
                continue
            if current and all(current.story.id != item.story.id for item in chosen):
                chosen.append(current)
        if len(chosen) == count:
            break
    return chosen


@remembered
def _handicap(story: Story, news: News) -> float:
    """What its text shows and its headline does not: that it is about something else or something old."""
    lead = best_lead(story, news) if len(story.articles) > 1 else story.lead
    if lead.extent != "full":
        return 0.0
    if not (told := opening(lead, news, SURE)):
        return NO_OPENING
    is_old = next(iter(news.days)) - day_told(told) > timedelta(days=1)
    late = PER_DAY_LATE * (story.day - day_told(told)).days * is_old
    return late + UNFIT_HEADLINE * (not has_fit_headline(lead, news))


def _current(item: Item, listener: ListenerNews, scope: Scope) -> Item | None:
    """The item, unless a later story carries it on, or overtakes its figure or preview. Then that story, if unheard."""
    news, lead = listener.news, item.story.lead
    if not item.update and scope.day is None and (sequel := _sequel(item.story, news)):
        return news_in(sequel, listener, scope)
    if item.update or not (any(map(str.isdigit, lead.title)) or PREVIEW.search(lead.title)):
        return item
    lead = with_best_lead(item.story, listener).lead
    for later in reversed(thread(item.story, news)):
        if later.id != item.story.id and overtaken(listener.headline(lead), later, news):
            return news_in(later, listener, scope)
    return item


def is_told_elsewhere(item: Item, listener: ListenerNews) -> bool:
    """The listener knows its event from another story, which is as recent and was not grouped with it."""
    if item.update or not listener.memory.by_article:
        return False
    news, linked = listener.news, linked_articles(item.story, listener.news)
    alike = (news.articles[n] for n in linked if linked[n] >= SEQUEL and n in listener.memory.by_article)
    return any(day_of(each) >= item.story.day and listener.knows(news.story_of(each)) for each in alike)


@remembered
def _sequel(story: Story, news: News) -> Story | None:
    """The report of a later day that is most like it, if that is so like it as to leave it stale."""
    if story.day == next(iter(news.days)):
        return None
    linked = linked_articles(story, news)
    close = (news.story_of(news.articles[n]) for n in sorted(linked, key=lambda n: -linked[n]) if linked[n] >= SEQUEL)
    return next((other for other in close if _reported_on(other) > story.day and is_reported(other)), None)


def _reported_on(story: Story) -> date:
    return max((day_of(article) for article in story.articles if not article.opinion), default=date.min)


def _pages(news: News, scope: Scope, days: int | None) -> Iterator[_Page]:
    """The reports of the last few days; then their features; then their comment; then the days before."""
    pages = islice(_by_day(news, scope), days)
    while some := list(islice(pages, PROGRAMME_DAYS)):
        yield from (_Page(some, kind) for kind in Kind)


def _by_day(news: News, scope: Scope) -> Iterator[Sequence[tuple[float, Story]]]:
    """The newest day first. The evening before counts with it, since an early listener's day has barely begun."""
    pages = [page for day, page in news.days.items() if scope.day in (None, day)]
    if len(pages) > 1:
        newest = max(story.updated for _, story in pages[0])
        gap = PER_HOUR_OF_AGE * (newest - max(story.updated for _, story in pages[1])).total_seconds() / 3600
        overnight = [(worth - gap, story) for worth, story in pages[1] if newest - story.updated < OVERNIGHT]
        yield sorted([*pages[0], *overnight], key=lambda pair: -pair[0])
        yield [pair for pair in pages[1] if newest - pair.story.updated >= OVERNIGHT]
        pages = pages[2:]
    yield from pages


class _Page(NamedTuple):
    """The stories of one kind from a few days, the newest first."""

    days: Sequence[Sequence[tuple[float, Story]]]
    kind: Kind

    def stories(self) -> Iterator[tuple[float, Story]]:
        """The most prominent first. Yesterday's main news comes after today's, but before today's trifles."""

        def faded(age: int, day: Sequence[tuple[float, Story]]) -> Iterator[tuple[float, Story]]:
            return ((min(worth, FADING**age * worth) - PER_DAY * age, story) for worth, story in day)

        return merge(*starmap(faded, enumerate(self.days)), key=lambda pair: -pair[0])

    def candidates(self, listener: ListenerNews, scope: Scope, most: int) -> Iterable[Candidate]:
        """The most prominent that there is something to tell of, and those that the listener asked to hear more of."""
        news, preferences = listener.news, listener.memory.preferences
        section = subjects.resolve(scope.subject, news) if scope.subject else None

        def told(page: Iterable[tuple[float, Story]]) -> Iterator[Candidate]:
            for prominence, story in page:
                item = news_in(story, listener, scope) if section is None or section.covers(story) else None
                within = section.narrow(item.story) if item and section is not None else item and item.story
                if item and within:
                    yield prominence, item if item.update else Item(within)

        own = (pair for pair in self.stories() if kind_of(pair[1]) == self.kind)
        wanted = self.days[0] if self.kind == Kind.REPORT and max(preferences.tastes.values(), default=0) > 0 else ()
        liked = (pair for pair in wanted if interests.stated(preferences, pair[1], news) > 0)
        return chain(islice(told(own), most), islice(told(liked), RECENT))


def _sameness(before: Sequence[Article]) -> dict[Trait, float]:
    """What each trait costs the next story, by how lately it was heard."""
    costs: dict[Trait, float] = defaultdict(float)
    for age, article in enumerate(reversed(before[-2 * RECENT :]), 1):
        for trait, weight in _traits(article).items():
            costs[trait] += weight / (age**0.5 if trait[0] == "word" else age)
    return costs


def _likeness(article: Article, sameness: dict[Trait, float]) -> float:
    return sum(sameness[trait] for trait in _traits(article).keys() & sameness.keys())


@lru_cache(1024)
def _traits(article: Article) -> dict[Trait, float]:
    """What another story may have in common with this one, and how much each of those counts."""
    words = [term for term in subjects.terms(article.title) if len(term) > 3]
    subject: dict[Trait, float] = {("word", word): SAME_SUBJECT / len(words) for word in words}
    return subject | {("outlet", article.outlet): SAME_OUTLET, ("category", article.category): SAME_CATEGORY}


def has_heard_the_top(listener: ListenerNews) -> bool:
    """They know most of the newest day's main stories, so whatever comes next is no top story."""
    page = next(iter(listener.news.days.values()), [])[:THE_TOP]
    return sum(listener.knows(story) for _, story in page) > len(page) / 2


def followed(listener: ListenerNews) -> Iterator[Item]:
    """What is new in the stories that the listener follows, and in later stories of their threads."""
    for mark in listener.memory.preferences.followed:
        if story := mark.story(listener.news):
            later = [other for other in thread(story, listener.news) if other.updated > story.updated]
            items = (news_in(each, listener, Scope()) for each in [story, *reversed(later)])
            yield from islice((item for item in items if item and not _is_opinion(item.story)), 1)


def plan(listener: ListenerNews, count: int) -> tuple[Slot, ...]:
    """A programme of `count` stories: followed ones, the main news, and then each section."""
    first = {item.story.id: item for item in islice(followed(listener), MOST_FOLLOWED)}
    best = [item for item in ranked(listener, Scope(), 2 * count, days=PROGRAMME_DAYS) if item.story.id not in first]
    best = [item for item in best if is_reported(item.story)] or best
    count -= len(first)
    main = [item for item in best if not _is_opinion(item.story)][: -(-count // 2)]
    sections: dict[str, list[Item]] = defaultdict(list)
    for item in (item for item in best if item not in main):
        section = section_of(item.story, listener.news)
        room = 1 if section == subjects.OPINION else max(IN_A_SECTION, IN_A_SECTION * count // 12)
        if len(main) + sum(map(len, sections.values())) >= count:
            break
        if section is None:
            main.append(item)
        elif len(sections[section]) < room or best.index(item) < SURE_OF_A_PLACE * count:
            sections[section].append(item)
    order = sorted(sections, key=subjects.place_in_programme)
    return (
        *(Slot(item.story.lead.id, followed=True) for item in first.values()),
        *(Slot(item.story.lead.id) for item in main),
        *(Slot(item.story.lead.id, section) for section in order for item in sections[section]),
    )


def section_of(story: Story, news: News) -> str | None:
    """The section that a story is announced under, if any."""
    if _is_opinion(story):
        return subjects.OPINION
    sections = (subjects.section_of(article.category) for article in story.articles if not article.opinion)
    return next((section for section in sections if section in subjects.announced(news)), None)


def _is_opinion(story: Story) -> bool:
    return all(article.opinion for article in story.articles)
