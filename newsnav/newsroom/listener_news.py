"""The news as it stands for one listener: less what they leave out, and with what they have heard."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime
from typing import NamedTuple

from newsnav.conversation.memory import Memory
from newsnav.conversation.segments import Segment
from newsnav.conversation.state import Ref
from newsnav.index.news import News
from newsnav.index.records import Article, Sentence, Story
from newsnav.newsroom import mutes
from newsnav.newsroom.excerpts import POSSIBLE, opening
from newsnav.selection.narrator import Narrator

MOST_ARTICLES = 8  # of a story, that it is told from


class FeedCounts(NamedTuple):
    subscribed: int
    failing: int


@dataclass(frozen=True, eq=False)
class ListenerNews:
    news: News
    memory: Memory
    now: datetime
    skipped: tuple[str, ...]  # subjects that are left out for this sitting
    feeds: FeedCounts

    @property
    def today(self) -> date:
        return self.now.astimezone().date()

    @property
    def left_out(self) -> tuple[str, ...]:
        return (*self.memory.preferences.muted, *self.skipped)

    def audible(self, story: Story, asked_for: Iterable[str | None] = ()) -> Story | None:
        """Without its retracted articles and what the listener leaves out, unless they `asked_for` that by name."""
        left_out = self.left_out
        for name in filter(None, asked_for):
            left_out = mutes.without(left_out, name)
        standing = tuple(article for article in story.articles if article.notice != "retracted")
        return mutes.unmuted(Story(story.id, standing), left_out, self.news)

    def as_opened(self, story: Story) -> Story:
        """A story that the listener has open is told even if it is muted, and so is the article that leads it."""
        return (self.audible(story) or story).led_by(story.lead)

    def mute_hiding(self, story: Story) -> str | None:
        return next((name for name in self.left_out if not mutes.unmuted(story, [name], self.news)), None)

    def hearing(self, reply: Iterable[Segment]) -> ListenerNews:
        return replace(self, memory=self.memory.hearing(reply, self.now))

    def knows(self, story: Story) -> bool:
        """It was told: by its headline, at some length, or by a sentence that says what happened."""
        return self.memory.knows(story) or self.has_heard_what_happened(story)

    def has_heard_what_happened(self, story: Story) -> bool:
        begun = (article for article in story.articles if article.id in self.memory.by_article)
        return any(each.key in self.memory.heard for article in begun for each in opening(article, self.news, POSSIBLE))

    def headline(self, article: Article) -> Sentence:
        return self.news.sentences(article)[0]

    def sentences_at(self, refs: Iterable[Ref]) -> list[Sentence]:
        """Those that are still in the index."""
        return [sentence for ref in refs if (sentence := ref.sentence(self.news))]

    def knowledge(self, story: Story) -> list[Sentence]:
        """The sentences that a story is told from: its lead's, and then those of other outlets' reports."""
        lead, *others = self.as_opened(story).articles
        articles = [lead, *(article for article in others if not article.opinion)][:MOST_ARTICLES]
        return [sentence for article in articles for sentence in self.news.sentences(article)]

    def choose(
        self,
        knowledge: Sequence[Sentence],
        recent: Iterable[Ref],
        narrator: Narrator,
        words: int,
        *,
        afresh: bool = False,
    ) -> list[Sentence]:
        """What the sentence strategy would say next of `knowledge`, given all that the listener has heard of it."""
        stories = {sentence.article.story_id for sentence in knowledge}
        heard = self.memory.on(article for story_id in stories for article in self.news.stories[story_id].articles)
        heard_words = [frozenset(sentence.words.split()) for sentence in heard]
        return narrator.choose(
            knowledge, self.sentences_at(recent), self.memory.heard, heard_words, words=words, afresh=afresh
        )
