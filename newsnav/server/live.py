"""The WebSocket for a hands-free briefing: a microphone in, and replies with their sound out."""

import asyncio
import io
import wave
from contextlib import suppress
from typing import Annotated, Any

from fastapi import APIRouter, Query, Response, WebSocket, WebSocketDisconnect

from newsnav.conversation.api import TurnRequest
from newsnav.english.phrases.connection import LOST
from newsnav.errors import Unavailable
from newsnav.server.audio import Engine
from newsnav.server.briefing import Briefing
from newsnav.server.deps import Product, Talk, access_of
from newsnav.server.live_messages import REFUSALS, refusal
from newsnav.speech.sound import to_pcm

router = APIRouter()

MOST_LISTENERS = 16
_WAV: dict[int | str, dict[str, Any]] = {200: {"content": {"audio/wav": {}}}}
_briefings: set[Briefing] = set()


@router.get("/live/lost", dependencies=[Talk], tags=["speech"], response_class=Response, responses=_WAV)
async def connection_lost(speech: Engine) -> Response:
    """The voice saying that the connection is lost, for a client to fetch while it still can."""
    rate, slices = await speech.speak(LOST, 1.0)
    pcm = b"".join([to_pcm(made.samples) async for made in slices])
    with wave.open(file := io.BytesIO(), "wb") as wav:
        wav.setparams((1, 2, rate, 0, "NONE", ""))
        wav.writeframes(pcm)
    return Response(file.getvalue(), 200, {"Cache-Control": "private, max-age=86400"}, "audio/wav")


@router.websocket("/live")
async def live(
    socket: WebSocket,
    product: Product,
    speech: Engine,
    session_id: str = "",
    listener: str = "",
    wait: Annotated[float, Query(ge=0, le=600)] = 2.5,
    progress: bool = False,
) -> None:
    """`wait` is the seconds of silence after a reply that make a turn. docs/guides/page.md has the messages."""
    await socket.accept()  # a browser is told nothing of a refused handshake, so refusals are sent as messages
    with suppress(WebSocketDisconnect):
        try:
            access = access_of(socket)
            caller = await asyncio.to_thread(access.admit, socket, "talk")
            listener = await asyncio.to_thread(access.listener_for, caller, listener, session_id)
            who = TurnRequest(session_id=session_id or None, listener=listener)
            await _run(Briefing(socket, product, speech, who, wait), progress=progress)
        except REFUSALS as error:
            await socket.send_json(await refusal(socket, error))
            await socket.close(1008)


async def _run(briefing: Briefing, *, progress: bool) -> None:
    # A connection that was cut silently lingers here, and its silence would go on taking turns in the session.
    for stale in [other for other in _briefings if other.session_id and other.session_id == briefing.session_id]:
        _briefings.discard(stale)
        stale.give_way()
    if len(_briefings) >= MOST_LISTENERS:
        raise Unavailable(f"{MOST_LISTENERS} people are listening already. Try again later.")
    _briefings.add(briefing)
    try:
        await briefing.run(progress=progress)
    finally:
        _briefings.discard(briefing)
