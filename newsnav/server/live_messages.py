"""What a client of the live socket sends, besides its microphone, and how it is refused."""

import json
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field, TypeAdapter, ValidationError
from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection

from newsnav.conversation.api import Fraction, Name
from newsnav.errors import NewsnavError

REFUSALS = (NewsnavError, HTTPException, ValidationError)


class Say(BaseModel):
    """Typed text or a tapped story. With neither, a new session's briefing starts."""

    type: Literal["turn"]
    text: str | None = None
    open: str | None = None
    resume: bool = False
    request_id: Name | None = None


class Replay(BaseModel):
    """After a lost connection: the last `progress` that the client was told of."""

    type: Literal["replay"]
    turn: int
    played: Fraction


class Position(BaseModel):
    type: Literal["position"]
    turn: int
    seconds: float = Field(ge=0, allow_inf_nan=False)


class Finished(BaseModel):
    type: Literal["finished"]
    turn: int


class Pause(BaseModel):
    """While it is on, silence is not a turn."""

    type: Literal["pause"]
    on: bool


Message = Say | Replay | Position | Finished | Pause
MESSAGE: TypeAdapter[Message] = TypeAdapter(Annotated[Message, Field(discriminator="type")])


async def refusal(socket: HTTPConnection, error: Exception) -> dict[str, Any]:
    """The problem details that an HTTP route would give."""
    handle = next(socket.app.exception_handlers[kind] for kind in REFUSALS if isinstance(error, kind))
    response = await handle(socket, error)
    return {**json.loads(response.body), "type": "error"}
