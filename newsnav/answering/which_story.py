"""Which story a question is about: the open one, one that was heard lately, or any other in the index."""

import math
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from newsnav.answering.features import Columns, as_features, shares_of
from newsnav.answering.layout import Column, Features
from newsnav.answering.query import Query, Term
from newsnav.answering.ranker import Network
from newsnav.answering.records import Question
from newsnav.answering.scope import standing
from newsnav.answering.topics import lately
from newsnav.index.news import News
from newsnav.index.records import Article, Sentence, Story
from newsnav.language.analysis import Vectors
from newsnav.language.lexicon import stems

SEARCHED, MOST_OTHERS = 8, 4  # articles from each search of the index, and the stories among them that are weighed
ALIKE = 3  # articles that are found by meaning
MOST_HEARD = 3  # of the stories heard lately, those whose headlines have most of the question
OF_THE_OPEN_STORY = 4  # articles
USUAL_INDEX = 700  # articles, as in training
OPENING = 4  # sentences, with the headline


@dataclass(frozen=True)
class Candidates:
    stories: list[Story]  # the open one first, and each of the others led by the article that fits best
    features: Features
    priors: Column  # log odds for what the model can't learn: the recent before the old, and reports before opinion

    def weighed(self, network: Network) -> list[tuple[Story, float]]:
        """With the chance that the question is about each, the likeliest first."""
        scores = network(self.features) + self.priors
        chances = np.exp(scores - np.logaddexp.reduce(scores))
        return [(self.stories[row], float(chances[row])) for row in np.argsort(-chances, kind="stable")]


@dataclass(frozen=True)
class _Outline:
    """An article's stems, and its sentences' vectors."""

    sentences: list[frozenset[str]]
    opening: frozenset[str]
    whole: frozenset[str]
    vectors: Vectors


def candidates(query: Query, question: Question, news: News) -> Candidates | None:
    """None if there is no story to ask about."""
    own = [a for a in question.story.articles if question.allows(a)][:OF_THE_OPEN_STORY] if question.story else []
    heard, found = _heard(query, question), _found(query, question, news)
    groups = dict.fromkeys(filter(None, [tuple(own), *((article,) for article in (*heard, *found))]))
    if not groups:
        return None
    order = {story.id: number for number, story in enumerate(question.heard)}
    rows, stories, priors = [], {}, []
    for articles in groups:
        first, is_open = articles[0], articles[0] in own
        if first.story_id not in stories:
            fits = [_fit(query, _outline(news.sentences(article)), news) for article in articles]
            row = {name: max(fit[name] for fit in fits) for name in fits[0]}
            rows.append(row | {"open": is_open, "heard": 0.9 ** order.get(first.story_id, np.inf)})
            stories[first.story_id] = (
                question.story if is_open and question.story else news.story_of(first).led_by(first)
            )
            priors.append(0 if is_open or first.story_id in order else standing(first, news) / 2)
    features = as_features({name: [row[name] for row in rows] for name in rows[0]}, len(rows))
    features |= as_features(_of_the_question(query, features["open"]), len(rows))
    return Candidates(list(stories.values()), features, np.array(priors, np.float32))


def _heard(query: Query, question: Question) -> list[Article]:
    leads = [story.lead for story in question.heard if question.allows(story.lead)]
    wanted = {term.stem for term in query.naming}
    return sorted(leads, key=lambda lead: -len(wanted.intersection(stems(lead.title))))[: MOST_HEARD * bool(wanted)]


def _found(query: Query, question: Question, news: News) -> list[Article]:
    """The best match of each of a few stories by BM25, and the recent articles that mean most nearly the same."""
    if not (terms := [term.stem for term in query.naming]) or not news.articles:
        return []
    hits = news.search.matching(terms, SEARCHED) + news.search.matching(terms, SEARCHED, since=lately(news))
    heard = {story.id for story in question.heard}

    def allowed(number: int) -> Article | None:
        article = news.articles.get(number)
        return article if article and article.story_id != query.story_id and question.allows(article) else None

    odds = {
        article: 10 * score / hits[0][1] + standing(article, news) + 2 * (article.story_id in heard)
        for number, score in hits
        if (article := allowed(number))
    }
    best: dict[str, Article] = {}
    for article in sorted(odds, key=lambda article: -odds[article]):
        best.setdefault(article.story_id, article)
    alike = (allowed(number) for number, _ in news.search.alike(query.vector, ALIKE))
    return [*list(best.values())[:MOST_OTHERS], *filter(None, alike)]


def _fit(query: Query, outline: _Outline, news: News) -> dict[str, float]:
    """How much of the question an article has. A share is of its words, and a sum grows with their number."""
    terms = query.naming
    weights = np.array([(term.rarity + 2 * _specificity(term, news)) / 3 for term in terms])
    parts = [outline.opening, outline.whole, *outline.sentences]
    opening, whole, *sentences = np.array([[term.stem in part for term in terms] for part in parts], np.float32)
    best = max(sentences, key=lambda held: float(held @ weights))
    often = np.log1p(np.sum(sentences, axis=0))
    names, cosines = np.array([term.name for term in terms], np.float32), outline.vectors @ query.vector
    places = {"headline": sentences[0], "opening": opening, "sentence": best, "whole": whole, "often": often}
    return {
        **{f"{name}_share": float(held @ shares_of(weights)) for name, held in places.items()},
        **{f"{name}_sum": float(held @ weights) for name, held in places.items()},
        "words_in_opening": min(float(opening.sum()), 4),
        "rarest_held": float((whole * weights).max(initial=0)),
        "all_held": float(whole.all()),
        "names_in_opening": float((opening * names).any()),
        "names_held": float((whole >= names).all() and names.any()),
        "headline_cosine": float(cosines[0]),
        "opening_cosine": float(cosines[:OPENING].max()),
        "best_cosine": float(cosines.max()),
    }


def _specificity(term: Term, news: News) -> float:
    """A name that few articles have is telling, however small the index is."""
    in_a_usual_index = 1 - math.log(news.search.frequency(term.stem) + 1, USUAL_INDEX)
    return max(news.search.specificity(term.stem), term.name * in_a_usual_index)


def _of_the_question(query: Query, is_open: Column) -> Columns:
    """What a question's own form says for the open story."""
    forms = {
        "terms": np.log1p(len(query.naming)),
        "leans": query.leans,
        "pronoun": query.pronoun,
        "another": query.another,
        "wants_words": query.wants == "words",
        "yes_or_no": query.yes_or_no,
        "has_a_name": any(term.name for term in query.naming),
        "points_back": query.points_back,
    }
    return {f"open_and_{name}": is_open * value for name, value in forms.items()}


@lru_cache(128)
def _outline(sentences: tuple[Sentence, ...]) -> _Outline:
    held = [frozenset(stems(" ".join((each.parsed.spoken, *each.parsed.words)))) for each in sentences]
    vectors = np.array([each.vector for each in sentences])
    return _Outline(held, frozenset[str]().union(*held[:OPENING]), frozenset[str]().union(*held), vectors)
