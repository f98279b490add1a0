"""Which story a listener means by "the execution one"."""

from collections.abc import Iterable, Iterator
from heapq import nlargest
from itertools import islice
from operator import attrgetter

from newsnav.answering.names import respell
from newsnav.conversation.state import State
from newsnav.index.names import mentions
from newsnav.index.news import News
from newsnav.index.records import Article, Story
from newsnav.index.threads import thread
from newsnav.newsroom import subjects
from newsnav.newsroom.listener_news import ListenerNews

HEARD_SENTENCES, HEARD_STORIES = 400, 80  # the latest, among which a story is looked for first; an episode has 45
OPENING = 3  # sentences that say what an article is about, its headline included
ARTICLES = 4  # of a story
TOPICAL = 8  # the best stories on a subject
PART_OF_A_NAME = 0.5  # the share of a description's words that a story must have, when none has them all


def stories_meant(name: str, state: State, listener: ListenerNews, *, but: Story | None = None) -> list[Story]:
    """One story, two that can't be told apart, or none. Those just heard come first, then today's, then all."""
    news = listener.news

    def others(stories: Iterable[Story]) -> list[Story]:
        return list(islice((story for story in stories if but is None or story.id != but.id), 3))

    heard = recently_heard(state, listener)
    for spelling in _spellings(name, news):
        subject = subjects.resolve(spelling, news)
        topical = subject.stories[:TOPICAL]
        if found := others(story for story in heard if in_a_headline(spelling, story, news)):
            return _one_or_two(found, news)
        if found := others(story for story in heard if is_about(spelling, story, listener) or subject.covers(story)):
            ranks = {story.id: rank for rank, story in enumerate(subject.stories)}
            return [min(found, key=lambda story: ranks.get(story.id, len(ranks)))]
        newest = (story for story in topical if story.day == next(iter(news.days)))
        if found := others(story for story in newest if in_a_headline(spelling, story, news)):
            return _one_or_two(found, news)
        if found := others(topical):
            return found[:1]
    return others(_partly_named(name, heard, news))[:1]


def in_a_headline(name: str, story: Story, news: News) -> bool:
    """One of its headlines has every word of the name, or another form of it."""
    wanted, titles = subjects.terms(name), [article.title for article in story.articles[:ARTICLES]]
    return bool(wanted) and any(wanted <= subjects.terms(title) or mentions(title, name, news) for title in titles)


def is_about(name: str, story: Story, listener: ListenerNews) -> bool:
    """A headline or the opening of its lead has the name."""
    wanted = subjects.terms(name)
    return in_a_headline(name, story, listener.news) or (bool(wanted) and wanted <= _opening(story, listener.news))


def _opening(story: Story, news: News) -> frozenset[str]:
    sentences = (sentence.parsed for sentence in news.sentences(story.lead) if not sentence.parsed.boilerplate)
    return subjects.terms(" ".join(sentence.spoken for sentence in islice(sentences, OPENING)))


def _partly_named(name: str, heard: list[Story], news: News) -> list[Story]:
    """For a loose description such as "the State Department guy", the stories that have most of its words."""
    wanted = subjects.terms(name)

    def share(story: Story) -> float:
        titles = subjects.terms(" ".join(article.title for article in story.articles[:ARTICLES]))
        return len(wanted & (titles | _opening(story, news))) / (len(wanted) or 1)

    return sorted((story for story in heard if share(story) >= PART_OF_A_NAME), key=share, reverse=True)


def _one_or_two(found: list[Story], news: News) -> list[Story]:
    """Two stories are worth asking about unless they are of one thread. Of more than two, the first is meant."""
    apart = len(found) == 2 and all(other.id != found[1].id for other in thread(found[0], news))
    return found if apart else found[:1]


def _spellings(name: str, news: News) -> Iterator[str]:
    yield name
    if respelt := respell(name, None, news):
        yield respelt


def last_quoted(story: Story, state: State, listener: ListenerNews) -> Article | None:
    """The article that was quoted last, if it belongs to this story."""
    last = listener.news.articles.get(state.recent[-1].article) if state.recent else None
    return last if last and last.story_id == story.id else None


def recently_heard(state: State, listener: ListenerNews) -> list[Story]:
    """The latest first: in this session, and then in any other session or episode."""
    latest = nlargest(HEARD_SENTENCES, listener.memory.heard.values(), key=attrgetter("at"))
    articles = [state.article, *reversed(state.trail), *(heard.article_id for heard in latest)]
    stories: dict[str, Story] = {}
    for story in filter(None, map(listener.news.story_at, dict.fromkeys(articles))):
        stories.setdefault(story.id, story)
    return list(stories.values())[:HEARD_STORIES]
