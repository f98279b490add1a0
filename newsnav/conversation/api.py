"""A turn's request and reply: the same for the HTTP API and the Python API."""

import re
from datetime import datetime
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, model_validator

from newsnav.conversation.segments import Kind

Action = Literal["TP", "ST", "QA", "PP", "GR", "KS", "CO"]
LONGEST_TEXT = 2000  # characters

_CONTROL_CHARACTERS = re.compile(r"[\x00-\x1f\x7f]")
Utterance = Annotated[
    str, Field(max_length=LONGEST_TEXT), AfterValidator(lambda text: _CONTROL_CHARACTERS.sub(" ", text).strip())
]
Name = Annotated[str, Field(min_length=1, max_length=200, pattern=r"^[^\x00-\x1f]+$")]
Fraction = Annotated[float, Field(ge=0, le=1, allow_inf_nan=False)]


class TurnRequest(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    session_id: Name | None = Field(default=None, description="Leave it out to start a session.")
    listener: Name = Field(default="default", description="Whose memory of heard news a new session uses.")
    text: Utterance | None = Field(default=None, description='What was said; "" is silence.')
    confidence: Fraction = Field(default=1.0, description="The recogniser's confidence in `text`.")
    alternatives: list[Utterance] = Field(default=[], max_length=10, description="The rest of its n-best list.")
    open: str | None = Field(default=None, max_length=4000, description="A story id or an article's URL to present.")
    played: Fraction | None = Field(default=None, description="How much of the last reply's text was played.")
    reports_playback: bool = Field(default=False, description="The reply counts as heard only as far as it is played.")
    addressed: bool = Field(default=False, description="The words are surely meant for newsnav, as when typed.")
    resume: bool = Field(default=False, description="A new session starts where the listener's last one left off.")
    request_id: Name | None = Field(default=None, description="Sent again, it returns the same reply.")

    @model_validator(mode="after")
    def _text_or_open(self) -> Self:
        if self.text and self.open is not None:
            raise ValueError("send `text` or `open`, not both")
        return self


class StoryName(BaseModel):
    id: str
    title: str


class Source(BaseModel):
    url: str | None
    title: str
    outlet: str | None
    published: datetime | None
    quote: str = Field(description="One sentence or headline, word for word.")


class ReplySegment(BaseModel):
    kind: Kind = Field(description="newsnav's own words, a quotation, or a break between stories.")
    text: str
    source: int | None = Field(description="A quotation's place in `sources`.")
    speech: str = Field(default="", description="The text as the voice says it, in words alone.")


class Understood(BaseModel):
    act: str | None = Field(default=None, description="The kind of request that the words were taken for.")
    intents: dict[str, float]
    focus: str | None
    focus_probability: float
    control: str | None


class TurnReply(BaseModel):
    session_id: str
    turn: int
    action: Action
    text: str
    segments: list[ReplySegment] = Field(default=[], description="The text, part by part.")
    speech: str = Field(default="", description="The text as the voice says it, in words alone.")
    found: bool = Field(description="False when nothing matches the question or the topic asked for.")
    answer: str | None = Field(description="The short span that answers a question.")
    ended: bool
    paused: bool = Field(description="Silence gets no more news until the listener speaks.")
    offer: str | None = Field(description='The question that "yes" would answer, for clients that send no silence.')
    story: StoryName | None
    sources: list[Source]
    suggestions: list[str]
    understanding: Understood
    belief: dict[str, list[float]] = Field(description="Each intent's mass, without and with focus.")
    addressed: float | None = Field(default=None, description="The chance that the listener was talking to newsnav.")
    interest: float | None = Field(default=None, description="The chance that they were interested in the open story.")
    values: dict[str, float] = Field(description="The policy's value of each module; empty if it was not asked.")
    reason: str = Field(description="Why this module spoke.")
    speed: float = Field(description="The listener's speaking speed, as a multiple of the voice's own.")
    audio_url: str | None

    @property
    def with_offer(self) -> str:
        """The text, for a client that listens on only after a question."""
        return f"{self.text} {self.offer}" if self.offer else self.text
