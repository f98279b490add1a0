"""Why a story matters, what led to it and what happens next, where its articles say so."""

from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np

from newsnav.conversation.memory import Memory
from newsnav.english.pointing import points_back
from newsnav.index.news import News
from newsnav.index.records import Article, Sentence, Story
from newsnav.language import bearing
from newsnav.language.bearing import Bearing
from newsnav.language.linear import Features
from newsnav.newsroom.attribution import day_of
from newsnav.newsroom.excerpts import SURE, body, excerpts, is_speech, opening, top, words_of
from newsnav.newsroom.staleness import has_passed, overtaken
from newsnav.selection.coverage import Option, most_informative, words_in
from newsnav.selection.novelty import is_raw
from newsnav.selection.selector import Array

WORDS, PASSAGES = 70, 2
MOST_ARTICLES = 4
DEPTH = 26  # sentences of each article that are read
LEAST: dict[Bearing, float] = {"significance": 0.25, "background": 0.3, "outlook": 0.38}  # the chance that is needed
PER_DAY_BEHIND = 0.7  # the share of its chance that a sentence keeps, for each day that it is older than the lead
SAME_POINT = 0.55  # the cosine from which two sentences make one point
THE_EVENT_AGAIN = 0.78  # and from which a sentence only rewords the opening
RUNNER_UP = 0.5  # the chance that a second passage needs; it is of the same article as the best


def significance(story: Story, news: News, memory: Memory) -> list[Sentence]:
    """The sentences on its consequences. Nothing, if its articles state none."""
    options = list(_options("significance", story, news))
    return _best(_unheard(options, memory) or options)


def outlook(story: Story, news: News, memory: Memory) -> list[Sentence]:
    """The sentences on steps that are still ahead. Heard ones are given if there are no others."""
    today = next(iter(news.days), story.day)
    options = [each for each in _options("outlook", story, news) if not has_passed(each.passage[-1], today)]
    return _best(_unheard(options, memory) or options)


def background(story: Story, news: News, memory: Memory) -> list[Sentence]:
    """The unheard sentences in which an article looks back at what led to its news."""
    return _best(_unheard(list(_options("background", story, news)), memory))


def _unheard(options: Sequence[Option], memory: Memory) -> list[Option]:
    return [option for option in options if all(sentence.key not in memory.heard for sentence in option.passage)]


def _best(options: Sequence[Option]) -> list[Sentence]:
    if (best := max(options, key=lambda option: option.worth, default=None)) is None:
        return []
    article = best.passage[0].article
    rest = [each for each in options if each != best and each.worth >= RUNNER_UP and each.passage[0].article == article]
    chosen = most_informative(rest, words=WORDS, most=PASSAGES, required=[best], expresses=_same_point)
    return sorted({sentence for option in chosen for sentence in option.passage}, key=lambda each: each.position)


def _same_point(told: Sequence[Sentence], pieces: Sequence[Sentence]) -> Array:
    """A looser likeness than usual counts as a repetition, since one point is all that was asked for."""
    return np.array([[one.vector @ other.vector >= SAME_POINT for other in pieces] for one in told], float)


def _options(kind: Bearing, story: Story, news: News) -> Iterator[Option]:
    known = words_of([*top(story.lead, news, 1), *opening(story.lead, news)])
    for article in [each for each in story.articles if each == story.lead or not each.opinion][:MOST_ARTICLES]:
        kept = PER_DAY_BEHIND ** max(0, (day_of(story.lead) - day_of(article)).days)
        likely = news.remember((kind, article), partial(_likely, kind, article, news))
        chances = {position: kept * chance for position, chance in likely if kept * chance >= LEAST[kind]}
        for sentence, found in excerpts(article, news, known, DEPTH) if chances else ():
            if sentence.position in chances and _is_fit(found) and not overtaken(sentence, story, news):
                yield Option(found, chances[sentence.position] / len(found))


def _is_fit(found: Sequence[Sentence]) -> bool:
    is_loose = points_back(found[0].parsed.spoken) or is_speech(found[0]) or any(map(is_raw, found))
    return words_in(found) <= WORDS and not is_loose


def _likely(kind: Bearing, article: Article, news: News) -> list[tuple[int, float]]:
    """The positions of the sentences that may have that bearing, each with its chance."""
    chances = ((each.position, bearing.chance(kind, found)) for each, found in features(article, news))
    return [(position, chance) for position, chance in chances if chance >= LEAST[kind]]


def features(article: Article, news: News) -> Iterator[tuple[Sentence, Features]]:
    """Of its first sentences, but for the opening of a full report and any that reword it."""
    headline = news.sentences(article)[0]
    first = opening(article, news, SURE) if article.extent == "full" else ()
    known = {word for each in (headline, *first) for word in each.parsed.words}
    for sentence in body(article, news)[:DEPTH]:
        cosines = [float(sentence.vector @ each.vector) for each in (headline, *first)]
        if max(cosines[1:], default=0) < THE_EVENT_AGAIN:
            place = sentence.position - (first[-1].position if first else 0)
            yield sentence, bearing.features(sentence.parsed, place, max(cosines), known, article.published.year)
