"""The passages of an article that can be quoted to a listener who has not heard the rest of it."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from newsnav.english.events import is_whole
from newsnav.english.pointing import follows_on, points_back, presupposes
from newsnav.english.reporting import (
    NO_NEWS_HEADLINE,
    WEEKDAY,
    is_sentence,
    is_statement,
    opens_on_a_quotation,
    quoted_share,
)
from newsnav.index.keywords import Keywords, keywords
from newsnav.index.news import News
from newsnav.index.passages import passage
from newsnav.index.records import Article, Sentence
from newsnav.language import openings
from newsnav.selection.coverage import Passage, activation
from newsnav.selection.names import introduced_earlier
from newsnav.selection.novelty import is_body

SURE, POSSIBLE = 0.35, 0.1  # the chance from which an opening says what happened alone, and after its headline
SAYS_THE_HEADLINE = 0.5  # the activation of the headline from which a feed's summary can do without it
ON_THE_HEADLINE, PER_SHARED = 0.6, 0.1  # an opening is about its headline from this cosine, less this for each keyword
MOSTLY_QUOTED = 0.5  # the share of a sentence


class Excerpt(NamedTuple):
    sentence: Sentence
    passage: Passage  # with what it leans on


def body(article: Article, news: News) -> list[Sentence]:
    return [sentence for sentence in news.sentences(article) if is_body(sentence)]


def top(article: Article, news: News, sentences: int) -> list[Sentence]:
    """The headline and the first sentences."""
    return [news.sentences(article)[0], *body(article, news)[:sentences]]


def words_of(sentences: Iterable[Sentence]) -> Keywords:
    return frozenset[str]().union(*map(keywords, sentences))


def excerpts(article: Article, news: News, known: Keywords, depth: int | None = None) -> Iterator[Excerpt]:
    """Passages for its first `depth` sentences that state something, and name nobody who is a stranger.

    A stranger is introduced elsewhere in the article, and is not among the `known` words.
    """
    sentences = body(article, news)[:depth]
    surnames = dict(zip(sentences, introduced_earlier(sentences), strict=True))
    for sentence in sentences:
        found = passage(sentence, news) if is_statement(sentence.parsed.spoken) else ()
        if found and all(surnames.get(each, known) <= known | words_of(found[:n]) for n, each in enumerate(found)):
            yield Excerpt(sentence, found)


def opening(article: Article, news: News, least: float = 0.0) -> Passage:
    """The passage likeliest to say what happened, which an anecdote may come before. Nothing, below that chance."""
    positions, chance = news.remember(("opening", article), lambda: _opening(article, news))
    return at(positions, article, news) if chance >= least else ()


def at(positions: Iterable[int], article: Article, news: News) -> Passage:
    """Those that the article still has."""
    sentences = news.sentences(article)
    return tuple(sentences[position] for position in positions if position < len(sentences))


def _opening(article: Article, news: News) -> tuple[list[int], float]:
    sentences = news.sentences(article)
    if is_sentence(sentences[0].parsed.text):  # an article with no title has its first sentence for one
        return [0], 1.0
    chances = openings.chances([each.parsed for each in sentences], np.array([each.vector for each in sentences]))
    passages = {told: chances[n] / len(told) for n in chances if (told := passage(sentences[n], news))}
    found = {
        told: min(chance, POSSIBLE) if is_speech(told[0]) or _is_an_anecdote(told, sentences[0]) else chance
        for told, chance in passages.items()
    }
    best = max(found, key=found.__getitem__, default=())
    return [each.position for each in best], found.get(best, 0.0)


def is_near(found: Passage, headline: Sentence) -> bool:
    shared = len(words_of(found) & keywords(headline))
    return max(float(each.vector @ headline.vector) for each in found) + PER_SHARED * shared >= ON_THE_HEADLINE


def _is_an_anecdote(found: Passage, headline: Sentence) -> bool:
    """It is about something else than a headline that tells the news, and gives no day as a later report would."""
    gives_a_day = any(WEEKDAY.search(each.parsed.spoken) for each in found)
    return not (gives_a_day or is_near(found, headline) or NO_NEWS_HEADLINE.search(headline.article.title))


def is_speech(sentence: Sentence) -> bool:
    """A listener cannot see quotation marks, and would take it for the news."""
    return opens_on_a_quotation(sentence.parsed.spoken) or quoted_share(sentence.parsed.spoken) > MOSTLY_QUOTED


def is_clear(found: Passage, known: Keywords) -> bool:
    """It makes sense to a listener who has heard only the `known` words, and opens in the reporter's own."""
    first = found[0].parsed
    if first.dangling or is_speech(found[0]) or follows_on(first.spoken):
        return False
    is_prose = is_statement(first.spoken) and all(is_whole(each.parsed) for each in found)
    return is_prose and not (points_back(first.spoken) or presupposes(first, known))


def next_after(sentence: Sentence, news: News) -> Sentence | None:
    return next(filter(is_body, news.sentences(sentence.article)[sentence.position + 1 :]), None)


def needs_its_headline(first: Passage, news: News) -> bool:
    """A feed's summary is written to be read under its headline, and often leaves out the event itself."""
    article, headline = first[0].article, news.sentences(first[0].article)[0]
    if headline in first or NO_NEWS_HEADLINE.search(article.title):
        return False
    says_the_same = activation(first, [headline]).max() >= SAYS_THE_HEADLINE
    return not (first == opening(article, news, SURE) and (article.extent == "full" or says_the_same))


def after(first: Passage, found: Passage) -> Passage:
    """What is left of a passage to say once `first` is said, without going back in its article."""
    return tuple(s for s in found if s.article != first[-1].article or s.position > first[-1].position)
