"""The names that a listener may say back."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import chain, islice

from newsnav.index.news import News
from newsnav.index.records import Article

KINDS = frozenset({"PERSON", "ORG", "GPE", "LOC", "FAC", "EVENT", "PRODUCT"})
STORIES, OF_THE_DAY, OF_THE_STORY = 40, 150, 80
OPENING = 3  # sentences of a story that a briefing is likely to have said


def names_in(news: News, story_id: str | None) -> tuple[str, ...]:
    """Those in the current story, and those that open the newest day's stories."""
    leading = (story.lead for _, story in next(iter(news.days.values()), [])[:STORIES])
    names = news.remember("names of the day", lambda: _commonest(news, leading, OPENING, OF_THE_DAY))
    if story := news.stories.get(story_id or ""):
        names = names + _commonest(news, story.articles[:3], None, OF_THE_STORY)
    return tuple(sorted(set(names)))


def _commonest(news: News, articles: Iterable[Article], sentences: int | None, limit: int) -> list[str]:
    """Each word of a name also counts alone, since people say "Lindqvist" for "Mara Lindqvist"."""
    counts = Counter(
        re.sub(r"^[Tt]he |['’]s?$", "", entity.text)
        for article in articles
        for sentence in islice(news.sentences(article), sentences)
        for entity in sentence.parsed.entities
        if entity.label in KINDS
    )
    whole = [name for name, _ in counts.most_common(limit)]
    return [name for name in chain(whole, *map(str.split, whole)) if name[:1].isupper()]
