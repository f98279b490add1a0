"""What one utterance was taken to mean: an act and its slots."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date, time
from typing import Literal

from newsnav.conversation.acts import ACTS, INTENTS, UNINFORMATIVE


@dataclass(frozen=True)
class Request:
    act: str  # the likeliest of `ACTS`
    text: str = ""
    acts: Mapping[str, float] = field(default_factory=dict)  # each act's probability, if the words were heard right
    confidence: float = 1.0  # the recogniser's
    focus_probability: float = UNINFORMATIVE  # that the listener has a focus: the observation o_f of equation 1

    subject: str | None = None  # a name, a topic, a section or a word, as it was said
    definite: bool = False  # the subject or the outlet was said with "the"
    outlet: str | None = None
    number: int | None = None  # "the top three"
    position: int | None = None  # in a row of headlines, from 0; the last is -1
    minutes: float | None = None
    day: date | None = None  # "Monday's news"
    since: date | None = None  # the first day of "this week" or "since Monday"
    at: time | None = None  # "at seven every morning"
    daytime: Literal["morning", "afternoon", "evening"] | None = None  # of a greeting

    @property
    def focus(self) -> str | None:
        return self.subject or self.outlet

    @property
    def intents(self) -> dict[str, float]:
        """The observation o_s of equation 1. Words that were misheard show only that the listener was not silent."""
        doubt = 0.0 if self.act == "silence" else 1 - self.confidence
        intents = {intent: doubt * (intent != "NR") / (len(INTENTS) - 1) for intent in INTENTS}
        for act, probability in (self.acts or {self.act: 1.0}).items():
            intents[ACTS[act].intent] += (1 - doubt) * probability
        return intents
