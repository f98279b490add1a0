"""Threads: the stories, on different days, of one running affair.

A thread is worked out when it is asked for, from what the search index stores, so it takes no memory or start-up time.
"""

import math
from collections import Counter
from collections.abc import Sequence
from datetime import timedelta
from itertools import pairwise
from statistics import fmean

import numpy as np

from newsnav.index.documents import Profile
from newsnav.index.news import News
from newsnav.index.records import Article, Story
from newsnav.language.lexicon import LETTERS, names_in, stems

RECENTLY, REACH = timedelta(days=4), timedelta(days=30)
ARTICLES = 3  # of a story, which stand for it
QUERY_TERMS = 10
CANDIDATES = 30  # from each of three periods
LINKED = 0.39  # the likeness from which two articles are of one thread
SHARED_NAME, MISSING_NAMES = 0.2, 0.12  # the most that names add to a likeness, and take from it


def thread(story: Story, news: News) -> list[Story]:
    """The stories of its thread, oldest first, itself included."""
    linked = {news.articles[article_id].story_id for article_id in linked_articles(story, news)} - {story.id}
    stories = [story, *(news.stories[story_id] for story_id in linked)]
    return sorted(stories, key=lambda each: (min(article.published for article in each.articles), each.id))


def linked_articles(story: Story, news: News) -> dict[int, float]:
    """The ids of other stories' articles in its thread, each with its likeness to the story."""
    own = story.articles[:ARTICLES]
    return news.remember(("thread", *(article.id for article in own)), lambda: _linked(story.id, own, news))


def _linked(story_id: str, own: Sequence[Article], news: News) -> dict[int, float]:
    profiles = list(news.search.profiles(article.id for article in own).values())
    if not profiles:
        return {}
    ours = _mean(profiles)
    weights, names = _weights(ours, news), _headline_names(own, news)
    others = [n for n in _candidates(own, weights, news) if n in news.articles]
    likeness = {}
    for n, theirs in news.search.profiles(n for n in others if news.articles[n].story_id != story_id).items():
        by_meaning = float(theirs.vector @ ours.vector)
        by_words = sum(weight * weights.get(term, 0) for term, weight in _weights(theirs, news).items())
        likeness[n] = (by_meaning + by_words) / 2 + _agreement(names, news.articles[n], theirs)
    return {n: score for n, score in likeness.items() if score >= LINKED}


def _candidates(own: Sequence[Article], weights: dict[str, float], news: News) -> set[int]:
    """The past is searched apart, or the many articles of a big day would crowd it out."""
    query = dict(Counter(weights).most_common(QUERY_TERMS))
    began, ended = min(article.published for article in own), max(article.published for article in own)
    bounds = (began - REACH, began - RECENTLY, began - timedelta(hours=12), ended + REACH)
    return {n for period in pairwise(bounds) for n, _ in news.search.weighted(query, CANDIDATES, *period)}


def _mean(profiles: Sequence[Profile]) -> Profile:
    vector = np.sum([profile.vector for profile in profiles], axis=0)
    terms = {term for profile in profiles for term in profile.terms}
    counts = {term: fmean(profile.terms.get(term, 0) for profile in profiles) for term in sorted(terms)}
    return Profile(vector / np.linalg.norm(vector), counts)


def _headline_names(own: Sequence[Article], news: News) -> dict[str, float]:
    """The stems of the names in its headlines, with their specificity. The text shows which words are names."""
    found = set[str]()
    for article in own:
        body = [sentence.parsed for sentence in news.sentences(article)[1:]]
        ordinary = {word for sentence in body for word in LETTERS.findall(sentence.text) if word.islower()}
        names = {name for sentence in body for name in names_in(sentence) if name.lower() not in ordinary}
        found.update(set(stems(" ".join(names))).intersection(stems(article.title)))
    return {name: news.search.specificity(name) for name in found}


def _agreement(names: dict[str, float], article: Article, profile: Profile) -> float:
    """Outbreaks in Florida and in Texas read alike, and only their names tell the two threads apart."""
    if not names:
        return 0.0
    if shared := names.keys() & stems(article.title):
        return SHARED_NAME * max(names[name] for name in shared)
    return -MISSING_NAMES * sum(names[name] for name in names.keys() - profile.terms.keys()) / sum(names.values())


def _weights(profile: Profile, news: News) -> dict[str, float]:
    """TF-IDF, of unit length."""
    weights = {term: math.log1p(count) * news.search.specificity(term) for term, count in profile.terms.items()}
    norm = math.hypot(*weights.values()) or 1
    return {term: weight / norm for term, weight in weights.items()}
