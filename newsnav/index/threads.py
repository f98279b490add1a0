"""Threads: the stories, on different days, of one running affair.

A thread is worked out when it is asked for, from what the search index stores, so it takes no memory or start-up time.
"""

import math
from collections import Counter
from collections.abc import Sequence
from datetime import timedelta

from newsnav.index.documents import Profile
from newsnav.index.names import mentions
from newsnav.index.news import News
from newsnav.index.records import Article, Story
from newsnav.language.lexicon import names_in, stems

REACH = timedelta(days=30)
ARTICLES = 3  # of a story, which stand for it
QUERY_TERMS = 10
CANDIDATES = 40  # from before the story, and as many from its time on
LINKED = 0.42  # the likeness from which two articles are of one thread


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
    return {n: score for n, (score, *_) in _scored(story_id, own, news).items() if score >= LINKED}


def _scored(story_id, own, news):
    profiles = list(news.search.profiles(article.id for article in own).values())
    if not profiles:
        return {}
    vector = sum(profile.vector for profile in profiles)
    terms = sum((Counter(profile.terms) for profile in profiles), Counter())
    weights = _weights(Profile(vector, {term: count / len(profiles) for term, count in terms.items()}), news)
    vector = vector / math.sqrt(vector @ vector)
    query = dict(Counter(weights).most_common(QUERY_TERMS))
    began = min(article.published for article in own)
    day_before = began - timedelta(hours=12)
    periods = (began - REACH, day_before), (day_before, max(article.published for article in own) + REACH)
    hits = {n for period in periods for n, _ in news.search.weighted(query, CANDIDATES, *period)}
    others = [n for n in hits if n in news.articles and news.articles[n].story_id != story_id]
    found = {}
    for n, profile in news.search.profiles(others).items():
        cos = float(profile.vector @ vector)
        words = sum(weight * weights.get(term, 0) for term, weight in _weights(profile, news).items())
        found[n] = ((cos + words) / 2, cos, words)
    return found


def _weights(profile: Profile, news: News) -> dict[str, float]:
    """TF-IDF, of unit length."""
    weights = {term: math.log1p(count) * news.search.specificity(term) for term, count in profile.terms.items()}
    norm = math.hypot(*weights.values()) or 1
    return {term: weight / norm for term, weight in weights.items()}
