"""Which stories are about a topic, as opposed to mentioning it."""

import math
from datetime import datetime, time, timedelta

from newsnav.english.words import FUNCTION_WORDS
from newsnav.index.news import News
from newsnav.index.records import Article, Story
from newsnav.language.embedder import embed
from newsnav.language.lexicon import is_name, stems, tokens

_FILLER = FUNCTION_WORDS - {"us", "who"} | {"news", "story", "stories", "latest", "headlines", "today"}
MOST_TERMS = 8
CONSIDERED = 200
# The cosine between a topic and an article's opening that makes it about the topic, given where the words are.
IN_TITLE, IN_OPENING, IN_TEXT = 0.12, 0.26, 0.38
ONE_WORD_NOWHERE, NOWHERE = 0.35, 0.45


def stories_about(topic: str, news: News, limit: int) -> list[Story]:
    """The best first, and of equally good ones the latest."""
    words = [word for word in tokens(topic) if word not in _FILLER][:MOST_TERMS]
    if not words:
        return []
    terms, search = stems(" ".join(words)), news.search
    cosines = dict(search.alike(embed([" ".join(words)])[0], 10**6))
    # "Astronomy" finds a new planet, but "Norway" must not find Sweden.
    by_meaning = [] if any(map(is_name, words)) else list(cosines)[:CONSIDERED]
    needed = dict.fromkeys(by_meaning, NOWHERE if words[1:] else ONE_WORD_NOWHERE)
    for field, least in (("text", IN_TEXT), ("opening", IN_OPENING), ("title", IN_TITLE)):
        hits = search.matching(terms, CONSIDERED, every=True, within=field)
        needed |= {n: min(least, needed.get(n, least)) for n, _ in hits}
    scores: dict[str, float] = {}
    for article_id, least in needed.items():
        article = news.articles.get(article_id)
        cosine = cosines.get(article_id, IN_OPENING)  # an old or unanalysed article has none
        if article and cosine >= least:
            score = cosine - least / 2 - 0.08 * math.log1p(age(article, news))
            scores[article.story_id] = max(score, scores.get(article.story_id, score))
    return [news.stories[story_id] for story_id in sorted(scores, key=lambda story_id: -scores[story_id])[:limit]]


def lately(news: News) -> datetime:
    """The start of the day before the newest in the index."""
    return datetime.combine(next(iter(news.days)) - timedelta(days=1), time()).astimezone()


def age(article: Article, news: News) -> int:
    """Days before the newest day in the index."""
    return max(0, (next(iter(news.days)) - article.published.astimezone().date()).days)
