"""What the recogniser and the voice give."""

from dataclasses import dataclass

from newsnav.speech.sound import Samples


@dataclass(frozen=True)
class Heard:
    text: str  # empty for silence and noise
    confidence: float = 1.0
    alternatives: tuple[str, ...] = ()


@dataclass(frozen=True)
class Slice:
    samples: Samples
    reached: float  # the share of the text that has been said when this slice ends
