"""Which of a story's articles to look in for an answer, and in what order."""

import math
from collections.abc import Iterator, Mapping

import numpy as np

from newsnav.answering.features import coverage, shares_of, speaking
from newsnav.answering.layout import Column, Layout, layout_of, stem_set
from newsnav.answering.query import Query
from newsnav.answering.records import Question
from newsnav.answering.topics import age
from newsnav.english.words import FUNCTION_WORDS
from newsnav.index.news import News
from newsnav.index.records import Article, Story
from newsnav.language.lexicon import stems, tokens

Layouts = Mapping[Layout, float]  # with the log odds that each holds the answer
IN_STORY, TOGETHER = 12, 4  # a story's articles that are looked through, and the best of them that are ranked
BETTER_COVERED = 0.2  # how much more of the question another article needs, to be tried beside the one being heard
OPINION = -2.0  # the log odds of an opinion piece beside a report


def within_story(query: Query, question: Question, news: News) -> Iterator[Layouts]:
    """The article being heard and then the story's others, or all at once if another looks more promising."""
    if not (layouts := story_layouts(question, news)):
        return
    heard, *others = layouts
    covered = {layout: _best_sentence(query, layout, news) for layout in layouts}
    odds = {layout: 6 * covered[layout] + standing(layout.article, news) for layout in layouts}
    best = {layout: odds[layout] for layout in sorted(others, key=lambda layout: -odds[layout])[: TOGETHER - 1]}
    # A teaser or a column would be taken for the answer when a full report has a better one.
    is_thin = heard.article.extent != "full" or heard.article.opinion
    if others and (is_thin or max(covered.values()) > covered[heard] + BETTER_COVERED):
        yield {heard: odds[heard], **best}
    else:
        yield from filter(None, [{heard: 0.0}, best])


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


def standing(article: Article, news: News) -> float:
    """Log odds that favour the recent, and reports over opinion."""
    return OPINION * article.opinion - 0.4 * math.log1p(age(article, news))


def _best_sentence(query: Query, layout: Layout, news: News) -> float:
    """The largest share of the question that one sentence has. Where words are wanted, half of it is who speaks."""
    shares = (coverage(query, layout) > 0) @ _weights(query, news)
    return float(((shares + speaking(query, layout)) / 2 if query.wants == "words" else shares).max())


def _weights(query: Query, news: News) -> Column:
    return shares_of(np.array([term.rarity + news.search.specificity(term.stem) for term in query.terms]))
