"""Which articles and stories are about a topic, as opposed to mentioning it."""

import math
from datetime import datetime, time, timedelta
from enum import Enum
from functools import cache
from typing import NamedTuple

from newsnav.english import topics as english
from newsnav.english.reporting import NO_NEWS_HEADLINE
from newsnav.english.words import FUNCTION_WORDS
from newsnav.index.names import forms, mentions
from newsnav.index.news import News
from newsnav.index.records import Article, Story
from newsnav.index.search import TermGroup
from newsnav.language.analysis import Vectors
from newsnav.language.embedder import embed
from newsnav.language.lexicon import is_name, stems, tokens

MOST_WORDS = 8
CONSIDERED = 150  # articles, from each search
# The cosine that makes an article about a topic that it never names.
NEAR, NEAR_ONE_WORD, NEAR_GLOSS = 0.45, 0.35, 0.35
LIGHT, LIGHTER_BY = 0.2, 0.1  # a light story's cosine with something light, and its margin over anything grave
PER_DOUBLING_OF_OUTLETS, PER_LOG_OF_AGE, SIDE_ANGLE = 0.07, 0.08, 0.15
_PADDING = FUNCTION_WORDS - {"us", "who"} | english.REQUEST_WORDS


class Named(Enum):
    """Where an article names a topic. The value is the cosine with the topic that it then needs to be about it."""

    IN_HEADLINE = 0.12
    IN_FOLDERS = 0.2  # of its address, as in /sport/cricket/
    IN_FIRST_SENTENCES = 0.26
    IN_TEXT = 0.38
    NOWHERE = NEAR


class TopicMatch(NamedTuple):
    named: Named
    cosine: float


def stories_about(topic: str, news: News, limit: int) -> list[Story]:
    """The best first: a recent report that several outlets carry comes before a comment on it."""
    scores: dict[str, float] = {}
    for article, (named, cosine) in articles_about(topic, news).items():
        outlets = len(news.story_of(article).outlets) or 1
        score = cosine / 2 - 1.5 * named.value + PER_DOUBLING_OF_OUTLETS * math.log2(outlets)
        score -= PER_LOG_OF_AGE * math.log1p(age(article, news)) + SIDE_ANGLE * is_side_angle(article)
        scores[article.story_id] = max(score, scores.get(article.story_id, score))
    return [news.stories[story_id] for story_id in sorted(scores, key=lambda story_id: -scores[story_id])[:limit]]


def articles_about(topic: str, news: News) -> dict[Article, TopicMatch]:
    """By any form of its name, or by meaning."""
    words = [word for word in topic.split()[:40] if not _PADDING.issuperset(tokens(word)) or word.isupper()]
    topic = " ".join(topic.split()) if len(forms(topic, news)) > 1 else " ".join(words[:MOST_WORDS])
    if not tokens(topic):
        return {}
    found = news.remember(("articles about", topic), lambda: _matches(topic, news))
    return {news.articles[n]: match for n, match in found.items()}


def is_side_angle(article: Article) -> bool:
    """An opinion piece, an explainer, a list or a live blog, as opposed to a report."""
    return article.opinion or article.minor or bool(NO_NEWS_HEADLINE.search(article.title))


def _matches(topic: str, news: News) -> dict[int, TopicMatch]:
    if english.LIGHT_WORDS.issuperset(tokens(topic)):
        return _light(news)
    known = sorted(forms(topic, news))
    written = next((form for form in known if tokens(form) == tokens(topic)), topic)
    spelt_out = max(known, key=len) if written.isupper() else topic  # "WHO" means nothing to the encoder
    cosines = dict(news.search.alike(embed([spelt_out.lower()])[0], 10**6))
    glossed = _glossed(topic.lower(), news)
    found = dict(glossed)
    # "Astronomy" finds a new planet, but "Norway" must not find Sweden, nor "Sky" an eclipse.
    is_capitalised_word = not written.islower() and " " not in written and news.search.frequency(_content(topic)[0])
    if len(known) == 1 and not is_capitalised_word and not any(map(is_name, tokens(topic))):
        least = NEAR if " " in topic else NEAR_ONE_WORD
        found |= {n: TopicMatch(Named.NOWHERE, cosines[n]) for n in list(cosines)[:CONSIDERED] if cosines[n] >= least}
    # The vector of a headline of a word or two is near to any other single word.
    found = {n: match for n, match in found.items() if n in news.articles and news.articles[n].title.count(" ") > 1}
    for n, named in _naming(topic, known, news).items():
        cosine = cosines.get(n, Named.IN_FIRST_SENTENCES.value)  # an old or unanalysed article has none
        is_sure = named is Named.IN_FOLDERS or (named is Named.IN_HEADLINE and not written.islower())
        if is_sure or cosine >= named.value:
            found[n] = TopicMatch(named, cosine)
    # Where some article opens with the words, one that is only near in meaning is about something else.
    if any(match.named in (Named.IN_HEADLINE, Named.IN_FIRST_SENTENCES) for match in found.values()):
        found = {n: match for n, match in found.items() if match.named is not Named.NOWHERE or n in glossed}
    return {n: match for n, match in found.items() if n in news.articles}


def _naming(topic: str, known: list[str], news: News) -> dict[int, Named]:
    """The articles that name the topic, each with the most prominent place where it does."""
    cased = [TermGroup(_content(form), None if " " in form or form.islower() else form) for form in known]
    plain = [TermGroup(phrase.terms, None) for phrase in cased]

    def search(phrases: list[TermGroup], within: str) -> list[Article]:
        ids = (n for new in (True, False) for n in news.search.having(phrases, within, CONSIDERED, newest=new))
        return list(filter(None, map(news.articles.get, ids)))

    found = {article.id: Named.IN_TEXT for article in search(cased, "text")}
    surname = _content(topic)[-1] if " " in topic and not known[0].islower() else None
    for article in search(cased, "first_sentences"):
        shortened = surname in stems(article.title)  # "Stone" in the headline, and "Roger Stone" below it
        found[article.id] = Named.IN_HEADLINE if shortened else Named.IN_FIRST_SENTENCES
    headlined = (article for article in search(plain, "title") if mentions(article.title, topic, news))
    found |= {article.id: Named.IN_FOLDERS for article in search(plain, "folders")}
    return found | {article.id: Named.IN_HEADLINE for article in headlined}


def _content(text: str) -> list[str]:
    return stems(" ".join(word for word in tokens(text) if word not in FUNCTION_WORDS) or text)


def _glossed(topic: str, news: News) -> dict[int, TopicMatch]:
    """The articles that are near to a topic's gloss, and nearer than to any other, since sports read alike."""
    if topic not in english.GLOSSES:
        return {}
    own = news.search.nearest(_vectors((english.GLOSSES[topic],)))
    best = news.search.nearest(_vectors(tuple(english.GLOSSES.values())))
    return {
        n: TopicMatch(Named.NOWHERE, cosine) for n, cosine in own.items() if cosine >= max(NEAR_GLOSS, best[n] - 0.01)
    }


@cache
def _vectors(subjects: tuple[str, ...]) -> Vectors:
    return embed(list(subjects))


def _light(news: News) -> dict[int, TopicMatch]:
    """For "something cheerful": the articles that are nearer to some light subject than to any grave one."""
    light, grave = (news.search.nearest(_vectors(subjects)) for subjects in (english.LIGHT, english.GRAVE))
    return {
        n: TopicMatch(Named.NOWHERE, 2 * (cosine - grave[n]))
        for n, cosine in light.items()
        if cosine >= max(LIGHT, grave[n] + LIGHTER_BY)
        and (article := news.articles.get(n))
        and english.GRAVE_WORDS.isdisjoint(tokens(article.title))
    }


def lately(news: News) -> datetime:
    """The start of the day before the newest in the index."""
    return datetime.combine(next(iter(news.days)) - timedelta(days=1), time()).astimezone()


def age(article: Article, news: News) -> int:
    """Days before the newest day in the index."""
    return max(0, (next(iter(news.days)) - article.published.astimezone().date()).days)
