"""What the recogniser and the voice give."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from newsnav.speech.sound import Samples


@dataclass(frozen=True)
class Transcript:
    text: str  # empty for silence and noise
    confidence: float = 1.0
    alternatives: tuple[str, ...] = ()
    resumed: bool = False  # these are the last utterance's words and more, for it was ended too soon


class Sayable(Protocol):
    """A part of a reply, such as one of its segments."""

    @property
    def text(self) -> str: ...

    @property
    def speech(self) -> str: ...


@dataclass(frozen=True)
class Line:
    text: str  # as it is written
    speech: str  # as it is said, from `read_aloud`


Script = str | Sequence[Sayable]  # a string is read aloud without a parse


@dataclass(frozen=True)
class Slice:
    samples: Samples
    reached: float  # the share of the text that has been said when this slice ends
