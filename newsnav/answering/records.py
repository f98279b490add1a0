"""What is asked, and what comes back."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from newsnav.index.records import Article, Sentence, Story

Verdict = Literal["answer", "unsure", "none"]


@dataclass(frozen=True)
class Exchange:
    question: str
    span: str | None
    sentence: Sentence | None


@dataclass(frozen=True)
class Question:
    text: str
    story: Story | None = None  # the one that is open
    earlier: tuple[Exchange, ...] = ()  # the last few on this story, oldest first
    last_sentence: Sentence | None = None  # the last that was read to the listener
    focuses: tuple[str, ...] = ()  # oldest first
    audible: Callable[[Article], bool] | None = None  # false for a muted or retracted article, which is never an answer
    heard: tuple[Story, ...] = ()  # other stories that the listener has heard of lately, the latest first

    def has_heard(self, story: Story) -> bool:
        return any(story.id == each.id for each in self.heard)

    def allows(self, article: Article) -> bool:
        return self.audible is None or self.audible(article)


@dataclass(frozen=True)
class Answer:
    verdict: Verdict
    sentences: tuple[Sentence, ...] = ()  # the answer, or the one or two that may hold it, the best first
    span: str | None = None  # the short answer, in words of the first sentence as it is spoken
    span_stands_alone: bool = False  # it can be said on its own, as fact
    respelt: tuple[str, str] | None = None  # a name as it was heard, and as the news spells it
    is_latest_figure: bool = False  # articles give different figures, so the reply should say when this one was given
    about: Story | None = None  # the heard story that the question has turned to, whether or not it has the answer
    unheard: Story | None = None  # a story that the question seems to be about, which has no answer and was not heard

    @property
    def found(self) -> bool:
        return self.verdict == "answer"

    @property
    def sentence(self) -> Sentence | None:
        return self.sentences[0] if self.sentences else None
