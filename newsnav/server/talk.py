"""Routes for talking: turns, sessions and the articles on offer."""

from datetime import datetime
from typing import Annotated

from fastapi import APIRouter, Body, Query, Request, Response
from fastapi.openapi.models import Example
from pydantic import BaseModel, ConfigDict, Field

from newsnav.conversation.api import Fraction, Name, TurnReply, TurnRequest
from newsnav.errors import NotFound
from newsnav.server.deps import Product, Talk, Talker, turn_for
from newsnav.storage import dialogues, edition

router = APIRouter(dependencies=[Talk], tags=["talk"])

_SESSION = "5f1c0b7e9a3d4c62b8e0f7a1d9c3b5e7a2f4c6d8"
EXAMPLES = {
    "start": Example(summary="Start a briefing", value={"listener": "ana"}),
    "topic": Example(summary="Start with a topic", value={"text": "anything on the harbour bridge?"}),
    "question": Example(summary="Ask", value={"session_id": _SESSION, "text": "who scored?", "confidence": 0.82}),
    "silence": Example(summary="Stay quiet", value={"session_id": _SESSION, "text": ""}),
}


class History(BaseModel):
    turns: list[TurnReply]


class TranscriptTurn(BaseModel):
    said: str | None = Field(description="Null for a tap, a start and words that were overheard.")
    reply: TurnReply


class Transcript(BaseModel):
    items: list[TranscriptTurn]


class Played(BaseModel):
    model_config = ConfigDict(extra="forbid")

    turn: int = Field(ge=1, lt=2**31)
    played: Fraction = Field(description="How much of that reply's text has been played.")


class ArticleItem(BaseModel):
    id: int
    url: str | None
    title: str
    published: datetime
    story_id: str
    outlet: str | None
    category: str | None
    sample: bool
    opinion: bool


class Articles(BaseModel):
    total: int
    items: list[ArticleItem]


@router.post("/turn", response_model=TurnReply)
async def turn(
    sent: Annotated[TurnRequest, Body(openapi_examples=EXAMPLES)], request: Request, caller: Talker
) -> Response:
    """Say something, or nothing, and get the reply with its sources."""
    reply = await turn_for(caller, request.app, sent)
    return Response(reply.model_dump_json(), media_type="application/json")


@router.get("/sessions/{session_id}")
def session(session_id: Name, product: Product) -> History:
    """Each reply so far."""
    return History(turns=product.history(session_id))


@router.get("/sessions/{session_id}/transcript")
def transcript(session_id: Name, product: Product, limit: Annotated[int, Query(ge=1, le=500)] = 100) -> Transcript:
    """The latest turns, each with what the listener said, the earliest first."""
    with product.database.read() as connection:
        if dialogues.session(connection, session_id) is None:
            raise NotFound("No session has that id.")
        rows = dialogues.latest_turns(connection, session_id, limit)
    return Transcript(
        items=[TranscriptTurn(said=row.said, reply=TurnReply.model_validate_json(row.reply)) for row in rows]
    )


@router.post("/sessions/{session_id}/played", status_code=204)
def played(session_id: Name, report: Played, product: Product) -> None:
    """Count a reply as heard this far. A report on a reply that is over changes nothing."""
    product.played(session_id, report.turn, report.played)


@router.get("/articles")
def articles(
    product: Product,
    limit: Annotated[int, Query(ge=0, le=500)] = 100,
    offset: Annotated[int, Query(ge=0, lt=2**31)] = 0,
) -> Articles:
    """The indexed articles, the newest first."""
    with product.database.read() as connection:
        total, rows = edition.page(connection, limit, offset)
    return Articles(total=total, items=[ArticleItem.model_validate(row, from_attributes=True) for row in rows])
