"""What the programme says of a story: whose headline, and which sentences after it."""

from collections.abc import Sequence

import numpy as np

from newsnav.conversation.memory import Memory
from newsnav.english.events import is_whole
from newsnav.english.pointing import points_back
from newsnav.english.reporting import NO_NEWS_HEADLINE, PREVIEW, TEASING_HEADLINE, is_statement
from newsnav.index.keywords import Keywords, keywords
from newsnav.index.news import News
from newsnav.index.passages import passage
from newsnav.index.records import Article, Sentence, Story
from newsnav.newsroom.excerpts import after, body, excerpts, is_clear, is_on_the_point, next_after, opening, words_of
from newsnav.newsroom.staleness import overtaken
from newsnav.selection.coverage import RESTATED, Passage, activation, words_in
from newsnav.selection.narrator import Narrator
from newsnav.selection.novelty import is_repetition

__all__ = ["best_lead", "overtaken", "substance"]

DEPTH = 8  # sentences of the article that are considered
FEWEST_NEW = 4  # keywords that a sentence adds to the headline, if it is more than a rewording
STRETCH = 1.4  # the first passage may have this many times the words asked for
LONG = 45  # words, which it may have in any case
ROOM = 0.4  # the share of the words asked for that must be left before another sentence is told
ON_THE_STORY = 0.33  # the cosine with the headline, or with what was told, that a passage needs

MOST_CANDIDATES = 12
# What counts against a headline, in the units of its cosine with the story's other articles.
OPINION, OVERTAKEN, NO_NEWS, MINOR, TEASING, FORESEEING, ODD_LENGTH = 3.0, 1.0, 0.6, 0.5, 0.15, 0.05, 0.15
DOUBT = 0.4  # that it reports an event
OFF_THE_POINT = 0.2  # its article opens with no sentence that could follow it
THIN = {"full": 0.0, "summary": 0.08, "headline": 0.25}
PER_DAY_OF_AGE = 0.2
HEADLINE_WORDS = range(5, 19)


def substance(story: Story, news: News, memory: Memory, narrator: Narrator, words: int) -> list[Sentence]:
    """What follows the headline: one unheard passage that needs no other, and more only if `words` leave much room.

    It is nothing if the article has no such passage, since a headline alone is better than a stray sentence.
    """
    article = story.lead
    headline = news.sentences(article)[0]
    heard = [frozenset(sentence.words.split()) for sentence in memory.on(story.articles) if not sentence.headline]
    known = keywords(headline).union(*heard)

    def is_fresh(found: Passage) -> bool:
        unheard = not any(sentence.key in memory.heard or sentence.key == headline.key for sentence in found)
        return unheard and not any(is_repetition(each, heard) or overtaken(each, story, news) for each in found)

    fresh = (found for found in _openings(article, news, known, words) if is_fresh(found))
    if not (told := [*next(fresh, ())]):
        return []
    while (
        words - words_in(told) >= ROOM * words
        and (following := next_after(told[-1], news))
        and (found := after(tuple(told), passage(following, news)))
        and words_in([*told, *found]) <= words
        and (importance := narrator.importance(news.sentences(article)))[following.position] >= np.median(importance)
        and is_fresh(found)
        and _adds(following, [headline, *told])
    ):
        told += found
    return told


def _openings(article: Article, news: News, known: Keywords, words: int) -> list[Passage]:
    """The best first. That is the article's own opening, unless it only rewords the headline and the next is clear."""
    headline, main = news.sentences(article)[0], opening(article, news)
    if article.extent != "full":  # a feed's summary is written to be read under its headline
        return [found for sentence in body(article, news)[:DEPTH] if (found := passage(sentence, news))]

    def faults(found: Passage) -> tuple[bool, ...]:
        rewording = len(words_of(found) - keywords(headline)) < FEWEST_NEW
        early = bool(main) and found[-1].position < main[-1].position
        elsewhere = found != main and not (main and found[0] == next_after(main[-1], news))
        return words_in(found) > max(STRETCH * words, LONG), elsewhere, rewording, early

    def is_near(found: Passage) -> bool:
        return float(found[0].vector @ headline.vector) >= ON_THE_STORY or found[0] == body(article, news)[0]

    passages = [excerpt.passage for excerpt in excerpts(article, news, known, DEPTH)]
    usable = [found for found in passages if is_clear(found, known) and is_near(found)]
    first = [found for found in passages[:1] if not points_back(found[0].parsed.spoken)]
    return sorted(usable, key=faults) or [found for found in first if found[0] == body(article, news)[0]]


def _adds(sentence: Sentence, told: Sequence[Sentence]) -> bool:
    on_the_story = any(sentence.vector @ other.vector >= ON_THE_STORY for other in told)
    is_new = activation(told, [sentence]).max() < RESTATED
    return on_the_story and is_new and is_statement(sentence.parsed.spoken) and is_whole(sentence.parsed)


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
        + DOUBT * (1 - article.hard_news)
        + MINOR * article.minor
        + TEASING * bool(TEASING_HEADLINE.search(text))
        + FORESEEING * bool(PREVIEW.search(text))
        + ODD_LENGTH * (len(text.split()) not in HEADLINE_WORDS)
        + OFF_THE_POINT * (article.extent == "full" and not (first and is_on_the_point(first, news)))
        + THIN[article.extent]
        + PER_DAY_OF_AGE * min((story.updated - article.published).total_seconds() / 86_400, 2)
    )
