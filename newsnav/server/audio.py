"""Routes for sound: an utterance in, and a reply out."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Query, Request
from fastapi.responses import StreamingResponse
from pydantic import Field
from starlette.background import BackgroundTask
from starlette.requests import HTTPConnection

from newsnav.conversation.api import LONGEST_TEXT, Fraction, Name, TurnReply, TurnRequest
from newsnav.errors import NewsnavError
from newsnav.server.deps import Product, Talk, Talker, access_of, turn_for
from newsnav.service.app import Newsnav
from newsnav.service.models import folder_of
from newsnav.speech.completeness import Completeness
from newsnav.speech.engine import Speech
from newsnav.speech.names import names_in
from newsnav.speech.records import Transcript
from newsnav.speech.sound import Samples, to_pcm, wav_header
from newsnav.speech.utterances import Utterances

router = APIRouter(dependencies=[Talk], tags=["speech"])

LIKELY = ("", "tell me more", "next")  # what a listener most often says to a reply
PREPARE_AFTER = 0.3  # seconds: a client that is already sending its next turn comes first

_BINARY = {"schema": {"type": "string", "format": "binary"}}
_SOUNDS = ("audio/wav", "audio/flac", "audio/ogg", "audio/webm", "application/octet-stream")
_UTTERANCE = {"required": True, "content": dict.fromkeys(_SOUNDS, _BINARY)}


class HeardReply(TurnReply):
    heard: str = Field(description='The transcript; "" for silence and noise.')
    confidence: float = Field(description="The recogniser's confidence in it.")


async def _speech(connection: HTTPConnection) -> Speech:
    speech: Speech = connection.app.state.speech
    return speech


Engine = Annotated[Speech, Depends(_speech)]


@router.post("/turn/audio", openapi_extra={"requestBody": _UTTERANCE})
async def turn_audio(
    request: Request,
    product: Product,
    speech: Engine,
    caller: Talker,
    session_id: Annotated[str, Query(max_length=200)] = "",
    listener: Annotated[str, Query(max_length=200)] = "",
    played: Fraction = 1.0,
    request_id: Name | None = None,
) -> HeardReply:
    """Take a turn from one utterance of up to 30 seconds. The audio is not stored."""
    listener = await asyncio.to_thread(access_of(request).listener_for, caller, listener, session_id)
    turn = TurnRequest(session_id=session_id or None, listener=listener, played=played)
    last = await asyncio.to_thread(product.last_reply, turn.session_id) if turn.session_id else None
    heard = await hear(product, speech, await speech.decode(await request.body()), last)
    reply = await turn_for(caller, request.app, TurnRequest(**dict(turn) | said(heard) | {"request_id": request_id}))
    return HeardReply(**dict(reply), heard=heard.text, confidence=heard.confidence)


@router.get("/audio/{key}", response_class=StreamingResponse, responses={200: {"content": {"audio/wav": _BINARY}}})
async def audio(key: str, request: Request, product: Product, speech: Engine, caller: Talker) -> StreamingResponse:
    """A reply's speech, streamed while it is made."""
    reply = await asyncio.to_thread(product.spoken, key)
    await asyncio.to_thread(access_of(request).listener_for, caller, None, reply.session_id)
    rate, slices = await speech.speak(reply.segments or reply.text, reply.speed)
    finished = asyncio.Event()

    async def wav() -> AsyncIterator[bytes]:
        yield wav_header(rate)
        async for made in slices:
            yield to_pcm(made.samples)
        finished.set()

    async def afterwards() -> None:
        if finished.is_set():
            await prepare_likely_replies(product, speech, reply)

    headers = {"Cache-Control": "no-store", "X-Accel-Buffering": "no"}  # the second tells nginx not to hold it back
    return StreamingResponse(wav(), 200, headers, "audio/wav", BackgroundTask(afterwards))


async def hear(product: Newsnav, speech: Speech, samples: Samples, last: TurnReply | None) -> Transcript:
    story = last.story.id if last and last.story else None
    return await speech.hear(samples, lambda: names_in(product.news, story))


def utterances(product: Newsnav, speech: Speech, last: Callable[[], TurnReply | None]) -> Utterances:
    """For one live microphone. `last` gives the reply that the listener is responding to."""
    completeness = Completeness(folder_of("completeness", product.settings.home))
    return Utterances(lambda samples: hear(product, speech, samples, last()), completeness)


def said(heard: Transcript) -> dict[str, Any]:
    """As fields of a turn's request."""
    text, *others = (text[:LONGEST_TEXT] for text in (heard.text, *heard.alternatives))
    return {"text": text, "confidence": heard.confidence, "alternatives": others}


async def prepare_likely_replies(product: Newsnav, speech: Speech, reply: TurnReply) -> None:
    """While `reply` plays, and only with time that nobody else wants."""
    await asyncio.sleep(PREPARE_AFTER)
    for text in LIKELY:
        if reply.ended or not speech.idle:
            return
        with suppress(NewsnavError):  # the turn itself will report it
            likely = await asyncio.to_thread(product.preview, TurnRequest(session_id=reply.session_id, text=text))
            await speech.prepare(likely.segments, likely.speed)
