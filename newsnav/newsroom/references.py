"""Which story a listener means by "the execution one"."""

from collections.abc import Iterable, Iterator
from heapq import nlargest
from itertools import chain, islice
from operator import attrgetter

from newsnav.answering import descriptions
from newsnav.answering.broad_topics import is_broad
from newsnav.answering.names import respell
from newsnav.answering.topics import is_a_name
from newsnav.conversation.state import State
from newsnav.english.places import country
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
JUST_HEARD = 6  # stories
LEAST_IF_HEARD, FOR_BEING_HEARD = -1.0, 8.0  # the score with a description that they need, and what they gain
PART_OF_A_NAME = 0.5  # the share of a description's words that a story must have, when none has them all


def stories_meant(name: str, state: State, listener: ListenerNews, *, but: Story | None = None) -> list[Story]:
    """One story, two that can't be told apart, or none. Those just heard come first, then today's, then all."""
    news = listener.news

    def others(stories: Iterable[Story]) -> list[Story]:
        return list(islice((story for story in stories if but is None or story.id != but.id), 3))

    heard = recently_heard(state, listener)
    for spelling in _spellings(name, news):
        subject = subjects.resolve(spelling, news)
        topical = subject.best_stories[:TOPICAL]
        ranks = {story.id: rank for rank, story in enumerate(topical)}
        if found := others(story for story in heard if in_a_headline(spelling, story, news)):
            return _one_or_two(found, news)
        about = (story for story in heard if story.id in ranks or is_about(spelling, story, listener))
        if found := others(about if subject.is_topic else filter(subject.covers, heard)):
            return [min(found, key=lambda story: ranks.get(story.id, len(ranks)))]
        if found := others(_best_described(spelling, heard[:JUST_HEARD], topical, news)):
            return found[:1]
        newest = (story for story in topical if story.day == next(iter(news.days)))
        if found := others(story for story in newest if in_a_headline(spelling, story, news)):
            return _one_or_two(found, news)
        if found := others(topical):
            return found[:1]
    touching = filter(subjects.resolve(name, news).covers, heard)
    return others(chain(touching, _partly_named(name, heard, news)))[:1]


def _best_described(name: str, heard: list[Story], best: list[Story], news: News) -> list[Story]:
    """Those just heard that fit a description in other words, nearly as well as the best story in all the news."""
    if not heard or is_a_name(name, news):
        return []
    scores = descriptions.scores(name, (story.lead for story in (*heard, *best[:1])), news)
    least = max(LEAST_IF_HEARD, max(scores.values(), default=0) - FOR_BEING_HEARD)
    fitting = [story for story in heard if scores.get(story.lead, descriptions.LEAST) >= least]
    return sorted(fitting, key=lambda story: -scores[story.lead])


def changes_the_subject(name: str, story: Story | None, listener: ListenerNews) -> bool:
    """Whether "what about the funeral?" asks for another story, and is no question about this one."""
    subject, news = subjects.resolve(name, listener.news), listener.news
    if not (subject.is_topic and story):
        return bool(subject)
    may_be_news = subject.best_stories or is_broad(name) or any(country(word) for word in name.split() if word[2:])
    if not may_be_news or story.id in (each.id for each in subject.best_stories[:TOPICAL]):
        return False
    sentences = (each.parsed.text for article in story.articles[:ARTICLES] for each in news.sentences(article))
    return not any(subjects.terms(name) <= subjects.terms(text) or mentions(text, name, news) for text in sentences)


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
