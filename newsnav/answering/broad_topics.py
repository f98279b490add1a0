"""Topics that no article names: a field such as business, something light, and the news from abroad."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from functools import cache
from itertools import chain, islice

import numpy as np

from newsnav.english import topics as english
from newsnav.english.fields import FIELDS, Field
from newsnav.english.places import Country, countries, country, parts
from newsnav.english.words import FUNCTION_WORDS
from newsnav.index.news import News
from newsnav.index.records import Article
from newsnav.language.analysis import Vectors
from newsnav.language.embedder import embed
from newsnav.language.lexicon import stems, tokens

Fits = dict[int, float]  # by article id: how squarely it is on the topic, from 0 to 1

# An article's nearness to a field is its cosine with a description of it, less a share of any other field's lead.
RIVALRY, MOST_BEHIND = 0.6, 0.17  # that share, and the lead that rules the article out
NEAR, SURE = 0.27, 0.45  # the least nearness, whose fit is a half, and that which leaves no doubt
LIGHT, LIGHTER_BY = 0.17, 0.06  # a light story's cosine with something light, and its margin over anything grave
NEWEST_STORIES = 600  # among which news from abroad is looked for
LEAST_ABROAD = 0.4
_BY_NAME = {tuple(stems(name)): field for field in FIELDS for name in field.names}


def broad_fits(topic: str, news: News) -> Fits | None:
    """None if the topic is not of these kinds."""
    if field := field_called(topic):
        return in_field(field, news)
    if is_light(topic):
        return _light(news)
    return _abroad(_left_out(topic), news) if is_abroad(topic) else None


def is_broad(topic: str) -> bool:
    return bool(field_called(topic)) or is_light(topic) or is_abroad(topic)


def field_called(topic: str) -> Field | None:
    return _BY_NAME.get(tuple(stems(" ".join(_content(topic)))))


def is_light(topic: str) -> bool:
    words = set(_content(topic)) - english.DEGREES - english.LESS
    is_negated = not english.LESS.isdisjoint(tokens(topic))
    return bool(words) and words <= (english.HEAVY_WORDS if is_negated else english.LIGHT_WORDS)


def is_abroad(topic: str) -> bool:
    words = set(tokens(topic)) - (FUNCTION_WORDS - english.ABROAD) - english.REQUEST_WORDS
    return _left_out(topic) is not None or (bool(words) and words <= english.ABROAD)


def _content(topic: str) -> list[str]:
    return [word for word in tokens(topic) if word not in FUNCTION_WORDS and word not in english.REQUEST_WORDS]


def in_field(field: Field, news: News) -> Fits:
    """The articles that are near to this field, or to one within it, and not much nearer to another."""

    def find() -> Fits:
        members = [each for each in FIELDS if each is field or each.within == field.names[0]]
        own = news.search.nearest(np.vstack([_vectors(each.descriptions) for each in members]))
        best = news.search.nearest(np.vstack([_vectors(each.descriptions) for each in FIELDS]))
        near = {n: own[n] - RIVALRY * (best[n] - own[n]) for n in own if best[n] - own[n] <= MOST_BEHIND}
        return {
            n: float(np.interp(nearness, (NEAR, SURE), (0.5, 1.0)))
            for n, nearness in near.items()
            if nearness >= NEAR and _has_a_meaning(news.articles.get(n))
        }

    return news.remember(("field", field.names[0]), find)


def _has_a_meaning(article: Article | None) -> bool:
    """The vector of a headline of a word or two is near to any other single word."""
    return article is not None and article.title.count(" ") > 1


@cache
def _vectors(descriptions: tuple[str, ...]) -> Vectors:
    return embed(list(descriptions))


def _light(news: News) -> Fits:
    """The articles that are nearer to some light subject than to any grave one."""
    light, grave = (news.search.nearest(_vectors(subjects)) for subjects in (english.LIGHT, english.GRAVE))
    return {
        n: min(1.0, 0.4 + 3 * (cosine - grave[n]))
        for n, cosine in light.items()
        if cosine >= max(LIGHT, grave[n] + LIGHTER_BY)
        and (article := news.articles.get(n))
        and _has_a_meaning(article)
        and not article.opinion
        and english.GRAVE_WORDS.isdisjoint(tokens(article.title))
    }


def _left_out(topic: str) -> Country | None:
    return country(outside[1]) if (outside := english.OUTSIDE.fullmatch(topic)) else None


def _abroad(home: Country | None, news: News) -> Fits:
    """The articles whose commonest words name another country, more than they name the home."""
    stories = islice(chain.from_iterable(news.days.values()), NEWEST_STORIES)
    profiles = news.search.profiles(article.id for _, story in stories for article in story.articles)
    named = {n: _countries(profile.terms) for n, profile in profiles.items() if profile.terms}
    counts = Counter(chain.from_iterable(named.values()))
    home = home or max(filter(None, map(country, english.HOMES)), key=counts.__getitem__)
    at_home, fits = {home, *parts(home)}, {}
    for n, shares in named.items():
        away = max((share for place, share in shares.items() if place not in at_home), default=0)
        fits[n] = min(1.0, away) - min(1.0, sum(shares.get(place, 0) for place in at_home)) / 2
    return {n: fit for n, fit in fits.items() if fit >= LEAST_ABROAD}


def _countries(terms: Mapping[str, float]) -> dict[Country, float]:
    """How often an article names each, as a share of how often it has its commonest word."""
    shares: dict[Country, float] = defaultdict(float)
    commonest = max(terms.values())
    for term in terms:
        for form, place in _forms_ending().get(term, {}).items():
            shares[place] += min(terms.get(stem, 0) for stem in form) / commonest
    return {place: share for place, share in shares.items() if share}


@cache
def _forms_ending() -> dict[str, dict[tuple[str, ...], Country]]:
    """The stems of each form of a country's name, under the last of them."""
    found: dict[str, dict[tuple[str, ...], Country]] = defaultdict(dict)
    for place in countries():
        for form in (tuple(stems(form)) for form in place.forms if form not in english.ALSO_AT_HOME):
            found[form[-1]][form] = place
    return dict(found)
