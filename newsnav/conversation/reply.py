"""What a module gives back: a reply, or a handover to another module."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from newsnav.conversation.acts import ACTS
from newsnav.conversation.memory import Preferences
from newsnav.conversation.request import Request
from newsnav.conversation.segments import Part, Segment, quotes_in, segments
from newsnav.conversation.state import Offer, State
from newsnav.index.records import Sentence


@dataclass(frozen=True)
class Reply:
    segments: tuple[Segment, ...]
    state: State  # as the reply leaves it
    cited: Sequence[Sentence] = ()  # sources that are listed first, whether or not they are read out
    found: bool = True
    answer: str | None = None
    offer: Offer | None = None
    preferences: Preferences | None = None  # if they changed
    aside: bool = False  # the dialogue stays where it was, with the same offer and the same reply to repeat
    greeting: str = ""  # it is said before everything else, corrections included
    from_article: bool = False  # it is a part of an article that is being read whole

    def after(self, *parts: Part) -> Reply:
        return replace(self, segments=segments(*parts, *self.segments))

    @property
    def sources(self) -> list[Sentence]:
        quoted = [*self.cited, *quotes_in(self.segments)]
        return list({(sentence.article.id, sentence.key): sentence for sentence in quoted}.values())


@dataclass(frozen=True)
class Handover:
    """Another module is to reply, to this request and from this state."""

    module: str
    request: Request
    state: State
    preface: tuple[Segment, ...] = ()  # said before that reply
    found: bool = True
    preferences: Preferences | None = None


Outcome = Reply | Handover
Manners = dict[str, Callable[..., Outcome]]  # by act


def aside(text: str, state: State, preferences: Preferences | None = None) -> Reply:
    return Reply(segments(text), state, preferences=preferences, aside=True)


def not_found(text: str, state: State) -> Reply:
    """An aside which admits that the news does not have what was asked for."""
    return replace(aside(text, state), found=False)


def hand_over(
    request: Request | str, state: State, *preface: Part, found: bool = True, preferences: Preferences | None = None
) -> Handover:
    """To the module of a request, which may be given by its act alone."""
    request = Request(request) if isinstance(request, str) else request
    return Handover(ACTS[request.act].intent, request, state, segments(*preface), found, preferences)
