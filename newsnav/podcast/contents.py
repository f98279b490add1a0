"""All that is kept of an episode besides its audio."""

from msgspec import Struct

from newsnav.conversation.memory import Heard


class Link(Struct, frozen=True):
    """To an article that is quoted."""

    title: str
    outlet: str | None
    url: str | None


class Chapter(Struct, frozen=True):
    start: float  # seconds
    title: str
    links: tuple[Link, ...]


class Cue(Struct, frozen=True):
    """A line of the transcript."""

    start: float
    end: float
    text: str


class EpisodeContents(Struct, frozen=True):
    title: str
    seconds: float
    chapters: tuple[Chapter, ...]
    cues: tuple[Cue, ...]
    heard: tuple[Heard, ...]  # what the listener's memory gains when the audio is fetched
    stories: frozenset[str]  # their ids
