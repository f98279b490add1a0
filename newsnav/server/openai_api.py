"""newsnav as a chat model, for clients of OpenAI's API."""

import json
from collections.abc import Iterator
from typing import Any

from fastapi import APIRouter, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import JSONResponse, StreamingResponse
from pydantic import BaseModel, Field

from newsnav import clock
from newsnav.conversation.api import TurnRequest
from newsnav.english.phrases import courtesy
from newsnav.errors import BadInput
from newsnav.server.deps import Product, Talk, product_turn
from newsnav.service.sessions import digest

router = APIRouter(prefix="/v1", dependencies=[Talk], tags=["OpenAI"])

MODEL = "newsnav"
NO_TOKENS = {"prompt_tokens": 0, "completion_tokens": 0, "total_tokens": 0}


class Part(BaseModel):
    text: str = ""


class Message(BaseModel):
    role: str
    content: str | list[Part] | None = None

    @property
    def text(self) -> str:
        parts = [part.text for part in self.content] if isinstance(self.content, list) else [self.content or ""]
        return " ".join(" ".join(parts).split())


class StreamOptions(BaseModel):
    include_usage: bool = False


class Chat(BaseModel):
    model: str = Field(default=MODEL, description="`newsnav:ana` talks as the listener ana.")
    messages: list[Message] = Field(min_length=1, examples=[[{"role": "user", "content": "What's in the news?"}]])
    user: str | None = Field(default=None, description="If given, it names the conversation.")
    stream: bool | None = False
    stream_options: StreamOptions | None = None


@router.get("/models")
async def models() -> dict[str, Any]:
    return {"object": "list", "data": [{"id": MODEL, "object": "model", "created": 0, "owned_by": MODEL}]}


@router.post("/chat/completions", responses={200: {"content": {"text/event-stream": {}}}})
async def complete(chat: Chat, product: Product) -> Response:
    """The last user message is one turn. The messages before it only say which session it belongs to."""
    dialogue = [(message.role, message.text) for message in chat.messages if message.role in ("user", "assistant")]
    if not dialogue or dialogue[-1][0] != "user":
        raise BadInput("The last message must be the user's.")
    listener = chat.model.removeprefix(f"{MODEL}:") if chat.model.startswith(f"{MODEL}:") else "default"

    def aliases(history: list[tuple[str, str]]) -> list[str]:
        """A client may drop the start of a long history, so its last exchange is a name too."""
        if chat.user:
            return [digest("user", listener, chat.user)]
        return [digest("history", listener, part) for part in (history, history[-2:]) if part]

    session_id = await run_in_threadpool(product.session_known_as, aliases(dialogue[:-1]))
    reply = await product_turn(product, TurnRequest(session_id=session_id, listener=listener, text=dialogue[-1][1]))
    text = reply.with_offer or (courtesy.NOT_FOR_ME if dialogue[-1][1] else "")
    await run_in_threadpool(
        product.name_session, reply.session_id, aliases([*dialogue, ("assistant", " ".join(text.split()))])
    )

    head = {
        "id": f"chatcmpl-{digest(reply.session_id, reply.turn)[:24]}",
        "created": int(clock.now().timestamp()),
        "model": chat.model.encode(errors="replace").decode(),
    }
    sources = {"sources": reply.model_dump(mode="json")["sources"]}
    message = {"role": "assistant", "content": text}
    if not chat.stream:
        choice = {"index": 0, "message": message, "finish_reason": "stop"}
        return JSONResponse({**head, "object": "chat.completion", "choices": [choice], "usage": NO_TOKENS, **sources})
    chunks: list[dict[str, Any]] = [
        {"choices": [{"index": 0, "delta": message, "finish_reason": None}], **sources},
        {"choices": [{"index": 0, "delta": {}, "finish_reason": "stop"}]},
    ]
    if chat.stream_options and chat.stream_options.include_usage:
        chunks.append({"choices": [], "usage": NO_TOKENS})
    return StreamingResponse(_events(head, chunks), media_type="text/event-stream")


def _events(head: dict[str, Any], chunks: list[dict[str, Any]]) -> Iterator[str]:
    for chunk in chunks:
        yield f"data: {json.dumps({**head, 'object': 'chat.completion.chunk', **chunk})}\n\n"
    yield "data: [DONE]\n\n"
