"""What one utterance was taken to mean."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Understanding:
    text: str
    intents: dict[str, float]  # TP, ST, QA, GR, NR and II; sums to 1, and is the observation o_s of equation 1
    focus: str | None  # the phrase of interest as it was said: a name, topic or place or, failing those, an outlet
    focus_probability: float  # that the listener has a focus, named or inherited; the observation o_f
    control: str | None  # one of `acts.CONTROLS`
    minutes: float | None = None  # with the control `budget`
    outlet: str | None = None  # an outlet asked for, with or without a topic
