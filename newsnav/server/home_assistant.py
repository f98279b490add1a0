"""A Wyoming `handle` service, so that Home Assistant can use newsnav as a conversation agent."""

import asyncio
import logging
import socket
from contextlib import closing, suppress
from datetime import timedelta
from functools import partial
from importlib.metadata import version
from typing import Any, cast

from fastapi.concurrency import run_in_threadpool
from pydantic import ValidationError
from starlette.applications import Starlette
from wyoming.asr import Transcript
from wyoming.event import Event, async_read_event, async_write_event
from wyoming.handle import Handled, NotHandled
from wyoming.info import Attribution, Describe, HandleModel, HandleProgram, Info

from newsnav import clock
from newsnav.conversation.api import TurnRequest
from newsnav.english.phrases import courtesy
from newsnav.errors import BadInput, NewsnavError
from newsnav.server.access import SHARED_TALK
from newsnav.server.assistants import was_meant_for_another
from newsnav.server.deps import turn_for
from newsnav.service.aliases import find_session, name_session
from newsnav.service.app import Newsnav
from newsnav.service.sessions import digest

LARGEST_EVENT = 2**16  # bytes
IDLE_SECONDS = 60
SAME_SITTING = timedelta(hours=3)  # for this long, a device goes on with its own session

log = logging.getLogger(__name__)


async def listen(app: Starlette, listening: socket.socket) -> asyncio.Server:
    return await asyncio.start_server(partial(_serve, app), sock=listening, limit=LARGEST_EVENT)


class _Bounded:
    """A stream that refuses to buffer as much as an event's header may announce."""

    def __init__(self, reader: asyncio.StreamReader) -> None:
        self._reader, self.readline = reader, reader.readline

    async def readexactly(self, size: int) -> bytes:
        if size > LARGEST_EVENT:
            raise BadInput("The event is too large.")
        return await self._reader.readexactly(size)


async def _serve(app: Starlette, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
    events = cast(asyncio.StreamReader, _Bounded(reader))
    with closing(writer), suppress(TimeoutError, ConnectionError, EOFError):
        try:
            while event := await asyncio.wait_for(async_read_event(events), IDLE_SECONDS):
                if Describe.is_type(event.type):
                    await async_write_event(_info(), writer)
                elif Transcript.is_type(event.type):
                    await async_write_event(await _handle(app, Transcript.from_event(event)), writer)
        except BadInput, KeyError, TypeError, AttributeError:
            log.warning("a malformed Wyoming event was dropped", exc_info=True)


def _info() -> Event:
    by, about, release = Attribution("newsnav", ""), "A news reader that you talk to", version("newsnav")
    model = HandleModel("newsnav", by, True, about, release, languages=["en"])
    return Info(handle=[HandleProgram("newsnav", by, True, about, release, models=[model])]).event()


async def _handle(app: Starlette, transcript: Transcript) -> Event:
    """Silence never reaches an agent, so each reply ends with its offer. `not-handled` ends the listening."""
    context = transcript.context or {}
    product, aliases = app.state.product, _aliases(context)
    try:
        session_id = await run_in_threadpool(_session, product, aliases)
        request = TurnRequest(session_id=session_id, text=transcript.text, addressed=True, resume=session_id is None)
        reply = await turn_for(SHARED_TALK, app, request)
        if aliases:
            await run_in_threadpool(name_session, product, reply.session_id, dict.fromkeys(aliases))
    except NewsnavError as error:
        return NotHandled(str(error), context).event()
    except ValidationError:
        return NotHandled(courtesy.TOO_LONG, context).event()
    if not reply.text or was_meant_for_another(reply):
        return NotHandled(courtesy.NOT_FOR_ME, context).event()
    return Handled(reply.with_offer, context, continue_conversation=not reply.paused).event()


def _aliases(context: dict[str, Any]) -> list[str]:
    """Home Assistant makes a new conversation id after five quiet minutes. A voice device also sends its own ids."""
    conversation, device = context.get("conversation_id"), context.get("device_id") or context.get("satellite_id")
    return [digest(kind, name) for kind, name in (("wyoming", conversation), ("wyoming device", device)) if name]


def _session(product: Newsnav, aliases: list[str]) -> str | None:
    """After a long break a new session starts, so that no old question or subject is still open."""
    session = find_session(product, aliases)
    return session.id if session and clock.now() - session.updated < SAME_SITTING else None
