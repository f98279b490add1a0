"""Why a story matters, and what happens next, where its articles say so."""

from collections.abc import Sequence

import numpy as np

from newsnav.conversation.memory import Memory
from newsnav.english.pointing import points_back
from newsnav.index.news import News
from newsnav.index.records import Sentence, Story
from newsnav.language.implications import CONSEQUENCE, NEXT_STEP, log_odds
from newsnav.newsroom.attribution import day_of
from newsnav.newsroom.excerpts import body, excerpts, opening, top, words_of
from newsnav.newsroom.staleness import has_passed, overtaken
from newsnav.selection.coverage import Option, most_informative, words_in
from newsnav.selection.novelty import is_raw
from newsnav.selection.selector import Array

WORDS, PASSAGES = 70, 2
MOST_ARTICLES = 6
DEPTH = 40  # sentences of each article that are read
ON_THE_STORY = 0.25  # the cosine that a sentence needs with the lead article's opening, unless it is near the top
NEAR_THE_TOP = 12  # sentences, within which an article seldom turns to another matter
LEAST = {CONSEQUENCE: -0.2, NEXT_STEP: 0.6}  # log odds, for a sentence at the top that has the usual nearness
USUAL_NEARNESS, NEAR = 0.4, 0.6  # cosines with that opening; a higher one than NEAR earns no more
PER_NEARNESS, PER_SENTENCE_DOWN, PER_DAY_BEHIND = 4.0, 0.025, 0.5  # log odds
SAME_POINT = 0.55  # the cosine from which two sentences make one point
THE_EVENT_AGAIN = 0.74  # and from which a sentence only rewords the opening
RUNNER_UP = 0.6  # a second passage is of the same article as the best, and is worth at least this share of it


def significance(story: Story, news: News, memory: Memory) -> list[Sentence]:
    """The sentences on its consequences. Nothing, if its articles state none."""
    return _best(CONSEQUENCE, story, news, memory)


def outlook(story: Story, news: News, memory: Memory) -> list[Sentence]:
    """The sentences on steps that are still ahead. Nothing, if its articles state none."""
    return _best(NEXT_STEP, story, news, memory)


def _best(kind: str, story: Story, news: News, memory: Memory) -> list[Sentence]:
    """Heard sentences are given only if there are no others, since it would be false that the articles don't say."""
    options = _options(kind, story, news)
    options = [o for o in options if all(sentence.key not in memory.heard for sentence in o.passage)] or options
    if (best := max(options, key=lambda option: option.worth, default=None)) is None:
        return []
    options = [
        o for o in options if o.worth >= RUNNER_UP * best.worth and o.passage[0].article == best.passage[0].article
    ]
    chosen = most_informative(options, words=WORDS, most=PASSAGES, expresses=_same_point)
    chosen.sort(key=lambda option: -option.worth)
    return [sentence for option in chosen for sentence in option.passage]


def _same_point(told: Sequence[Sentence], pieces: Sequence[Sentence]) -> Array:
    """Two outlets mostly name the same consequence or step, so a looser likeness than usual counts as a repetition."""
    return np.array([[one.vector @ other.vector >= SAME_POINT for other in pieces] for one in told], float)


def _options(kind: str, story: Story, news: News) -> list[Option]:
    subject = top(story.lead, news, 1)
    today = news.remember("latest day", lambda: max(a.published for a in news.articles.values()).astimezone().date())
    options = []
    for article in story.articles[:MOST_ARTICLES]:
        if article.opinion and article != story.lead:
            continue
        behind = PER_DAY_BEHIND * max(0, (day_of(story.lead) - day_of(article)).days)
        margins = {each: _margin(kind, each, subject) - behind for each in body(article, news)[:DEPTH]}
        if max(margins.values(), default=0) <= 0:
            continue
        for sentence, found in excerpts(article, news, words_of(subject), DEPTH):
            if (
                margins[sentence] <= 0
                or words_in(found) > WORDS
                or points_back(found[0].parsed.spoken)
                or any(map(is_raw, found))
            ):
                continue
            is_the_event = article.extent == "full" and any(
                sentence.vector @ each.vector >= THE_EVENT_AGAIN for each in opening(article, news)
            )
            if not is_the_event and not has_passed(sentence, today) and not overtaken(sentence, story, news):
                options.append(Option(found, margins[sentence] / len(found)))
    return options


def _margin(kind: str, sentence: Sentence, subject: Sequence[Sentence]) -> float:
    """Above zero if it is of that kind, and about the story rather than another matter that its article turns to."""
    nearness = max(float(sentence.vector @ other.vector) for other in subject)
    if nearness < ON_THE_STORY and sentence.position > NEAR_THE_TOP:
        return 0.0
    odds = log_odds(kind, sentence.parsed.spoken) - LEAST[kind]
    return odds + PER_NEARNESS * (min(nearness, NEAR) - USUAL_NEARNESS) - PER_SENTENCE_DOWN * sentence.position
