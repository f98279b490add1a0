"""Where to look for an answer, and in what order."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache

import numpy as np

from newsnav.answering.features import coverage, shares_of, speaking
from newsnav.answering.layout import Column, Layout, layout_of, stem_set
from newsnav.answering.query import Query
from newsnav.answering.records import Question
from newsnav.answering.topics import age, lately
from newsnav.english.words import FUNCTION_WORDS
from newsnav.index.news import News
from newsnav.index.records import Article, Sentence, Story
from newsnav.language.lexicon import stems, tokens

Layouts = Mapping[Layout, float]  # with the log odds that each holds the answer
IN_STORY, TOGETHER = 12, 4  # a story's articles that are looked through, and the best of them that are ranked
SEARCHED, KEPT = 12, 4  # articles from the whole index, and as many again from its last days
BETTER_COVERED = 0.2  # how much more of the question another article needs, to be tried beside the one being heard
NAMED, STALER = 0.4, 0.005  # the share of a question that a heard story needs, and what each later story costs it
PLAINLY_NAMED = 0.65  # the share that a story needs if it was not heard
RARE = 4  # articles that have a name
OPINION = -2.0  # the log odds of an opinion piece beside a report


def within_story(query: Query, question: Question, news: News) -> Iterator[Layouts]:
    """The article being heard and then the story's others, or all at once if another looks more promising."""
    if not (layouts := story_layouts(question, news)):
        return
    heard, *others = layouts
    covered = {layout: _best_sentence(query, layout, news) for layout in layouts}
    odds = {layout: 6 * covered[layout] + _standing(layout.article, news) for layout in layouts}
    best = {layout: odds[layout] for layout in sorted(others, key=lambda layout: -odds[layout])[: TOGETHER - 1]}
    # A teaser or a column would be taken for the answer when a full report has a better one.
    is_thin = heard.article.extent != "full" or heard.article.opinion
    if others and (is_thin or max(covered.values()) > covered[heard] + BETTER_COVERED):
        yield {heard: odds[heard], **best}
    else:
        yield from filter(None, [{heard: 0.0}, best])


def named_story(query: Query, question: Question, news: News) -> Story | None:
    """The story that has clearly more of the question than the open one, above all in its headline.

    One that was heard lately needs less than one that was not, for which the question must be more specific.
    """
    names = [term.stem for term in query.terms if term.name]
    is_follow_up = question.story is not None and not names and len(query.terms) < 2  # "When did it start?"
    if not query.terms or is_follow_up or _is_on_the_open_story(query, news):
        return None
    weights, terms = _weights(query, news), [term.stem for term in query.terms]

    def fit(story: Story) -> float:
        articles = [article for article in story.articles if question.allows(article)][:2]
        held = ([[term in part for term in terms] for part in _parts(news.sentences(each))] for each in articles)
        return max((float(np.mean(each, axis=0) @ weights) for each in held), default=0)

    own = fit(question.story) if question.story else 0
    needed = max(NAMED, own + BETTER_COVERED)
    margins = {story: fit(story) - needed - STALER * n for n, story in enumerate(question.heard)}
    if len(terms) > (1 if names else 2) and own < NAMED and max(margins.values(), default=-1) < 0:
        hits = news.search.matching(names or terms, SEARCHED, every=bool(names), within="title")
        stories = filter(None, (news.story_at(n) for n, _ in hits))
        margins = {story: fit(story) - PLAINLY_NAMED + 0.05 * _standing(story.lead, news) for story in stories}
    best = max(margins, key=lambda story: margins[story], default=None)
    return best if best and margins[best] >= 0 else None


def beyond_story(query: Query, question: Question, news: News) -> Layouts:
    """Other stories, if the question may have left this one."""
    layouts = story_layouts(question, news)
    if layouts and (_is_on_the_open_story(query, news) or (query.leans and not _brings_a_name(query, layouts))):
        return {}
    needed = max((_best_sentence(query, layout, news) + BETTER_COVERED for layout in layouts), default=0)
    return elsewhere(query, query.story_id, news, needed, question.allows)


def story_layouts(question: Question, news: News) -> list[Layout]:
    """The article being heard comes first."""
    story, last = question.story, question.last_sentence
    if story and last and last.article in story.articles:
        story = story.led_by(last.article)
    articles = [article for article in story.articles if question.allows(article)] if story else []
    return [layout_of(news.sentences(article)) for article in articles[:IN_STORY]]


def story_mentions(topic: str, story: Story | None, news: News) -> bool:
    wanted = set(stems(topic))
    articles = story.articles[:TOGETHER] if story else ()
    return any(not wanted.isdisjoint(layout_of(news.sentences(article)).vocabulary) for article in articles)


def story_covers(topic: str, question: Question, news: News) -> bool:
    """One of the story's articles has all of a topic's words, or their aliases, in one sentence."""
    wanted = stem_set(topic)
    for layout in story_layouts(question, news):
        for held, glosses in zip(layout.stems, layout.glosses(wanted), strict=True):
            if wanted <= held.union(*(stem_set(gloss.meaning) for gloss in glosses)):
                return True
    return False


def familiarity(text: str, story: Story | None, news: News) -> float:
    """The share of an utterance's content words that the story has."""
    if story is None:
        return 0.0
    content = stems(" ".join(word for word in tokens(text) if word not in FUNCTION_WORDS and len(word) > 1))
    vocabulary = layout_of(news.sentences(story.lead)).vocabulary
    return sum(stem in vocabulary for stem in content) / len(content) if content else 0.0


def elsewhere(
    query: Query, left_out: str | None, news: News, needed: float = 0, allows: Callable[[Article], bool] = bool
) -> Layouts:
    """Articles of any story but `left_out` that have `needed` of the question, weighed by BM25, meaning and age."""
    if needed > 1 or not news.articles:
        return {}
    terms = [term.stem for term in query.terms]
    hits = news.search.matching(terms, SEARCHED) + news.search.matching(terms, SEARCHED, since=lately(news))
    known = [(article, score) for n, score in hits if (article := news.articles.get(n))]
    odds = {
        article: 10 * score / hits[0][1] + _standing(article, news)
        for article, score in known
        if article.story_id != left_out and allows(article)
    }
    found = {}
    for article in sorted(odds, key=lambda article: -odds[article])[:KEPT]:
        if odds[article] > max(odds.values()) - 3.5:
            layout = layout_of(news.sentences(article))
            if _best_sentence(query, layout, news) >= needed:
                found[layout] = odds[article] + 8 * float((layout.vectors @ query.vector).max())
    return found


def _is_on_the_open_story(query: Query, news: News) -> bool:
    """ "What did Russia say?" asks what it said of this story, unless the name is so rare that it means its own."""
    wants_reaction = query.wants == "words" and all(term.name for term in query.terms) and query.story_id is not None
    return wants_reaction and all(news.search.frequency(term.stem) > RARE for term in query.terms)


def _brings_a_name(query: Query, layouts: Sequence[Layout]) -> bool:
    """Unless it does, "How old is he?" or "Who was hurt?" is about the open story."""
    held = np.any([coverage(query, layout).any(axis=0) for layout in layouts], axis=0)
    return any(term.name and not is_held for term, is_held in zip(query.terms, held, strict=True))


@lru_cache(256)
def _parts(sentences: tuple[Sentence, ...]) -> list[frozenset[str]]:
    """The stems of an article's headline, of its opening and of the whole."""
    return [frozenset(stems(" ".join(each.parsed.spoken for each in sentences[:end]))) for end in (1, 4, None)]


def _standing(article: Article, news: News) -> float:
    """Log odds that favour the recent, and reports over opinion."""
    return OPINION * article.opinion - 0.4 * math.log1p(age(article, news))


def _best_sentence(query: Query, layout: Layout, news: News) -> float:
    """The largest share of the question that one sentence has. Where words are wanted, half of it is who speaks."""
    shares = (coverage(query, layout) > 0) @ _weights(query, news)
    return float(((shares + speaking(query, layout)) / 2 if query.wants == "words" else shares).max())


def _weights(query: Query, news: News) -> Column:
    return shares_of(np.array([term.rarity + news.search.specificity(term.stem) for term in query.terms]))
