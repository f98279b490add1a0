"""How well a listener's description, such as "the editor who quit", fits an article that says it in other words."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import islice

from newsnav.english.places import country
from newsnav.index.names import forms, mentions
from newsnav.index.news import News
from newsnav.index.records import Article
from newsnav.language.analysis import Vectors
from newsnav.language.embedder import embed
from newsnav.language.lexicon import LETTERS
from newsnav.language.reranker import rerank

OPENING = 3  # sentences that say what an article is about, its headline included
COSINE_WEIGHT = 20  # beside the cross-encoder's logit; the two then spread about equally
LEAST, FITTING = -10.0, 3.0  # scores: the lowest, and that from which an article is about what was described


def scores(description: str, articles: Iterable[Article], news: News) -> dict[Article, float]:
    """From about -10 to 25. An article that lacks every country and acronym of the description gets the least.

    One that is not analysed yet is left out.
    """
    names = [word for word in LETTERS.findall(description) if _is_acronym(word) or (country(word) and len(word) > 2)]
    spelt_out = _spelt_out(description, news)
    openings = {article: _opening(article, news) for article in articles}
    profiles = news.search.profiles(article.id for article in openings)

    def score(article: Article) -> float:
        if names and not any(mentions(openings[article], name, news) for name in names):
            return LEAST
        cosine = float(profiles[article.id].vector @ _vector(spelt_out))
        return _logit(spelt_out, openings[article]) + COSINE_WEIGHT * cosine

    return {article: score(article) for article in openings if article.id in profiles}


def nearest(description: str, news: News) -> dict[int, float]:
    """Each recent article's cosine with the description, the highest first."""
    return dict(news.search.alike(_vector(_spelt_out(description, news)), 10**6))


def _spelt_out(description: str, news: News) -> str:
    """The encoders ignore case, so "WHO" means nothing to them."""
    return LETTERS.sub(lambda word: _longest_form(word[0], news) if _is_acronym(word[0]) else word[0], description)


def _longest_form(acronym: str, news: News) -> str:
    return (
        acronym if country(acronym) else max([acronym, *sorted(forms(acronym, news))], key=lambda form: form.count(" "))
    )


def _is_acronym(word: str) -> bool:
    return word.isupper() and len(word) > 1


def _opening(article: Article, news: News) -> str:
    sentences = (each.parsed for each in news.sentences(article) if not (each.position and each.parsed.boilerplate))
    return " ".join(f"{sentence.spoken.rstrip('.')}." for sentence in islice(sentences, OPENING))


@lru_cache(256)
def _vector(description: str) -> Vectors:
    vector: Vectors = embed([description])[0]
    return vector


@lru_cache(4096)
def _logit(description: str, opening: str) -> float:
    """It outlasts a refresh, so that a mute or a taste costs a reading only of the articles that are new."""
    return rerank(description, [opening])[0]
