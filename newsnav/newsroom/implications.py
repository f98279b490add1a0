"""Why a story matters, and what happens next, where its articles say so."""

from collections.abc import Callable, Sequence

import numpy as np

from newsnav.conversation.memory import Memory
from newsnav.english.implications import ENOUGH, consequence, next_step
from newsnav.index.news import News
from newsnav.index.records import Sentence, Story
from newsnav.newsroom.excerpts import body, excerpts, top, words_of
from newsnav.newsroom.staleness import has_passed, overtaken
from newsnav.selection.coverage import Option, most_informative, words_in
from newsnav.selection.selector import Array

WORDS, PASSAGES = 70, 2
MOST_ARTICLES = 6
DEPTH = 40  # sentences of each article that are read
ON_THE_STORY = 0.38  # the cosine that a sentence needs with the lead article's opening, unless it is near the top
NEAR_THE_TOP = 12  # sentences, within which an article seldom turns to another matter
SAME_POINT = 0.55  # the cosine from which two sentences make one point
RUNNER_UP = 0.6  # a second passage is worth at least this share of the best


def significance(story: Story, news: News, memory: Memory) -> list[Sentence]:
    """The sentences on its consequences. Nothing, if its articles state none."""
    return _best(consequence, story, news, memory)


def outlook(story: Story, news: News, memory: Memory) -> list[Sentence]:
    """The sentences on steps that are still ahead. Nothing, if its articles state none."""
    return _best(next_step, story, news, memory)


def _best(evidence: Callable[[str], int], story: Story, news: News, memory: Memory) -> list[Sentence]:
    """Heard sentences are given only if there are no others, since it would be false that the articles don't say."""
    options = _options(evidence, story, news)
    options = [o for o in options if all(sentence.key not in memory.heard for sentence in o.passage)] or options
    least = RUNNER_UP * max((option.worth for option in options), default=0)
    options = [option for option in options if option.worth >= least]
    chosen = most_informative(options, words=WORDS, most=PASSAGES, expresses=_same_point)
    chosen.sort(key=lambda option: -option.worth)
    return [sentence for option in chosen for sentence in option.passage]


def _same_point(told: Sequence[Sentence], pieces: Sequence[Sentence]) -> Array:
    """Two outlets mostly name the same consequence or step, so a looser likeness than usual counts as a repetition."""
    return np.array([[one.vector @ other.vector >= SAME_POINT for other in pieces] for one in told], float)


def _options(evidence: Callable[[str], int], story: Story, news: News) -> list[Option]:
    subject = top(story.lead, news, 1)
    today = news.remember("latest day", lambda: max(a.published for a in news.articles.values()).astimezone().date())
    options = []
    for article in story.articles[:MOST_ARTICLES]:
        if article.opinion and article != story.lead:
            continue
        strengths = {sentence: evidence(sentence.parsed.spoken) for sentence in body(article, news)[:DEPTH]}
        if max(strengths.values(), default=0) < ENOUGH:
            continue
        for sentence, found in excerpts(article, news, words_of(subject), DEPTH):
            if strengths[sentence] < ENOUGH or words_in(found) > WORDS:
                continue
            nearness = max(0.1, *(float(sentence.vector @ other.vector) for other in subject))
            on_the_story = sentence.position <= NEAR_THE_TOP or nearness >= ON_THE_STORY
            if on_the_story and not has_passed(sentence, today) and not overtaken(sentence, story, news):
                prominence = 1 / (1 + sentence.position / DEPTH)
                options.append(Option(found, strengths[sentence] * nearness * prominence / len(found)))
    return options
