"""Routes for talking: turns, sessions and the stories on offer."""

from datetime import datetime
from itertools import islice
from typing import Annotated

from fastapi import APIRouter, Body, Query, Request, Response
from fastapi.openapi.models import Example
from pydantic import BaseModel

from newsnav.conversation.api import Name, TurnReply, TurnRequest
from newsnav.newsroom.mutes import unmuted
from newsnav.server.deps import Listener, Product, Talk, Talker, turn_for
from newsnav.storage import edition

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


class StoryItem(BaseModel):
    id: str
    title: str
    url: str | None
    outlets: list[str]
    category: str | None
    updated: datetime
    heard: bool
    sample: bool


class Stories(BaseModel):
    items: list[StoryItem]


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


@router.get("/stories")
def stories(product: Product, listener: Listener, limit: Annotated[int, Query(ge=0, le=500)] = 30) -> Stories:
    """The most prominent stories from the newest day on, less those that the listener has muted."""
    news, memory = product.news, product.memories.of(listener)
    audible = (unmuted(story, memory.preferences.muted, news) for page in news.days.values() for _, story in page)
    return Stories(
        items=[
            StoryItem(
                id=story.id,
                title=story.lead.title,
                url=story.lead.url,
                outlets=story.outlets,
                category=story.lead.category,
                updated=story.updated,
                heard=memory.knows(story),
                sample=story.lead.sample,
            )
            for story in islice(filter(None, audible), limit)
        ]
    )
