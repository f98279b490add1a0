"""What a story's new articles add, for a listener who was told it.

Every outlet has its own words for one event, so new words alone are no update.
"""

from collections.abc import Sequence

from newsnav.conversation.memory import Memory
from newsnav.english.claims import SPEECH
from newsnav.english.figures import TOLLS
from newsnav.english.reporting import (
    LIGHT_VERBS,
    NO_NEWS_HEADLINE,
    REVERSAL,
    SPEECH_ACTS,
    is_ongoing,
    weekdays_in,
    without_foreseen,
)
from newsnav.index.conflicts import figures, gives
from newsnav.index.keywords import keywords
from newsnav.index.news import News
from newsnav.index.records import Article, Sentence, Story
from newsnav.language.lexicon import stems
from newsnav.newsroom.excerpts import SURE, opening, top
from newsnav.newsroom.staleness import overtaken, recounted, reverses
from newsnav.selection.coverage import Passage

COMPARED = 6  # articles on each side
DEPTH = 30  # sentences of each earlier article, which stand for what was known
REWORDING = 0.87  # the cosine with an earlier sentence from which a new verb is only another word for it
SAME_DAY_REWORDING = 0.62  # the same, where the two name one day
ANOTHER_FACT = 0.54  # and below which a headline and its opening are news, whatever their verbs


def update(story: Story, news: News, memory: Memory) -> list[Sentence]:
    """The opening of the latest article with news since the story was told, or its headline if that has the news."""
    if not (heard := memory.on(story.articles)):
        return []
    last = max(sentence.at for sentence in heard)
    if all(article.first_seen <= last for article in story.articles):
        return []
    latest = sorted(story.articles, key=lambda article: (article.published, article.id), reverse=True)
    since = tuple(article for article in latest if article.first_seen > last)[:COMPARED]
    before = [article for article in latest if article.first_seen <= last]
    before = sorted(before, key=lambda article: article.id not in memory.by_article)[:COMPARED]
    found = news.remember(("update", since, tuple(before)), lambda: new_facts(since, before, news))
    return next((list(each) for each in found if all(sentence.key not in memory.heard for sentence in each)), [])


def new_facts(since: Sequence[Article], before: Sequence[Article], news: News) -> list[Passage]:
    """At most one passage for each article of `since`, in their order."""
    older = [sentence for article in before for sentence in top(article, news, DEPTH)]
    tops = [sentence for article in before for sentence in top(article, news, 3)]
    known = {stem for sentence in older for stem in _stems_of_facts(sentence)}
    found, story = [], Story("", (*since, *before))
    for article in since if before else ():
        headline = news.sentences(article)[0]
        if article.opinion or article.published < min(each.published for each in before):
            continue
        first = opening(article, news) or (headline,)
        if any(overtaken(sentence, story, news) for sentence in (headline, *first)):
            continue
        if _changes_a_fact(first, tops, older, news):
            found.append(first)
        elif _changes_a_fact((headline,), tops, older, news):
            found.append((headline,))
        elif not NO_NEWS_HEADLINE.search(article.title) and (
            any(_has_new_event(sentence, headline, known, older) for sentence in first)
            or (bool(opening(first[0].article, news, SURE)) and _is_another_fact(first, headline, older))
        ):
            found.append(first)
    return found


def _changes_a_fact(first: Passage, tops: Sequence[Sentence], older: Sequence[Sentence], news: News) -> bool:
    """It reverses what an earlier article opened with, has another figure, or is the first to count the victims."""
    if {sentence.key for sentence in first} & {sentence.key for sentence in older}:
        return False
    headline = news.sentences(first[0].article)[0]
    about_a_reversal = "not" in keywords(first[0]) or REVERSAL.search(headline.parsed.text)
    if about_a_reversal and any(reverses(first, earlier, news) for earlier in tops):
        return True
    new = [figure for sentence in first for figure in figures(sentence) if not gives(older, figure)]
    counted = {figure.measure for sentence in older for figure in figures(sentence)}
    first_count = any(figure.measure in TOLLS - counted and gives([headline], figure) for figure in new)
    return bool(new) and (first_count or recounted(tops, first))


def _stems_of_facts(sentence: Sentence) -> set[str]:
    text = sentence.parsed.text
    foreseen = set(stems(text)).difference(stems(without_foreseen(text)))
    return set(stems(" ".join((text, *sentence.parsed.words)))) - foreseen


def _has_new_event(sentence: Sentence, headline: Sentence, known: set[str], older: Sequence[Sentence]) -> bool:
    """Something has happened that no earlier article mentions, and it is in the headline too or on a new day."""
    text, days = sentence.parsed.text, weekdays_in(sentence.parsed.text)
    same_day = [earlier for earlier in older if days & weekdays_in(earlier.parsed.text)]
    if _nearest(sentence, older) >= REWORDING or _nearest(sentence, same_day) >= SAME_DAY_REWORDING:
        return False
    new, headlined = _stems_of_facts(sentence) - known, set(stems(" ".join(keywords(headline)))) - known
    for frame in sentence.parsed.frames:
        if frame.predicate in SPEECH | SPEECH_ACTS or is_ongoing(frame.predicate, text):
            continue
        objects = [argument.head for argument in frame.arguments if argument.role == "patient"]
        event = new.intersection(stems(" ".join(objects if frame.predicate in LIGHT_VERBS else [frame.predicate])))
        if event & headlined or (event and headlined and frame.asserted and days and not same_day):
            return True
    return False


def _is_another_fact(first: Passage, headline: Sentence, older: Sequence[Sentence]) -> bool:
    days = weekdays_in(" ".join(sentence.parsed.text for sentence in first))
    if any(days & weekdays_in(earlier.parsed.text) for earlier in older):
        return False
    return (_nearest(headline, older) + max(_nearest(sentence, older) for sentence in first)) / 2 < ANOTHER_FACT


def _nearest(sentence: Sentence, older: Sequence[Sentence]) -> float:
    return max((float(sentence.vector @ earlier.vector) for earlier in older), default=0)
