"""The names and subjects that a listener may say back."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import chain, islice

from newsnav.index.news import News
from newsnav.index.records import Article
from newsnav.language.lexicon import LETTERS, rarity

KINDS = frozenset({"PERSON", "ORG", "GPE", "LOC", "FAC", "EVENT", "PRODUCT"})
STORIES, OF_THE_DAY, OF_THE_STORY = 40, 150, 80
SUBJECTS, RARE = 400, 0.65  # words of headlines, and their least rarity, which leaves out the commonest 2,000
OPENING = 3  # sentences of a story that a briefing is likely to have said


def names_in(news: News, story_id: str | None) -> tuple[str, ...]:
    """Those in the current story, those that open the newest day's stories, and the words of its headlines."""
    names = news.remember("names of the day", lambda: _of_the_day(news))
    if story := news.stories.get(story_id or ""):
        names = names + _commonest(news, story.articles[:3], None, OF_THE_STORY)
    return tuple(sorted(set(names)))


def _of_the_day(news: News) -> list[str]:
    leads = [story.lead for _, story in next(iter(news.days.values()), [])]
    names = _commonest(news, leads[:STORIES], OPENING, OF_THE_DAY)
    listed = {name.lower() for name in names}  # in lower case too, a name would get a subject's bonus as well
    return names + [word for word in _subjects(leads) if word not in listed]


def _subjects(articles: Iterable[Article]) -> list[str]:
    """The less common words of headlines, first story first. Whisper needs no help with the common ones."""
    words = dict.fromkeys(word for article in articles for word in LETTERS.findall(article.title.lower()))
    return list(islice((word for word in words if len(word) > 2 and rarity(word) > RARE), SUBJECTS))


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
