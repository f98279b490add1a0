"""What the other outlets add to a story, and where they disagree with the one that was headlined."""

from typing import NamedTuple

from newsnav.conversation.memory import Memory
from newsnav.index.news import News
from newsnav.index.records import Article, Sentence, Story
from newsnav.newsroom.gist import opening
from newsnav.selection.coverage import Passage
from newsnav.selection.narrator import Narrator


class Contribution(NamedTuple):
    article: Article
    sentences: Passage
    conflicts_with: Sentence | None = None


def compare(story: Story, news: News, memory: Memory, narrator: Narrator) -> list[Contribution]:
    others = {a.outlet: a for a in story.articles[::-1] if a.outlet != story.lead.outlet}
    return [Contribution(a, opening(a, news) or news.sentences(a)[:1]) for a in others.values()][:4]
