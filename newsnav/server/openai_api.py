"""newsnav as a chat model, for clients of OpenAI's API."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from secrets import token_hex
from typing import Annotated, Any

from fastapi import APIRouter, Header, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import JSONResponse, StreamingResponse
from pydantic import BaseModel, Field

from newsnav import clock
from newsnav.conversation.api import TurnRequest
from newsnav.errors import BadInput
from newsnav.server.assistants import was_meant_for_another
from newsnav.server.deps import Product, Talk, Talker, access_of, turn_for
from newsnav.service.aliases import find_session, name_session, rewind_session
from newsnav.service.app import Newsnav
from newsnav.service.sessions import digest

router = APIRouter(prefix="/v1", dependencies=[Talk], tags=["OpenAI"])

MODEL = "newsnav"
NO_TOKENS = {"prompt_tokens": 0, "completion_tokens": 0, "total_tokens": 0}
# Open WebUI asks the model for titles, tags and follow-ups in lone messages that start like this. It reads the reply as
# JSON, and takes the chat's first message for an empty title.
TASK_PROMPT = "### Task:"
NO_TASK_RESULT = json.dumps({"title": "", "tags": [], "follow_ups": [], "queries": []})

Dialogue = list[tuple[str, str]]  # each message's role and text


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


@dataclass(frozen=True)
class _ChatNames:
    """The aliases by which a chat finds its session again."""

    listener: str
    name: str | None  # the client's own for the conversation

    def of_history(self, history: Dialogue) -> list[str]:
        """A client may drop the start of a long history, so its last exchange is an alias too."""
        owner = (self.listener, self.name) if self.name else self.listener
        return [digest("history", owner, part) for part in (history, history[-2:]) if part]

    @property
    def of_conversation(self) -> list[str]:
        return [digest("user", self.listener, self.name)] if self.name else []


@router.get("/models")
async def models() -> dict[str, Any]:
    return {"object": "list", "data": [{"id": MODEL, "object": "model", "created": 0, "owned_by": MODEL}]}


@router.post("/chat/completions", responses={200: {"content": {"text/event-stream": {}}}})
async def complete(
    chat: Chat,
    request: Request,
    product: Product,
    caller: Talker,
    chat_id: Annotated[str | None, Header(alias="X-OpenWebUI-Chat-Id", include_in_schema=False)] = None,
) -> Response:
    """The last user message is one turn. The messages before it say where in which session it belongs."""
    dialogue = [(message.role, message.text) for message in chat.messages if message.role in ("user", "assistant")]
    if not dialogue or dialogue[-1][0] != "user":
        raise BadInput("The last message must be the user's.")
    history, said = dialogue[:-1], dialogue[-1][1]
    if not history and said.startswith(TASK_PROMPT):
        return _completion(chat, NO_TASK_RESULT, [])

    named = chat.model.removeprefix(f"{MODEL}:") if chat.model.startswith(f"{MODEL}:") else None
    listener = await run_in_threadpool(access_of(request).listener_for, caller, named)
    turn = TurnRequest(listener=listener, text=said, addressed=True)  # checked before anything is undone
    names = _ChatNames(listener, chat_id or chat.user)
    session_id = await run_in_threadpool(_session_at, product, names, history, is_whole=bool(chat_id))
    place = {"session_id": session_id, "resume": bool(history) and session_id is None}
    reply = await turn_for(caller, request.app, turn.model_copy(update=place))

    # An assistant listens on after a question, so words that were meant for the house get no offer.
    text = reply.text if was_meant_for_another(reply) else reply.with_offer
    turns: dict[str, int | None] = dict.fromkeys(names.of_conversation)
    turns |= dict.fromkeys(names.of_history([*dialogue, ("assistant", " ".join(text.split()))]), reply.turn)
    await run_in_threadpool(name_session, product, reply.session_id, turns)
    return _completion(chat, text, reply.model_dump(mode="json")["sources"])


def _session_at(product: Newsnav, names: _ChatNames, history: Dialogue, *, is_whole: bool) -> str | None:
    """The chat's session, rewound to the end of `history` if a message was edited or a reply is made again.

    An empty history means the very start only for a client that is known to send the whole of it.
    """
    session = find_session(product, [*names.of_history(history), *names.of_conversation])
    if session is None:
        return None
    turn = 0 if is_whole and not history else session.alias_turn
    if turn is not None and turn < session.last_turn:
        rewind_session(product, session.id, turn)
    return session.id


def _completion(chat: Chat, text: str, sources: list[dict[str, Any]]) -> Response:
    head = {
        "id": f"chatcmpl-{token_hex(12)}",
        "created": int(clock.now().timestamp()),
        "model": chat.model.encode(errors="replace").decode(),
    }
    message = {"role": "assistant", "content": text}
    if not chat.stream:
        choice = {"index": 0, "message": message, "finish_reason": "stop"}
        return JSONResponse(
            {**head, "object": "chat.completion", "choices": [choice], "usage": NO_TOKENS, "sources": sources}
        )
    chunks: list[dict[str, Any]] = [
        {"choices": [{"index": 0, "delta": message, "finish_reason": None}], "sources": sources},
        {"choices": [{"index": 0, "delta": {}, "finish_reason": "stop"}]},
    ]
    if chat.stream_options and chat.stream_options.include_usage:
        chunks.append({"choices": [], "usage": NO_TOKENS})
    return StreamingResponse(_events(head, chunks), media_type="text/event-stream")


def _events(head: dict[str, Any], chunks: list[dict[str, Any]]) -> Iterator[str]:
    for chunk in chunks:
        yield f"data: {json.dumps({**head, 'object': 'chat.completion.chunk', **chunk})}\n\n"
    yield "data: [DONE]\n\n"
