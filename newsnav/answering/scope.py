"""Where to look for an answer, and in what order."""

import math
from collections.abc import Iterator, Mapping, Sequence

from newsnav.answering.query import Query
from newsnav.answering.records import Question
from newsnav.answering.report import Report, report_of
from newsnav.answering.topics import age, lately
from newsnav.english.words import FUNCTION_WORDS
from newsnav.index.news import News
from newsnav.index.records import Article, Story
from newsnav.language.lexicon import stems, tokens

Reports = Mapping[Report, float]  # with the log odds that each holds the answer
OTHER_OUTLETS = 3
SEARCHED, KEPT = 12, 4  # articles from the whole index, and as many again from its last days
FAMILIAR = 0.3  # a report with this much of a question's words is what the question is about
BETTER_COVERED = 0.2  # another story is tried only if it has this much more of the question than the open one


def widening(query: Query, question: Question, news: News) -> Iterator[Reports]:
    story, heard = question.story, None
    if story:
        last = question.last_sentence
        article = last.article if last and last.article in story.articles else story.lead
        heard = report_of(news.sentences(article))
        others = [other for other in story.articles if other != article]
        # A teaser's few sentences would be taken for the answer when a fuller report has a better one.
        if article.extent == "full" or not others:
            yield {heard: 0.0}
        if others:
            yield _best_covered(query, others, news) | ({} if article.extent == "full" else {heard: 0.0})
    if reports := elsewhere(query, story.id if story else None, news, heard):
        yield reports


def story_mentions(topic: str, story: Story | None, news: News) -> bool:
    wanted = set(stems(topic))
    articles = story.articles[: 1 + OTHER_OUTLETS] if story else ()
    return any(not wanted.isdisjoint(report_of(news.sentences(article)).vocabulary) for article in articles)


def familiarity(text: str, story: Story | None, news: News) -> float:
    """The share of an utterance's content words that the story has."""
    if story is None:
        return 0.0
    content = stems(" ".join(word for word in tokens(text) if word not in FUNCTION_WORDS and len(word) > 1))
    vocabulary = report_of(news.sentences(story.lead)).vocabulary
    return sum(stem in vocabulary for stem in content) / len(content) if content else 0.0


def _best_covered(query: Query, articles: Sequence[Article], news: News) -> dict[Report, float]:
    reports = [report_of(news.sentences(article)) for article in articles[:SEARCHED]]
    odds = {report: 6 * (_coverage(query, report, news) - 1) for report in reports}
    return {report: odds[report] for report in sorted(odds, key=lambda report: -odds[report])[:OTHER_OUTLETS]}


def elsewhere(query: Query, left_out: str | None, news: News, heard: Report | None = None) -> Reports:
    """Articles of any story but `left_out`, found by BM25 and weighed by meaning and age."""
    if heard and _belongs(query, heard, news):
        return {}
    needed = _coverage(query, heard, news) + BETTER_COVERED if heard else 0
    if needed > 1 or not news.articles:
        return {}
    terms = [term.stem for term in query.terms]
    hits = news.search.matching(terms, SEARCHED) + news.search.matching(terms, SEARCHED, since=lately(news))
    known = [(article, score) for n, score in hits if (article := news.articles.get(n))]
    odds = {
        article: 10 * score / hits[0][1] - 0.4 * math.log1p(age(article, news))
        for article, score in known
        if article.story_id != left_out
    }
    found = {}
    for article in sorted(odds, key=lambda article: -odds[article])[:KEPT]:
        if odds[article] > max(odds.values()) - 3.5:
            report = report_of(news.sentences(article))
            if _coverage(query, report, news) >= needed:
                found[report] = odds[article] + 8 * float((report.vectors @ query.vector).max())
    return found


def _belongs(query: Query, heard: Report, news: News) -> bool:
    """Unless it brings a new name, "How old is he?" or "Whom did the gunman kill?" is about the open story."""
    if any(term.name and term.stem not in heard.vocabulary for term in query.terms):
        return False
    return query.leans or _coverage(query, heard, news) >= FAMILIAR


def _coverage(query: Query, report: Report, news: News) -> float:
    weights = {term.stem: term.rarity + news.search.specificity(term.stem) for term in query.terms}
    return sum(weights[stem] for stem in weights if stem in report.vocabulary) / (sum(weights.values()) or 1)
