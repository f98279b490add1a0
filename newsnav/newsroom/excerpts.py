"""The passages of an article that can be quoted to a listener who has not heard the rest of it."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from newsnav.english.events import JUST_HAPPENED, is_whole
from newsnav.english.pointing import points_back, presupposes
from newsnav.english.reporting import NO_NEWS_HEADLINE, is_sentence, is_statement, quoted_share
from newsnav.index.keywords import Keywords, keywords
from newsnav.index.news import News
from newsnav.index.passages import passage
from newsnav.index.records import Article, Sentence
from newsnav.selection.coverage import Passage, activation, words_in
from newsnav.selection.names import introduced_earlier
from newsnav.selection.novelty import is_body

TOP = 8  # sentences among which an article states its main fact
PER_SENTENCE_DOWN = 0.08  # of cosine with the headline: a later sentence must be this much nearer to open instead
ON_THE_POINT = 0.45  # the cosine with its headline from which an opening says what the story is
SAYS_THE_HEADLINE = 0.5  # the activation of the headline from which an opening can do without it
# What else counts for and against an opening, in the units of that cosine.
TRUE_LEAD, GIVES_THE_DAY = 0.1, 0.08
AWKWARD, UNFINISHED, NEEDS_CONTEXT, QUOTED = 0.12, 0.3, 0.35, 0.3
ANECDOTE = 0.25  # it shares hardly a word with the headline, and is not near it in meaning
CLOSE_ENOUGH = 0.7  # a higher cosine with the headline earns nothing, since it marks a rewording
MOSTLY_QUOTED = 0.5  # the share of a sentence
SHORTEST, LONGEST = 8, 58  # words of an opening that is neither a teaser nor a mouthful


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


def opening(article: Article, news: News) -> Passage:
    """The passage that states the article's main fact, which an anecdote or a quotation may come before."""
    positions = news.remember(("opening", article), lambda: [each.position for each in _opening(article, news)])
    return at(positions, article, news)


def at(positions: Iterable[int], article: Article, news: News) -> Passage:
    """Those that the article still has."""
    sentences = news.sentences(article)
    return tuple(sentences[position] for position in positions if position < len(sentences))


def _opening(article: Article, news: News) -> Passage:
    headline = news.sentences(article)[0]
    if is_sentence(headline.parsed.text):  # an article with no title has its first sentence for one
        return (headline,)
    found = [excerpt.passage for excerpt in excerpts(article, news, keywords(headline), TOP)]
    merits = [_merit(each, headline, is_first=not n) - PER_SENTENCE_DOWN * n for n, each in enumerate(found)]
    return found[int(np.argmax(merits))] if found else ()


def is_clear(found: Passage, known: Keywords) -> bool:
    """It makes sense to a listener who has heard only the `known` words, and opens in the reporter's own."""
    first = found[0].parsed
    opens_with_a_quotation = first.spoken.startswith(("“", '"'))
    if first.dangling or opens_with_a_quotation or quoted_share(first.spoken) > MOSTLY_QUOTED:
        return False
    return is_statement(first.spoken) and not (points_back(first.spoken) or presupposes(first, known))


def next_after(sentence: Sentence, news: News) -> Sentence | None:
    return next(filter(is_body, news.sentences(sentence.article)[sentence.position + 1 :]), None)


def is_on_the_point(found: Passage, news: News) -> bool:
    """It is about what its headline says, and needs nothing before it."""
    headline = news.sentences(found[0].article)[0]
    near = any(sentence.vector @ headline.vector >= ON_THE_POINT for sentence in found)
    return near and is_clear(found, keywords(headline))


def needs_its_headline(first: Passage, news: News) -> bool:
    """A feed's summary is written to be read under its headline, and often leaves out the event itself."""
    article, headline = first[0].article, news.sentences(first[0].article)[0]
    if headline in first or NO_NEWS_HEADLINE.search(article.title):
        return False
    says_the_same = activation(first, [headline]).max() >= SAYS_THE_HEADLINE
    return not (is_on_the_point(first, news) and (article.extent == "full" or says_the_same))


def after(first: Passage, found: Passage) -> Passage:
    """What is left of a passage to say once `first` is said, without going back in its article."""
    return tuple(s for s in found if s.article != first[-1].article or s.position > first[-1].position)


def _merit(found: Passage, headline: Sentence, *, is_first: bool) -> float:
    nearness = max(float(sentence.vector @ headline.vector) for sentence in found)
    return (
        min(nearness, CLOSE_ENOUGH)
        + TRUE_LEAD * (is_first and nearness >= ON_THE_POINT)
        + GIVES_THE_DAY * bool(JUST_HAPPENED.search(found[0].parsed.spoken))
        - AWKWARD * ((len(found) > 1) + (not SHORTEST <= words_in(found) <= LONGEST))
        - UNFINISHED * (headline.article.extent == "full" and not is_whole(found[0].parsed))
        - ANECDOTE * (len(words_of(found) & keywords(headline)) < 2 and nearness < ON_THE_POINT)
        - NEEDS_CONTEXT * (not is_clear(found, keywords(headline)))
        - QUOTED * max(quoted_share(each.parsed.spoken) for each in found)
    )
