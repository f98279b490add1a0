"""Who, what and why, in two or three sentences that stand alone."""

from newsnav.index.news import News
from newsnav.index.passages import passage
from newsnav.index.records import Article, Sentence, Story
from newsnav.selection.coverage import Option, Passage, most_informative
from newsnav.selection.importance import importance
from newsnav.selection.narrator import Narrator
from newsnav.selection.novelty import is_body

WORDS, SENTENCES = 70, 3
DEPTH = 14
TOP = 6


def gist(story: Story, news: News, narrator: Narrator) -> list[Sentence]:
    """Nothing, if the story has only headlines."""
    for article in story.articles:
        if first := opening(article, news):
            sentences = news.sentences(article)
            worth = importance(narrator.strategy.importance, sentences)
            options = [Option(passage(s, news), worth[s.position]) for s in body(article, news)[:DEPTH]]
            required = [Option(first, worth[first[-1].position])]
            chosen = most_informative(options, words=WORDS, most=SENTENCES, required=required)
            return sorted((s for option in chosen for s in option.passage), key=lambda s: s.position)
    return []


def body(article: Article, news: News) -> list[Sentence]:
    return [sentence for sentence in news.sentences(article) if is_body(sentence)]


def opening(article: Article, news: News) -> Passage:
    """The passage that states the article's main fact."""
    return next((found for sentence in body(article, news)[:TOP] if (found := passage(sentence, news))), ())
