"""What the programme says of a story: whose headline, and which sentences after it."""

from collections.abc import Sequence

import numpy as np

from newsnav.conversation.memory import Memory
from newsnav.english.reporting import NO_NEWS_HEADLINE, POINTS_BACK, PREVIEW, TEASING_HEADLINE
from newsnav.index.keywords import keywords
from newsnav.index.news import News
from newsnav.index.passages import passage
from newsnav.index.records import Article, Sentence, Story
from newsnav.newsroom.excerpts import after, body, excerpts, is_on_the_point, opening, words_of
from newsnav.newsroom.staleness import overtaken
from newsnav.selection.coverage import RESTATED, Passage, activation, words_in
from newsnav.selection.narrator import Narrator
from newsnav.selection.novelty import is_repetition

__all__ = ["best_lead", "overtaken", "substance"]

DEPTH = 6  # sentences of the article that are considered
FEWEST_NEW = 5  # keywords that a sentence adds to the headline, if it is more than a rewording
NEW_SHARE = 0.45  # and the share of its own keywords that those must be
NEARBY = 3  # sentences after the first passage, within which a second starts
STRETCH = 1.4  # the first passage may have this many times the words asked for
ON_THE_STORY = 0.35  # the cosine with the headline or the first passage that a passage needs

MOST_CANDIDATES = 12
# What counts against a headline, in the units of its cosine with the story's other articles.
OPINION, OVERTAKEN, NO_NEWS, MINOR, TEASING, FORESEEING, ODD_LENGTH = 3.0, 1.0, 0.6, 0.5, 0.15, 0.05, 0.15
OFF_THE_POINT = 0.2  # its article opens with no sentence that could follow it
THIN = {"full": 0.0, "summary": 0.08, "headline": 0.25}
PER_DAY_OF_AGE = 0.2
HEADLINE_WORDS = range(5, 19)


def substance(story: Story, news: News, memory: Memory, narrator: Narrator, words: int) -> list[Sentence]:
    """One or two unheard passages of the lead article, of about `words` in all, to follow its headline."""
    article = story.lead
    headline, main = news.sentences(article)[0], opening(article, news)
    heard = [frozenset(sentence.words.split()) for sentence in memory.on(story.articles) if not sentence.headline]
    known = keywords(headline).union(*heard)

    def is_fresh(found: Passage) -> bool:
        unheard = not any(sentence.key in memory.heard or sentence.key == headline.key for sentence in found)
        return unheard and not any(is_repetition(each, heard) or overtaken(each, story, news) for each in found)

    def faults(found: Passage) -> tuple[bool, ...]:
        new = len(words_of(found) - keywords(headline))
        rewording = new < max(FEWEST_NEW, NEW_SHARE * len(words_of(found)))
        early, deep = bool(main) and found[-1].position < main[-1].position, found[0] not in body(article, news)[:DEPTH]
        aside = all(one.vector @ other.vector < ON_THE_STORY for one in found for other in (headline, *main))
        leans = bool(POINTS_BACK.match(found[0].parsed.spoken))
        return deep or aside, leans, words_in(found) > STRETCH * words, rewording, early

    standing_alone = (excerpt.passage for excerpt in excerpts(article, news, known, 2 * DEPTH))
    in_order = (found for sentence in body(article, news)[:DEPTH] if (found := passage(sentence, news)))
    first = min(filter(is_fresh, standing_alone), key=faults, default=()) or next(filter(is_fresh, in_order), ())
    if not first:
        return []
    importance, told = narrator.importance(news.sentences(article)), (headline, *first)
    further = (after(first, found) for _, found in excerpts(article, news, known | words_of(first), DEPTH))
    nearby = (found for found in further if found and found[0].position <= first[-1].position + NEARBY)
    fitting = [found for found in nearby if words_in(first + found) <= words and _adds(found[-1], told)]
    return [*first, *max(filter(is_fresh, fitting), key=lambda found: importance[found[-1].position], default=())]


def _adds(sentence: Sentence, told: Sequence[Sentence]) -> bool:
    on_the_story = any(sentence.vector @ other.vector >= ON_THE_STORY for other in told)
    return on_the_story and activation(told, [sentence]).max() < RESTATED


def best_lead(story: Story, news: News) -> Article:
    """The article whose headline a presenter would read: current, factual, self-contained and on the main point."""
    if len(story.articles) == 1:
        return story.lead
    latest = sorted(story.articles, key=lambda article: (article.opinion, -article.published.timestamp(), article.id))
    candidates = tuple(latest[:MOST_CANDIDATES])
    return news.remember(("best lead", candidates), lambda: _best_of(Story(story.id, candidates), news))


def _best_of(story: Story, news: News) -> Article:
    headlines = [news.sentences(article)[0] for article in story.articles]
    vectors = np.array([headline.vector for headline in headlines])  # (articles, width)
    centrality = (vectors @ vectors.sum(axis=0) - 1) / (len(headlines) - 1)
    merits = centrality - [_demerit(headline, story, news) for headline in headlines]
    return story.articles[int(merits.argmax())]


def _demerit(headline: Sentence, story: Story, news: News) -> float:
    article, text, first = headline.article, headline.parsed.spoken, opening(headline.article, news)
    return (
        OPINION * article.opinion
        + OVERTAKEN * overtaken(headline, story, news)
        + NO_NEWS * bool(NO_NEWS_HEADLINE.search(article.title))
        + MINOR * article.minor
        + TEASING * bool(TEASING_HEADLINE.search(text))
        + FORESEEING * bool(PREVIEW.search(text))
        + ODD_LENGTH * (len(text.split()) not in HEADLINE_WORDS)
        + OFF_THE_POINT * (article.extent == "full" and not (first and is_on_the_point(first, news)))
        + THIN[article.extent]
        + PER_DAY_OF_AGE * min((story.updated - article.published).total_seconds() / 86_400, 2)
    )
