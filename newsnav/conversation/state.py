"""What a session remembers between turns. It is stored as JSON, so a new field needs a default."""

from datetime import date, datetime
from typing import Any, Self

from msgspec import Struct, structs

from newsnav.conversation.request import Request
from newsnav.conversation.segments import Kind
from newsnav.index.news import News
from newsnav.index.records import Sentence, Story

TRAIL = 20  # stories that "go back" can reach


class Ref(Struct, frozen=True, array_like=True):
    """A sentence, by a name that outlasts edits to the rest of its article."""

    article: int
    key: int

    @classmethod
    def to(cls, sentence: Sentence) -> Ref:
        return cls(sentence.article.id, sentence.key)

    def sentence(self, news: News) -> Sentence | None:
        """None if it is no longer in the index."""
        article = news.articles.get(self.article)
        return next((each for each in news.sentences(article) if each.key == self.key), None) if article else None


class Asked(Struct, frozen=True):
    question: str
    span: str | None
    answer: Ref | None


class Offer(Struct, frozen=True, omit_defaults=True):
    """What "yes" would do: give `request` to the module `action`, in the story of `article` if there is one."""

    action: str
    request: Request | None = None  # None for what the module does when nothing more is asked
    article: int | None = None
    otherwise: int | None = None  # an article of the story that "no" chooses


class Scope(Struct, frozen=True):
    """The part of the news that the listener asked for, which "next" keeps to."""

    subject: str | None = None  # a topic, a section or an outlet
    day: date | None = None
    outlet: str | None = None


class Slot(Struct, frozen=True, array_like=True):
    """A story's place in the programme."""

    article: int
    section: str | None = None  # None in the main news
    followed: bool = False
    headlined: bool = False  # its headline was read when the programme opened


class SentSegment(Struct, frozen=True, array_like=True):
    kind: Kind
    text: str
    sentence: Ref | None = None
    ends_notice: bool = False


class LastReply(Struct, frozen=True, omit_defaults=True):
    """The last reply that was no aside, for "repeat", "who reported that?" and a reply that is cut off."""

    action: str
    segments: tuple[SentSegment, ...]
    sources: tuple[Ref, ...]  # the best first
    found: bool
    answer: str | None
    new: tuple[int, ...] = ()  # the keys of what the listener had not heard before it
    turn: int = 0
    played: float = 1.0  # the share of its text that is known to have played
    from_article: bool = False


class Change(Struct, frozen=True):
    """The last change to a setting, for "undo"."""

    setting: str
    before: Any  # as JSON


class State(Struct, frozen=True, omit_defaults=True):
    belief: tuple[float, ...] | None = None
    last_action: str | None = None  # the module that spoke last, after any handovers
    last_choice: str | None = None  # the policy's last action, asides and silence included
    last_words: int | None = None  # a checksum of the last utterance
    frustration: tuple[int, ...] = ()  # the points of recent turns

    # A story is held by one of its articles, because a refresh may yet join it to another.
    article: int | None = None
    trail: tuple[int, ...] = ()  # the stories before it, the latest last
    left: int | None = None  # the story that "where were we?" goes back to
    row: tuple[int, ...] = ()  # the stories that "the second one" chooses from
    read_from: tuple[int, int] | None = None  # the article that is being read whole, and its next sentence's position

    programme: tuple[Slot, ...] | None = None  # None before it is planned, and empty once it has ended
    newest_day: date | None = None  # of the news, once the listener has been told that it is not today
    scope: Scope = Scope()
    skipped: tuple[str, ...] = ()  # subjects that are left out for this sitting
    headlines_only: bool = False

    recent: tuple[Ref, ...] = ()  # the sentences last read out, the latest last
    asked: tuple[Asked, ...] = ()  # recent questions on this story
    focuses: tuple[str, ...] = ()
    suggested: tuple[tuple[str, Ref], ...] = ()  # the questions on offer, each with its answer
    offer: Offer | None = None
    last_reply: LastReply | None = None
    playing: bool = False  # `last_reply` may still be playing
    undo: Change | None = None

    last_listened: datetime | None = None  # before this sitting
    unanswered: int = 0  # silent turns in a row
    paused: bool = False
    ended: bool = False
    introduced: bool = False  # the listener was told that the sample edition is invented

    def but(self, **changes: Any) -> Self:
        return structs.replace(self, **changes)

    def entering(self, story: Story) -> Self:
        """The same, with `story` as the current one and its lead as the current article."""
        if any(article.id == self.article for article in story.articles):
            return self.but(article=story.lead.id)
        trail = self.trail if self.article is None else (*self.trail, self.article)[-TRAIL:]
        return self.but(article=story.lead.id, trail=trail, asked=(), focuses=())

    def in_row(self, position: int) -> int | None:
        return self.row[position] if -len(self.row) <= position < len(self.row) else None

    def in_new_session(self) -> State:
        """Nothing is open, but "where were we?" leads back."""
        return State(left=self.left if self.article is None else self.article, read_from=self.read_from)

    def in_new_sitting(self) -> Self:
        """The story stays open, but the programme and the wishes of the last sitting are over."""
        return self.but(programme=None, newest_day=None, scope=Scope(), skipped=(), introduced=False, unanswered=0)
