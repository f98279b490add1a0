"""A Wyoming `handle` service, so that Home Assistant can use newsnav as a conversation agent."""

import asyncio
import logging
import socket
from contextlib import closing, suppress
from functools import partial
from importlib.metadata import version
from typing import cast

from fastapi.concurrency import run_in_threadpool
from pydantic import ValidationError
from wyoming.asr import Transcript
from wyoming.event import Event, async_read_event, async_write_event
from wyoming.handle import Handled, NotHandled
from wyoming.info import Attribution, Describe, HandleModel, HandleProgram, Info

from newsnav.conversation.api import TurnRequest
from newsnav.english.phrases import courtesy
from newsnav.errors import BadInput, NewsnavError
from newsnav.server.deps import product_turn
from newsnav.service.app import Newsnav
from newsnav.service.sessions import digest

LARGEST_EVENT = 2**16  # bytes
IDLE_SECONDS = 60

log = logging.getLogger(__name__)


async def listen(product: Newsnav, listening: socket.socket) -> asyncio.Server:
    return await asyncio.start_server(partial(_serve, product), sock=listening, limit=LARGEST_EVENT)


class _Bounded:
    """A stream that refuses to buffer as much as an event's header may announce."""

    def __init__(self, reader: asyncio.StreamReader) -> None:
        self._reader, self.readline = reader, reader.readline

    async def readexactly(self, size: int) -> bytes:
        if size > LARGEST_EVENT:
            raise BadInput("The event is too large.")
        return await self._reader.readexactly(size)


async def _serve(product: Newsnav, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
    events = cast(asyncio.StreamReader, _Bounded(reader))
    with closing(writer), suppress(TimeoutError, ConnectionError, EOFError):
        try:
            while event := await asyncio.wait_for(async_read_event(events), IDLE_SECONDS):
                if Describe.is_type(event.type):
                    await async_write_event(_info(), writer)
                elif Transcript.is_type(event.type):
                    await async_write_event(await _handle(product, Transcript.from_event(event)), writer)
        except (BadInput, KeyError, TypeError, AttributeError):
            log.warning("a malformed Wyoming event was dropped", exc_info=True)


def _info() -> Event:
    by, about, release = Attribution("newsnav", ""), "A news reader that you talk to", version("newsnav")
    model = HandleModel("newsnav", by, True, about, release, languages=["en"])
    return Info(handle=[HandleProgram("newsnav", by, True, about, release, models=[model])]).event()


async def _handle(product: Newsnav, transcript: Transcript) -> Event:
    """Silence never reaches an agent, so each reply ends with its offer. `not-handled` ends the listening."""
    context = transcript.context or {}
    aliases = [digest("wyoming", context["conversation_id"])] if context.get("conversation_id") else []
    try:
        session_id = await run_in_threadpool(product.session_known_as, aliases)
        reply = await product_turn(product, TurnRequest(session_id=session_id, text=transcript.text))
        if aliases and session_id is None:
            await run_in_threadpool(product.name_session, reply.session_id, aliases)
    except NewsnavError as error:
        return NotHandled(str(error), context).event()
    except ValidationError:
        return NotHandled(courtesy.TOO_LONG, context).event()
    if not reply.text:
        return NotHandled(courtesy.NOT_FOR_ME, context).event()
    return Handled(reply.with_offer, context, continue_conversation=not reply.paused).event()
