"""What the programme says of a story: whose headline, and which sentences after it."""

from newsnav.conversation.memory import Memory
from newsnav.english.reporting import NO_NEWS_HEADLINE
from newsnav.index.news import News
from newsnav.index.records import Article, Sentence, Story
from newsnav.newsroom.gist import body, opening
from newsnav.selection.conflicts import differing_figures
from newsnav.selection.narrator import Narrator


def substance(story: Story, news: News, memory: Memory, narrator: Narrator, words: int) -> list[Sentence]:
    return [sentence for sentence in opening(story.lead, news) if sentence.key not in memory.heard]


def overtaken(sentence: Sentence, story: Story, news: News) -> bool:
    later = (article for article in story.articles if article.published > sentence.article.published)
    return any(next(differing_figures([sentence], body(article, news)[:3]), None) for article in later)


def best_lead(story: Story, news: News) -> Article:
    return min(story.articles, key=lambda a: (a.opinion, a.minor, bool(NO_NEWS_HEADLINE.search(a.title))))
