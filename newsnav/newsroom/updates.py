"""What a story's new articles add, for a listener who was told it."""

from newsnav.conversation.memory import Memory
from newsnav.index.keywords import keywords
from newsnav.index.news import News
from newsnav.index.records import Article, Sentence, Story
from newsnav.selection.novelty import developments

COMPARED = 6  # articles on each side


def update(story: Story, news: News, memory: Memory) -> list[Sentence]:
    if not (heard := memory.on(story.articles)):
        return []
    last = max(sentence.at for sentence in heard)
    since = tuple(article for article in story.articles if article.first_seen > last)[:COMPARED]
    before = tuple(article for article in story.articles if article.first_seen <= last)[:COMPARED]
    new = news.remember(("update", since, before), lambda: _new(news, since, before)) if since else []
    return [sentence for sentence in new if sentence.key not in memory.heard]


def _new(news: News, since: tuple[Article, ...], before: tuple[Article, ...]) -> list[Sentence]:
    older = [sentence for article in before for sentence in news.sentences(article)]
    arrived = [sentence for article in since for sentence in news.sentences(article)]
    return developments(arrived, [keywords(sentence) for sentence in older], older)
