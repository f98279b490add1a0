"""What a session remembers between turns. It is stored as JSON, so a new field needs a default."""

from datetime import date

from msgspec import Struct

from newsnav.index.records import Sentence


class Ref(Struct, frozen=True, array_like=True):
    """A sentence, by a name that outlasts edits to the rest of its article."""

    article: int
    key: int

    @classmethod
    def to(cls, sentence: Sentence) -> "Ref":
        return cls(sentence.article.id, sentence.key)


class Asked(Struct, frozen=True):
    question: str
    span: str | None
    answer: Ref | None


class Offer(Struct, frozen=True):
    """What "yes" would do: run `action` on `text` and `focus`, in the story of `article` if there is one."""

    action: str
    text: str = ""
    focus: str | None = None
    article: int | None = None


class Scope(Struct, frozen=True):
    """The part of the news that the listener asked for, which "next" keeps to."""

    subject: str | None = None  # a topic, a category or an outlet
    day: date | None = None
    outlet: str | None = None  # beside a subject: "sport from the BBC"


class Quoted(Struct, frozen=True, array_like=True):
    sentence: Ref
    start: float  # as fractions of the reply's text
    end: float
    new: bool  # the listener had not heard it before


class LastReply(Struct, frozen=True):
    """The last reply with news in it, for "repeat", "who reported that?" and a reply that is cut off."""

    action: str
    text: str
    quotes: tuple[Quoted, ...]  # the best first
    found: bool
    answer: str | None


class State(Struct, frozen=True, omit_defaults=True):
    belief: tuple[float, ...] | None = None  # (12,): intents by focus
    last_action: str | None = None
    frustration: tuple[int, ...] = ()  # the points of recent turns

    # A story is held by one of its articles, because a refresh may yet join it to another.
    article: int | None = None
    trail: tuple[int, ...] = ()  # the stories before it, the latest last
    left: int | None = None  # the story that a side question led away from
    scope: Scope = Scope()

    said: tuple[Ref, ...] = ()  # recent sentences, the latest last
    asked: tuple[Asked, ...] = ()  # recent questions on this story
    focuses: tuple[str, ...] = ()
    offer: Offer | None = None
    last_reply: LastReply | None = None
    playing: bool = False  # `last_reply` is the very last thing that was said

    headlines_only: bool = False
    unanswered: int = 0  # silent turns in a row
    paused: bool = False
    ended: bool = False
    introduced: bool = False  # the first headline, with its notices, was given
