"""The few articles of many that mark how an affair moved on, and the passage of each that says what happened."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from datetime import date
from functools import lru_cache
from operator import itemgetter
from typing import NamedTuple

import numpy as np

from newsnav.answering.topics import is_side_angle
from newsnav.english.events import JUST_HAPPENED, day_named, is_whole, looks_ahead
from newsnav.english.reporting import PREVIEW, TEASING_HEADLINE
from newsnav.index.front_page import DOUBTFUL
from newsnav.index.news import News
from newsnav.index.records import Article, Sentence
from newsnav.language.analysis import DIMENSIONS
from newsnav.newsroom.attribution import day_of
from newsnav.newsroom.excerpts import SURE, body, opening
from newsnav.selection.coverage import Passage, activation, words_in
from newsnav.selection.selector import Array

SHORTLIST, VERSIONS = 28, 4  # articles whose sentences are read: in all, and of one story on one day
ALIKE = 0.55  # the cosine from which two articles are on one affair
SIDE_ANGLE = 0.25  # the worth of an opinion piece, an explainer or a live blog, beside a report's
ANOTHER_DAY, LONG_AFTER = 0.15, 0.5  # what is left of a likeness if the later sentence has a day of its own, or none
UNDATED = 0.6  # the worth of a passage that gives no day, which is more often a reaction than an event
CLEAR, DATED = 0.7, 0.25  # the clarity of an article's opening, and what it gains if it gives its day
USUAL_WORDS, PER_WORD, OFF_THE_SUBJECT = 32, 0.01, 0.3  # what it loses for each further word, and for another subject
ANY_REPORT = 0.3  # the worth of a report that would never lead a bulletin, where one that surely would has 1 more
SUMMARY, LONGEST = 0.7, 50  # the clarity of a headline with its summary, and their most words
STATES_AN_EVENT = 0.45  # the clarity that a passage needs


class Milestone(NamedTuple):
    article: Article
    passage: Passage
    worth: float
    affair: int  # the id of the worthiest article that is like this one
    is_event: bool  # a report of something that happened, as opposed to comment or a feature

    @property
    def is_dated_event(self) -> bool:
        """A feed's summary seldom gives its day, so it is taken on trust."""
        return self.is_event and (self.article.extent != "full" or _gives_a_day(self.passage))


def _gives_a_day(told: Passage) -> bool:
    return any(JUST_HAPPENED.search(each.parsed.spoken) for each in told if each.position)


def milestones(relevance: Mapping[Article, float], news: News, on_subject: Callable[[str], bool]) -> list[Milestone]:
    """The worthiest first. An article is worth more if other outlets carry its story, or many are like it."""
    articles = list(relevance)
    vectors = _vectors(articles, news)  # (articles, DIMENSIONS)
    alike = (vectors @ vectors.T >= ALIKE) | np.eye(len(articles), dtype=bool)  # (articles, articles)
    support = np.sqrt(alike.sum(axis=1)).tolist()
    worth = {each: relevance[each] * _prominence(each, news) * support[row] for row, each in enumerate(articles)}
    affair = _affairs(articles, worth, alike)
    found, last_day = [], max(map(day_of, articles), default=None)
    for article in _shortlist(worth, relevance, affair):
        told, clarity = _what_happened(article, news, on_subject)
        # An explainer is sometimes the only record of an event, which it then gives with its day.
        is_dated = _gives_a_day(told)
        is_event = clarity >= STATES_AN_EVENT and (is_dated or not _is_side_angle(article))
        is_preview = PREVIEW.search(article.title) or looks_ahead(told[-1].parsed.spoken, day_of(article))
        is_event &= day_of(article) == last_day or not is_preview
        # The event that an affair turns on is nearer to all of its articles than any reaction to it is.
        centrality = float((vectors[alike[articles.index(article)]] @ told[-1].vector).mean())
        merit = max(clarity, 0.1) * max(centrality, 0.3) * (1 if is_dated else UNDATED)
        found.append(Milestone(article, told, worth[article] * merit, affair[article], is_event))
    return sorted(found, key=lambda milestone: -milestone.worth)


def _vectors(articles: Sequence[Article], news: News) -> Array:
    """An article that is not analysed yet has zeros, and so is like no other."""
    vectors = np.zeros((len(articles), DIMENSIONS), np.float32)
    profiles = news.search.profiles(article.id for article in articles)
    for row, article in enumerate(articles):
        if profile := profiles.get(article.id):
            vectors[row] = profile.vector
    return vectors


def _affairs(articles: Sequence[Article], worth: Mapping[Article, float], alike: Array) -> dict[Article, int]:
    """Each article joins the worthiest leader that it is like, or else becomes a leader."""
    leaders: list[int] = []
    affair = {}
    for row in sorted(range(len(articles)), key=lambda row: -worth[articles[row]]):
        leader = next((leader for leader in leaders if alike[row, leader]), row)
        if leader == row:
            leaders.append(row)
        affair[articles[row]] = articles[leader].id
    return affair


def activation_in_time(told: Sequence[Sentence], pieces: Sequence[Sentence]) -> Array:
    """a_t, (told, pieces). A strike's start and its end are told in much the same words, but are two events."""
    same: Array = np.array([[_same_event(one, other) for other in pieces] for one in told])
    return np.asarray(activation(told, pieces) * same)


def _same_event(one: Sentence, other: Sentence) -> float:
    """How far two sentences that read alike can be of one event, given their days."""
    (first_day, first_event), (second_day, second_event) = sorted(map(_days, (one, other)), key=itemgetter(0))
    if second_event and second_event > (first_event or first_day):
        return ANOTHER_DAY
    return LONG_AFTER if not second_event and (second_day - first_day).days > 1 else 1.0


@lru_cache(128)
def _days(sentence: Sentence) -> tuple[date, date | None]:
    """When it was published, and when it says that its event happened."""
    return day_of(sentence.article), day_named(sentence.parsed.spoken, day_of(sentence.article))


def _prominence(article: Article, news: News) -> float:
    outlets = len(news.story_of(article).outlets) or 1
    return (
        (1 + math.log2(outlets))
        * (SIDE_ANGLE if _is_side_angle(article) else 1)
        * (ANY_REPORT + article.newsworthiness)
    )


def _is_side_angle(article: Article) -> bool:
    return is_side_angle(article) or article.hard_news < DOUBTFUL


def _shortlist(
    worth: Mapping[Article, float], relevance: Mapping[Article, float], affair: Mapping[Article, int]
) -> list[Article]:
    """A few articles of each story's day. It counts for less the more are taken of that day and of its affair."""
    versions = defaultdict(list)
    for article in sorted(worth, key=lambda article: -worth[article]):
        versions[story_day(article)].append(article)
    taken = Counter[object]()
    discounted = {}
    for article, *_ in versions.values():
        taken.update((day_of(article), affair[article]))
        discounted[article] = worth[article] / math.sqrt(taken[day_of(article)] * taken[affair[article]])
    latest = sorted(worth, key=lambda article: (relevance[article] >= 1, day_of(article), worth[article]))[-2:]
    ranked = (
        each
        for best in sorted(discounted, key=lambda a: -discounted[a])
        for each in versions[story_day(best)][:VERSIONS]
    )
    return list(dict.fromkeys([*latest, *ranked]))[:SHORTLIST]


def story_day(article: Article) -> tuple[str, date]:
    return article.story_id, day_of(article)


def _what_happened(article: Article, news: News, on_subject: Callable[[str], bool]) -> tuple[Passage, float]:
    """The passage and its clarity. The headline stands for an opinion piece, and where no passage is clear."""
    headline = news.sentences(article)[0]
    sentences = [] if article.opinion else body(article, news)
    if sentences and article.extent != "full":  # a feed's summary is written to be read under its headline
        first = [each for each in sentences[:1] if is_whole(each.parsed) and words_in([headline, each]) <= LONGEST]
        return (headline, *first), SUMMARY - 0.3 * bool(TEASING_HEADLINE.search(article.title))
    if not (told := opening(article, news, SURE) if sentences else ()):
        return (headline,), STATES_AN_EVENT - 0.05 * bool(sentences)
    text = " ".join(sentence.parsed.spoken for sentence in told)
    faults = PER_WORD * max(0, words_in(told) - USUAL_WORDS) + OFF_THE_SUBJECT * (not on_subject(text))
    return told, CLEAR + DATED * bool(JUST_HAPPENED.search(text)) - faults
