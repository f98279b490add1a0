from dataclasses import replace
from datetime import UTC, datetime, timedelta
from functools import cache
from itertools import count

import pytest

from newsnav.index.news import News
from newsnav.index.records import Article, Sentence, Story, sentence_key
from newsnav.language.parser import analyse
from newsnav.selection.narrator import Narrator

MONDAY = datetime(2024, 3, 4, 12, tzinfo=UTC)
_analyse = cache(analyse)
_SENTENCES = {}  # by article id


@pytest.fixture(scope="session")
def article():
    """The sentences of an invented article, published so many hours after noon on a Monday."""
    numbers = count(1)

    def sentences(title, text="", *, hours=0, **fields):
        analysis, at, number = _analyse(title, text), MONDAY + timedelta(hours=hours), next(numbers)
        extent = "full" if text else "headline"
        made = Article(number, "story", None, title, f"Outlet {number}", None, at, True, at, extent, False, False, 0)
        made = replace(made, **fields)
        pairs = enumerate(zip(analysis.sentences, analysis.vectors, strict=True))
        _SENTENCES[number] = [
            Sentence(made, n, parsed, vector, sentence_key(parsed.text)) for n, (parsed, vector) in pairs
        ]
        return _SENTENCES[number]

    return sentences


@pytest.fixture(scope="session")
def edition():
    """One story of these articles, led by the first, and the news that holds it."""

    def story_and_news(*articles):
        story = Story("story", tuple(sentences[0].article for sentences in articles))
        by_id = {each.id: each for each in story.articles}
        return story, News(0, by_id, {story.id: story}, None, lambda each: tuple(_SENTENCES[each.id]))

    return story_and_news


@pytest.fixture(scope="session")
def narrator():
    return Narrator.load()
