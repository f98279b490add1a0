"""What a module is given, and what it gives back."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime
from functools import cached_property

from msgspec import structs

from newsnav.answering.answerer import Answer, Question
from newsnav.conversation.memory import Memory, Preferences
from newsnav.conversation.state import Offer, Ref, State
from newsnav.index.news import News
from newsnav.index.records import Sentence, Story
from newsnav.newsroom import subjects
from newsnav.selection.narrator import Narrator
from newsnav.understanding.result import Understanding

Part = str | Sentence  # the system's own words, or a quotation
TRAIL = 20  # stories that "go back" can reach


@dataclass(frozen=True)
class Move:
    """A module's reply, and the state that it leaves."""

    action: str  # what was really done: a story that has run out gives way to TP
    parts: Sequence[Part]  # in the order spoken
    state: State
    cited: Sequence[Sentence] = ()  # sources that come before the rest, whether or not they are spoken
    found: bool = True
    answer: str | None = None
    offer: Offer | None = None
    preferences: Preferences | None = None  # if they changed
    aside: bool = False  # the dialogue stays where it was: the same belief, offer and last reply

    def after(self, *parts: Part) -> "Move":
        return replace(self, parts=[*parts, *self.parts])

    @property
    def sources(self) -> list[Sentence]:
        quoted = [*self.cited, *(part for part in self.parts if isinstance(part, Sentence))]
        return list({sentence.key: sentence for sentence in quoted}.values())


@dataclass(frozen=True)
class Context:
    state: State
    memory: Memory
    news: News
    understanding: Understanding
    now: datetime
    narrator: Narrator
    answer: Callable[[Question, News], Answer]

    @cached_property
    def story(self) -> Story | None:
        return self.news.story_at(self.state.article)

    @cached_property
    def said(self) -> list[Sentence]:
        return self.sentences_at(self.state.said)

    @property
    def today(self) -> date:
        return self.now.astimezone().date()

    def sentences_at(self, refs: Iterable[Ref]) -> list[Sentence]:
        """Those of the sentences that are still in the index."""
        found = []
        for ref in refs:
            if article := self.news.articles.get(ref.article):
                found += [sentence for sentence in self.news.sentences(article) if sentence.key == ref.key][:1]
        return found

    def headline(self, story: Story) -> Sentence:
        return self.news.sentences(story.lead)[0]

    def unmuted(self, story: Story) -> Story | None:
        return subjects.unmuted(story, self.memory.preferences.muted, self.news)

    def choose(self, knowledge: Sequence[Sentence], words: int) -> list[Sentence]:
        """What the sentence strategy would say next of `knowledge`, given all that the listener has heard of it."""
        stories = {sentence.article.story_id for sentence in knowledge}
        heard = self.memory.on(article for story_id in stories for article in self.news.stories[story_id].articles)
        heard_words = [frozenset(sentence.words.split()) for sentence in heard]
        return self.narrator.choose(knowledge, self.said, self.memory.heard, heard_words, words=words)

    def changed(self, **changes: object) -> "Context":
        return replace(self, state=structs.replace(self.state, **changes))

    def entering(self, story: Story) -> "Context":
        """The same, with `story` as the current one."""
        state = self.state
        if self.story and self.story.id == story.id:
            return self.changed(article=story.lead.id)
        trail = state.trail if state.article is None else (*state.trail, state.article)[-TRAIL:]
        return self.changed(article=story.lead.id, trail=trail, asked=())
