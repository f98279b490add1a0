"""The WebSocket for a hands-free briefing: a microphone in, and replies with their sound out."""

import asyncio
from contextlib import suppress
from typing import Annotated

from fastapi import APIRouter, Query, WebSocket, WebSocketDisconnect

from newsnav.conversation.api import TurnRequest
from newsnav.errors import Unavailable
from newsnav.server.audio import Engine
from newsnav.server.briefing import Briefing
from newsnav.server.deps import Product, access_of
from newsnav.server.live_messages import REFUSALS, refusal

router = APIRouter()

MOST_LISTENERS = 16
_sockets: set[WebSocket] = set()


@router.websocket("/live")
async def live(
    socket: WebSocket,
    product: Product,
    speech: Engine,
    session_id: str = "",
    listener: str = "",
    wait: Annotated[float, Query(ge=0, le=600)] = 2.5,
) -> None:
    """`wait` is the seconds of silence after a reply that make a turn. docs/speech.md has the messages."""
    await socket.accept()  # a browser is told nothing of a refused handshake, so refusals are sent as messages
    with suppress(WebSocketDisconnect):
        try:
            access = access_of(socket)
            caller = await asyncio.to_thread(access.admit, socket, "talk")
            listener = await asyncio.to_thread(access.listener_for, caller, listener, session_id)
            if len(_sockets) >= MOST_LISTENERS:
                raise Unavailable(f"{MOST_LISTENERS} people are listening already. Try again later.")
            _sockets.add(socket)
            who = TurnRequest(session_id=session_id or None, listener=listener)
            await Briefing(socket, product, speech, who, wait).run()
        except REFUSALS as error:
            await socket.send_json(await refusal(socket, error))
            await socket.close(1008)
        finally:
            _sockets.discard(socket)
