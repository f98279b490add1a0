"""What to volunteer: sentences like the last one said, about what the listener has been asking about."""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache

from newsnav.answering.matching import Pattern
from newsnav.answering.topics import age
from newsnav.english.words import FUNCTION_WORDS
from newsnav.index.news import News
from newsnav.index.records import Article, Sentence, Story
from newsnav.language.lexicon import stems, tokens

FOCUSES = 3
ARTICLES = 3  # of the open story, and of other stories
FADING = 0.6  # the weight of each focus beside the one after it
# Cosines. A sentence of another story must be about the same thing, not only use the same word.
FOLLOWS, SAME_SUBJECT, SAME_STORYLINE = 0.5, 0.4, 0.35


def related(
    focuses: Sequence[str], last_sentence: Sentence | None, story: Story | None, news: News, limit: int
) -> list[Sentence]:
    """The best first. `focuses` are oldest first."""
    wanted = [terms for focus in reversed(focuses[-FOCUSES:]) if (terms := _terms(focus))]
    anchor = last_sentence or (news.sentences(story.lead)[0] if story else None)
    scores = {}
    for article in story.articles[:ARTICLES] if story else ():
        for sentence, focus in _on_focus(article, wanted, news):
            likeness = float(sentence.vector @ anchor.vector) if anchor else 0
            if focus or likeness >= FOLLOWS:
                scores[sentence] = 0.3 + focus + likeness
    for article in _other_stories(wanted, anchor, story, news):
        for sentence, focus in _on_focus(article, wanted, news):
            likeness = float(sentence.vector @ anchor.vector) if anchor else SAME_SUBJECT
            if focus and likeness >= SAME_SUBJECT and not sentence.parsed.dangling:
                scores[sentence] = focus + likeness - 0.03 * math.log1p(age(article, news))
    fresh = (sentence for sentence in scores if not anchor or sentence.key != anchor.key)
    best = sorted(fresh, key=lambda sentence: -scores[sentence])[:limit]
    if anchor and best:
        pattern = Pattern(anchor.parsed.frames[:3], news.search.statistics, anchor.article.category)
        best.sort(key=lambda sentence: -scores[sentence] - 0.2 * pattern.match(sentence).related)
    return best


def _terms(focus: str) -> frozenset[str]:
    return frozenset(stems(" ".join(word for word in tokens(focus) if word not in FUNCTION_WORDS))[:6])


def _on_focus(article: Article, wanted: Sequence[frozenset[str]], news: News) -> Iterator[tuple[Sentence, float]]:
    """Each sentence that could be volunteered, and how fully it names the most recent focus that it names at all."""
    sentences = news.sentences(article)
    for sentence, held in zip(sentences, _stems(sentences), strict=True):
        if not sentence.parsed.boilerplate:
            shares = ((len(terms & held) / len(terms), FADING**n) for n, terms in enumerate(wanted))
            yield sentence, max((share * weight for share, weight in shares if share >= 0.5), default=0)


@lru_cache(128)
def _stems(sentences: tuple[Sentence, ...]) -> list[frozenset[str]]:
    return [frozenset(stems(sentence.parsed.spoken)) for sentence in sentences]


def _other_stories(
    wanted: Sequence[frozenset[str]], anchor: Sentence | None, story: Story | None, news: News
) -> list[Article]:
    """Those that open on a focus, and whose headlines are like that of the article being heard."""
    searches = (news.search.matching(terms, 2 * ARTICLES, every=True, within="first_sentences") for terms in wanted)
    hits = [n for found in searches for n, _ in found]
    articles = (news.articles[n] for n in dict.fromkeys(hits) if n in news.articles)
    others = [article for article in articles if story is None or article.story_id != story.id][: 2 * ARTICLES]
    if anchor:
        headline = news.sentences(anchor.article)[0].vector
        others = [article for article in others if news.sentences(article)[0].vector @ headline >= SAME_STORYLINE]
    return others[:ARTICLES]
