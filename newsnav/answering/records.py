"""What is asked, and what comes back."""

from dataclasses import dataclass

from newsnav.index.records import Sentence, Story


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
    last_said: Sentence | None = None
    focuses: tuple[str, ...] = ()  # oldest first


@dataclass(frozen=True)
class Answer:
    sentence: Sentence | None  # unless `found`, only the nearest thing
    found: bool
    span: str | None = None  # the short answer, in words of the sentence as it is spoken
    sure: bool = False  # the span can be said on its own, as fact
    respelt: tuple[str, str] | None = None  # a name as it was heard, and as the news spells it
