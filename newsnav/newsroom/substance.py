"""What the programme says of a story: whose headline, and which sentences after it."""

from collections.abc import Sequence

import numpy as np

from newsnav.conversation.memory import Memory
from newsnav.english.events import is_whole
from newsnav.english.reporting import NO_NEWS_HEADLINE, PREVIEW, TEASING_HEADLINE, is_statement
from newsnav.index.keywords import Keywords, keywords
from newsnav.index.news import News
from newsnav.index.passages import passage
from newsnav.index.records import Article, Sentence, Story
from newsnav.newsroom.excerpts import (
    POSSIBLE,
    SURE,
    after,
    body,
    excerpts,
    is_clear,
    is_near,
    is_speech,
    needs_its_headline,
    next_after,
    opening,
    words_of,
)
from newsnav.newsroom.staleness import is_behind, overtaken
from newsnav.selection.coverage import RESTATED, Passage, activation, words_in
from newsnav.selection.narrator import Narrator
from newsnav.selection.novelty import is_raw, is_repetition

DEPTH = 8  # sentences of the article that are considered
FEWEST_NEW = 4  # keywords that a sentence adds to the headline, if it is more than a rewording
LONG = 45  # words, beyond which the sentence after the opening does not stand in for it
ROOM = 0.4  # the share of the words asked for that must be left before another sentence is told
ON_THE_STORY = 0.33  # the cosine with the headline, or with what was told, that a passage needs

MAIN_POINT, PER_SENTENCE_DOWN = 0.35, 0.01  # the cosine with the headline that a feature's sentence needs, and its loss
LIKELY = 0.5  # the chance that an opening needs, to stand in for a headline that is fit to be read
SAME_WORDS, SAME_MEANING = 0.5, 0.62  # the share of its keywords, or the cosine, by which an opening says the same

MOST_CANDIDATES = 12
# What counts against a headline, in the units of its cosine with the story's other articles.
OPINION, OVERTAKEN, NO_NEWS, MINOR, TEASING, FORESEEING, ODD_LENGTH = 3.0, 1.0, 0.6, 0.5, 0.15, 0.05, 0.15
DOUBT = 0.4  # that it reports an event
NO_OPENING = 0.45  # no sentence of its article says what happened
THIN = {"full": 0.0, "summary": 0.08, "headline": 0.25}
PER_DAY_OF_AGE = 0.2
HEADLINE_WORDS = range(5, 19)


def substance(story: Story, news: News, memory: Memory, narrator: Narrator, words: int) -> list[Sentence]:
    """What follows the headline or stands for it: one unheard passage, and more only if `words` leave much room.

    It is nothing if the article has no such passage, since a headline alone is better than a stray sentence.
    """
    article = story.lead
    headline = news.sentences(article)[0]
    heard = [frozenset(sentence.words.split()) for sentence in memory.on(story.articles) if not sentence.headline]
    known = keywords(headline).union(*heard)

    def is_fresh(found: Passage) -> bool:
        unheard = not any(sentence.key in memory.heard or sentence.key == headline.key for sentence in found)
        return unheard and not any(is_repetition(each, heard) or overtaken(each, story, news) for each in found)

    openings = _openings(article, news, known) if headline.key in memory.heard else [opening(article, news)]
    fresh = (found for found in openings if is_fresh(found))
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


def _openings(article: Article, news: News, known: Keywords) -> list[Passage]:
    """The best first. That is the article's own opening, unless it only rewords the headline and the next is clear."""
    if article.extent != "full":  # a feed's summary is written to be read under its headline
        passages = [found for sentence in body(article, news)[:DEPTH] if (found := passage(sentence, news))]
        if passages and is_speech(passages[0][0]):
            passages.sort(key=lambda found: not is_clear(found, known))
        return passages
    if not (main := opening(article, news, SURE)):
        return _main_points(article, news, known)
    following = next_after(main[-1], news)
    onward = after(main, passage(following, news)) if following else ()
    usable = [main] if main[0].position else []
    if onward and is_clear(onward, known) and words_in(onward) <= LONG:
        rewords = len(words_of(main) - known) < FEWEST_NEW
        usable.insert(0 if rewords else 1, onward)
    return usable


def _main_points(article: Article, news: News, known: Keywords) -> list[Passage]:
    """A feature or a column has no opening, but somewhere near its top it says what its headline means."""
    headline = news.sentences(article)[0]
    nearness: dict[Passage, float] = {
        found: float(sentence.vector @ headline.vector) - PER_SENTENCE_DOWN * sentence.position
        for sentence, found in excerpts(article, news, known, 2 * DEPTH)
        if found == (sentence,) and is_clear(found, known) and not is_raw(sentence)
        if words_in(found) <= LONG and len(words_of(found) - known) >= FEWEST_NEW
    }
    return sorted((found for found in nearness if nearness[found] >= MAIN_POINT), key=lambda found: -nearness[found])


def has_fit_headline(article: Article, news: News) -> bool:
    """False if its headline would mislead: it foresees what the text reports, or is about something else."""
    headline, first = news.sentences(article)[0], opening(article, news, POSSIBLE)
    if article.extent != "full" or not first or headline in first:
        return True
    return not (is_behind(headline, first) or (opening(article, news, SURE) and not is_near(first, headline)))


def needs_no_headline(article: Article, news: News) -> bool:
    """A presenter would go straight to its opening, because the headline is unfit, only teases, or says the same."""
    headline, first = news.sentences(article)[0], opening(article, news, SURE)
    if article.opinion or headline in first:
        return False
    if article.extent != "full":
        return bool(opening(article, news, LIKELY)) and not needs_its_headline(first, news)
    teases = TEASING_HEADLINE.search(headline.parsed.spoken) or NO_NEWS_HEADLINE.search(article.title)
    is_needless = opening(article, news, LIKELY) and (teases or _says_the_same(first, headline))
    return bool(is_needless) or not has_fit_headline(article, news)


def _says_the_same(found: Passage, headline: Sentence) -> bool:
    shared = len(words_of(found) & keywords(headline)) / max(len(keywords(headline)), 1)
    return shared >= SAME_WORDS or any(each.vector @ headline.vector >= SAME_MEANING for each in found)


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
    article, text = headline.article, headline.parsed.spoken
    return (
        OPINION * article.opinion
        + OVERTAKEN * overtaken(headline, story, news)
        + NO_NEWS * bool(NO_NEWS_HEADLINE.search(article.title))
        + DOUBT * (1 - article.hard_news)
        + MINOR * article.minor
        + TEASING * bool(TEASING_HEADLINE.search(text))
        + FORESEEING * bool(PREVIEW.search(text) or not has_fit_headline(article, news))
        + ODD_LENGTH * (len(text.split()) not in HEADLINE_WORDS)
        + NO_OPENING * (article.extent == "full" and not opening(article, news, SURE))
        + THIN[article.extent]
        + PER_DAY_OF_AGE * min((story.updated - article.published).total_seconds() / 86_400, 2)
    )
