"""Which story a listener means by "the execution one"."""

from collections.abc import Iterable, Iterator
from heapq import nlargest
from itertools import islice
from operator import attrgetter

from newsnav.answering.names import respell
from newsnav.conversation.state import State
from newsnav.index.records import Story
from newsnav.index.threads import thread
from newsnav.newsroom import subjects
from newsnav.newsroom.listener_news import ListenerNews

HEARD_SENTENCES, HEARD_STORIES = 150, 40  # the latest, among which a story is looked for first
OPENING = 3  # sentences that say what an article is about, its headline included
ARTICLES = 4  # of a story
TOPICAL = 8  # the best stories on a subject


def stories_meant(name: str, state: State, listener: ListenerNews, *, but: Story | None = None) -> list[Story]:
    """One story, two that can't be told apart, or none. Those just heard come first, then today's, then all."""
    news = listener.news
    heard = _recently_heard(state, listener)
    for spelling in _spellings(name, listener):
        wanted, subject = subjects.terms(spelling), subjects.resolve(spelling, news)
        topical = subject.stories[:TOPICAL]
        newest = [story for story in topical if story.day == next(iter(news.days))]
        ranked = {story.id for story in topical}
        for stories in (
            (story for story in heard if wanted and _in_a_headline(wanted, story)),
            (story for story in heard if story.id in ranked or is_about(spelling, story, listener)),
            (story for story in heard if not subject.is_topic and subject.covers(story)),
            (story for story in newest if _in_a_headline(wanted, story)),
        ):
            found = list(islice((story for story in stories if but is None or story.id != but.id), 3))
            if found:
                return found if len(found) == 2 and not _one_thread(found, listener) else found[:1]
        if best := [story for story in topical if but is None or story.id != but.id][:1]:
            return best
    return []


def is_about(name: str, story: Story, listener: ListenerNews) -> bool:
    """A headline or the opening of its lead has every word of the name."""
    wanted = subjects.terms(name)
    opening = " ".join(sentence.parsed.spoken for sentence in listener.news.sentences(story.lead)[:OPENING])
    return bool(wanted) and (_in_a_headline(wanted, story) or wanted <= subjects.terms(opening))


def _in_a_headline(wanted: frozenset[str], story: Story) -> bool:
    return any(wanted <= subjects.terms(article.title) for article in story.articles[:ARTICLES])


def _one_thread(stories: list[Story], listener: ListenerNews) -> bool:
    return any(other.id == stories[1].id for other in thread(stories[0], listener.news))


def _spellings(name: str, listener: ListenerNews) -> Iterator[str]:
    yield name
    if respelt := respell(name, None, listener.news):
        yield respelt


def _recently_heard(state: State, listener: ListenerNews) -> list[Story]:
    """The latest first: in this session, and then in any other session or episode."""
    latest = nlargest(HEARD_SENTENCES, listener.memory.heard.values(), key=attrgetter("at"))
    articles: Iterable[int | None] = [state.article, *reversed(state.trail), *(heard.article_id for heard in latest)]
    stories: dict[str, Story] = {}
    for story in filter(None, map(listener.news.story_at, dict.fromkeys(articles))):
        stories.setdefault(story.id, story)
    return list(stories.values())[:HEARD_STORIES]
