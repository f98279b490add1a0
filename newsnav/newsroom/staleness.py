"""Whether later articles have overtaken what a sentence says."""

from collections.abc import Sequence
from datetime import date, timedelta

from newsnav.english.figures import TOLLS
from newsnav.english.reporting import (
    FUTURE,
    HEADLINE_FUTURE,
    PREVIEW,
    REVERSAL,
    day_foreseen,
    unquoted,
    verbs_foreseen,
    weekdays_in,
    without_foreseen,
)
from newsnav.index.conflicts import contradicts, differing_figures, gives
from newsnav.index.news import News
from newsnav.index.records import Sentence, Story
from newsnav.newsroom.excerpts import top

LATER = timedelta(hours=1)  # articles nearer in time than this know the same
MOST_ARTICLES = 6  # of the latest
TOP = 2  # sentences after the headline, in which an article says what has just happened
SAME_MATTER = 0.5  # the cosine from which two sentences are about one matter


def overtaken(sentence: Sentence, story: Story, news: News) -> bool:
    """A later article changes its figure, reverses its decision or reports what it only foresees."""
    since = sentence.article.published + LATER
    later = [article for article in story.articles if article.published >= since and not article.opinion]
    if later and has_passed(sentence, story.day):
        return True
    for article in sorted(later, key=lambda article: article.published)[-MOST_ARTICLES:]:
        latest = top(article, news, TOP)
        if recounted([sentence], latest) or _has_happened(sentence, latest) or reverses(latest, sentence, news):
            return True
    return False


def has_passed(sentence: Sentence, today: date) -> bool:
    """It looks forward to a day that is over."""
    day = day_foreseen(sentence.parsed.text, sentence.article.published.astimezone().date())
    return day is not None and day < today


def is_behind(headline: Sentence, opening: Sequence[Sentence]) -> bool:
    """The headline foresees what the text reports as done, as when an article is updated and its headline is not."""
    text = " ".join(unquoted(each.parsed.text) for each in opening)
    if not (future := HEADLINE_FUTURE.match(headline.parsed.spoken)) or FUTURE.search(text):
        return False
    done = {frame.predicate for each in opening for frame in each.parsed.frames if frame.asserted}
    is_done = future["verb"].lower() in done and future["verb"].lower() not in verbs_foreseen(text)
    return (is_done and f"to {future['verb'].lower()}" not in text) or bool(
        weekdays_in(headline.parsed.text[future.end() :]) & weekdays_in(text)
    )


def recounted(earlier: Sequence[Sentence], latest: Sequence[Sentence]) -> bool:
    """The latest sentences have another figure. A toll only rises, so a lower one is a vaguer or a narrower count."""
    return any(
        new.value > old.value if old.measure in TOLLS else not gives(latest, old)
        for _, old, _, new in differing_figures(earlier, latest)
    )


def _has_happened(sentence: Sentence, latest: Sequence[Sentence]) -> bool:
    like = _like(sentence, latest)
    if not like or any(FUTURE.search(other.parsed.text) for other in latest):
        return False
    done = {frame.predicate for other in like for frame in other.parsed.frames if frame.asserted}
    return bool(PREVIEW.search(sentence.parsed.text) or verbs_foreseen(sentence.parsed.text) & done)


def reverses(latest: Sequence[Sentence], sentence: Sentence, news: News) -> bool:
    """One of the latest sentences denies it, or says that its decision is undone."""
    like = _like(sentence, latest)
    if any(contradicts(sentence, other) for other in like):
        return True
    undone = any(REVERSAL.search(unquoted(other.parsed.text)) for other in like)
    own = (without_foreseen(each.parsed.text) for each in (sentence, *top(sentence.article, news, TOP)))
    return undone and not any(map(REVERSAL.search, own))


def _like(sentence: Sentence, others: Sequence[Sentence]) -> list[Sentence]:
    return [other for other in others if other.vector @ sentence.vector >= SAME_MATTER]
