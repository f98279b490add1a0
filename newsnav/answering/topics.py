"""Which articles and stories are about a topic, as opposed to mentioning it."""

import math
from datetime import datetime, time, timedelta
from enum import Enum
from heapq import nlargest
from itertools import islice
from typing import NamedTuple

from newsnav.answering import descriptions
from newsnav.answering.broad_topics import broad_fits, field_called, is_broad
from newsnav.english import topics as english
from newsnav.english.places import country
from newsnav.english.reporting import NO_NEWS_HEADLINE
from newsnav.english.words import FUNCTION_WORDS
from newsnav.index.names import forms, full_names, mentions
from newsnav.index.news import News
from newsnav.index.records import Article, Story
from newsnav.index.search import TermGroup
from newsnav.language.lexicon import stems, tokens

MOST_WORDS, MOST_ALTERNATIVES = 12, 3
CONSIDERED = 150  # articles, from each search
# The articles that the cross-encoder reads: of those that name a topic, are nearest in meaning, and have most words.
READ_NAMING, READ_NEAR, READ_WORDED = 6, 5, 3
LEAST_NEAR = 0.2  # the cosine below which an article that does not name a topic is not worth reading
SYNONYMOUS = 0.45  # the cosine from which one word fits, though the cross-encoder wants to see the word itself
WORSE_BY = 10.0  # than the best article's score, at which an article's fit with a description falls to nothing
DWELLS, FOR_DWELLING = 1.8, 0.3  # the uses of a name, as an article's profile counts them, that add this to its fit
SQUARELY = 0.57  # the fit from which an article is about a topic, and does not just touch on it
PLAINLY = 0.9  # the fit of one word with a headline that makes a search by meaning needless
# What an article's place among those on a topic gains and loses, in the units of fit.
PER_DOUBLING_OF_OUTLETS, PER_LOG_OF_AGE, SIDE_ANGLE, OPINION, HARD_NEWS, NEWSWORTHY = 0.08, 0.45, 0.3, 0.3, 0.25, 0.15
PER_COSINE = 0.8  # with the topic, which tells an article on it from one whose headline adds "amid the pandemic"
_PADDING = FUNCTION_WORDS - {"us", "who"} | english.REQUEST_WORDS
_SYNONYMS = {tuple(stems(word)): group for group in english.SYNONYMS for word in group}


class Named(Enum):
    """Where an article names a topic. The value is the cosine with the topic that it then needs to be about it."""

    IN_HEADLINE = 0.12
    IN_FOLDERS = 0.2  # of its address, as in /sport/cricket/
    IN_FIRST_SENTENCES = 0.26
    IN_TEXT = 0.38
    NOWHERE = 1.0


_FIT = {Named.IN_HEADLINE: 1.0, Named.IN_FOLDERS: 0.9, Named.IN_FIRST_SENTENCES: 0.6, Named.IN_TEXT: 0.3}


class TopicMatch(NamedTuple):
    named: Named
    cosine: float
    fit: float  # how squarely the article is on the topic, from 0 to 1


def stories_about(topic: str, news: News, limit: int) -> list[Story]:
    """The best first, each with its articles in their usual order."""
    story_ids = dict.fromkeys(article.story_id for article in worths(topic, news))
    return [news.stories[story_id] for story_id in islice(story_ids, limit)]


def worths(topic: str, news: News) -> dict[Article, float]:
    """The articles on a topic, the best first: a recent report that several outlets carry comes before a comment."""
    found = {
        article: match.fit + PER_COSINE * match.cosine + _standing(article, news)
        for article, match in articles_about(topic, news).items()
    }
    return dict(sorted(found.items(), key=lambda pair: -pair[1]))


def articles_about(topic: str, news: News) -> dict[Article, TopicMatch]:
    """By any form of its name, or by meaning. "Jobs or housing" finds both."""
    topic = " ".join(topic.split()[:40])

    def find() -> dict[int, TopicMatch]:
        alternatives = [topic] if full_names(topic, news) else english.OR.split(topic)[:MOST_ALTERNATIVES]
        found = [pair for each in alternatives for pair in _matches(each, news).items()]
        return dict(sorted(found, key=lambda pair: pair[1].fit))

    return {news.articles[n]: match for n, match in news.remember(("articles about", topic), find).items()}


def stories_mentioning(topic: str, news: News, limit: int) -> list[Story]:
    """Those that touch on a topic or, for a name, that have it anywhere in their text. The best first."""
    found, name = stories_about(topic, news, limit), _unpadded(topic, news)
    if found or not (tokens(name) and is_a_name(name, news)):
        return found
    naming = (news.articles[n] for n in _naming(name, sorted(forms(name, news)), news))
    return [news.story_of(each) for each in nlargest(limit, naming, key=lambda each: _standing(each, news))]


def is_one_event(topic: str, news: News) -> bool:
    """It describes a story, as "the ferry that sank" does, and is no name or subject that many stories share."""
    words = _unpadded(topic, news)
    is_wide = is_broad(topic) or english.OR.search(topic) or tuple(stems(words)) in _SYNONYMS
    return " " in words and not is_wide and not is_a_name(words, news)


def is_side_angle(article: Article) -> bool:
    """An opinion piece, an explainer, a list or a live blog, as opposed to a report."""
    return article.opinion or article.minor or bool(NO_NEWS_HEADLINE.search(article.title))


def _standing(article: Article, news: News) -> float:
    outlets = len(news.story_of(article).outlets) or 1
    gains = PER_DOUBLING_OF_OUTLETS * math.log2(outlets) + HARD_NEWS * article.hard_news
    losses = PER_LOG_OF_AGE * math.log1p(age(article, news)) + SIDE_ANGLE * is_side_angle(article)
    return gains + NEWSWORTHY * article.newsworthiness - losses - OPINION * article.opinion


def _matches(said: str, news: News) -> dict[int, TopicMatch]:
    if not tokens(topic := _unpadded(said, news)) and not is_broad(said):
        return {}
    if (fits := broad_fits(said, news)) is not None:
        named = _by_words(topic, news) if field_called(said) else {}
        # A headline with "business" in it may be about anything, so the word counts only beside the meaning.
        return {n: TopicMatch(Named.NOWHERE, 0.0, fit) for n, fit in fits.items()} | {
            n: match._replace(cosine=0.0, fit=max(match.fit, fits.get(n, 0)))
            for n, match in named.items()
            if n in fits or _is_filed(match) or match.cosine >= Named.IN_TEXT.value
        }
    if synonyms := _SYNONYMS.get(tuple(stems(topic))):
        pairs = (pair for word in synonyms for pair in _weighed(_by_words(word, news)).items())
        return dict(sorted(pairs, key=lambda pair: pair[1].fit))
    found = _by_words(topic, news)
    if is_a_name(topic, news):
        return found
    found = _weighed(found)
    is_headline_word = " " not in topic and any(match.fit >= PLAINLY for match in found.values())
    return found if is_headline_word else _by_meaning(said, topic, found, news)


def _is_filed(match: TopicMatch) -> bool:
    return match.named is Named.IN_FOLDERS


def _unpadded(topic: str, news: News) -> str:
    words = [word for word in topic.split() if not _PADDING.issuperset(tokens(word)) or word.isupper()]
    return topic if len(forms(topic, news)) > 1 else " ".join(words[:MOST_WORDS])


def is_a_name(topic: str, news: News) -> bool:
    """A name is found by its forms alone: "Norway" must not find Sweden, nor "Sky" an eclipse."""
    known = forms(topic, news)
    if " " in topic:
        return len(known) > 1 or bool(country(topic) or full_names(topic, news))
    return not any(form.islower() for form in known)


def _by_words(topic: str, news: News) -> dict[int, TopicMatch]:
    """The further down an article first names the topic, the nearer to it in meaning it must be."""
    known = sorted(forms(topic, news))
    written = next((form for form in known if tokens(form) == tokens(topic)), topic)
    cosines, naming, found = descriptions.nearest(written, news), _naming(topic, known, news), {}
    below = [n for n, named in naming.items() if named in (Named.IN_FIRST_SENTENCES, Named.IN_TEXT)]
    profiles = news.search.profiles(below if not written.islower() else ())
    dwelling = {n for n, profile in profiles.items() if profile.terms.get(_content(topic)[-1], 0) >= DWELLS}
    for n, named in naming.items():
        cosine = cosines.get(n, Named.IN_FIRST_SENTENCES.value)  # an old or unanalysed article has none
        is_sure = named is Named.IN_FOLDERS or (named is Named.IN_HEADLINE and not written.islower())
        if is_sure or n in dwelling or cosine >= named.value:
            found[n] = TopicMatch(named, cosine, _FIT[named] + FOR_DWELLING * (n in dwelling))
    return found


def _weighed(found: dict[int, TopicMatch]) -> dict[int, TopicMatch]:
    """An ordinary word has several senses, as "housing" has in "White House", so the meaning must bear it out."""
    return {
        n: match if _is_filed(match) else match._replace(fit=match.fit * min(1.0, match.cosine / Named.IN_TEXT.value))
        for n, match in found.items()
    }


def _by_meaning(said: str, topic: str, found: dict[int, TopicMatch], news: News) -> dict[int, TopicMatch]:
    """The cross-encoder reads the likeliest articles, to find those in other words and to drop chance matches."""
    cosines = descriptions.nearest(topic, news)
    likeliest = [
        *nlargest(READ_NAMING, found, key=lambda n: found[n].fit + _standing(news.articles[n], news)),
        *islice(cosines, READ_NEAR),
        *(n for n, _ in news.search.articles([topic], READ_WORDED)),
    ]
    worth_reading = (n for n in likeliest if n in found or cosines.get(n, 0) >= LEAST_NEAR)
    scores = descriptions.scores(said, filter(None, map(news.articles.get, worth_reading)), news)
    best, is_phrase = max(scores.values(), default=0), " " in topic
    if is_phrase and scores:  # its words may be scattered over a headline that was not read
        found = {n: match._replace(fit=SQUARELY * match.fit) for n, match in found.items()}
    for article, score in scores.items():
        match = found.pop(article.id, TopicMatch(Named.NOWHERE, cosines.get(article.id, 0), 0.0))
        if not is_phrase and match.cosine >= SYNONYMOUS:
            score = max(score, descriptions.FITTING)
        fit = min(1 - (best - score) / WORSE_BY, SQUARELY + (score - descriptions.FITTING) / WORSE_BY)
        if not is_phrase:  # one word has no best match, and any headline with it will do
            fit = max(match.fit, min(fit, _FIT[Named.IN_FOLDERS]))
        if _is_filed(match) or (match.named is Named.IN_HEADLINE and score >= 0):
            found[article.id] = match._replace(fit=max(fit, match.fit))
        elif score >= descriptions.FITTING and fit > 0:
            found[article.id] = match._replace(fit=fit)
    return found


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


def lately(news: News) -> datetime:
    """The start of the day before the newest in the index."""
    return datetime.combine(next(iter(news.days)) - timedelta(days=1), time()).astimezone()


def age(article: Article, news: News) -> int:
    """Days before the newest day in the index."""
    return max(0, (next(iter(news.days)) - article.published.astimezone().date()).days)
