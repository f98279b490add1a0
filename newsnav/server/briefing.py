"""One hands-free briefing: it speaks, listens, gives way when spoken over, and goes on after silence."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress
from typing import Any

from fastapi import WebSocket, WebSocketDisconnect

from newsnav.conversation.api import TurnReply, TurnRequest
from newsnav.errors import NewsnavError, TooLarge
from newsnav.server.audio import HeardReply, hear, prepare_likely_replies, said
from newsnav.server.deps import access_of, turn_for
from newsnav.server.live_messages import MESSAGE, REFUSALS, Finished, Message, Pause, Position, Say, refusal
from newsnav.service.app import Newsnav
from newsnav.speech.echo import without_echo
from newsnav.speech.engine import Speech
from newsnav.speech.microphone import Event, Microphone
from newsnav.speech.playback import Playback
from newsnav.speech.records import Heard, Slice
from newsnav.speech.sound import RATE, to_pcm

LONGEST_MESSAGE = 2 * 2 * RATE  # bytes: two seconds
AHEAD = 10  # seconds of a reply that are made before they play, since the rest may never be wanted
RETRY = 2  # seconds
FOR_AN_ANSWER = 2  # times the usual wait, after a reply that asks something


class Briefing:
    def __init__(self, socket: WebSocket, product: Newsnav, speech: Speech, who: TurnRequest, wait: float) -> None:
        self._socket, self._product, self._speech, self._wait = socket, product, speech, wait
        self._session_id, self._listener = who.session_id, who.listener
        self._reply: TurnReply | None = None
        self._playback: Playback | None = None
        self._speaking: asyncio.Task[None] | None = None
        self._moved = asyncio.Event()  # the client has played more
        self._recognising: asyncio.Task[Heard] | None = None
        self._spoken_over_at = 0.0  # the playback's position when the utterance began
        self._silence_at: float | None = None  # by the event loop's clock
        self._paused = False

    async def run(self) -> None:
        """Until the client leaves."""
        if self._session_id:
            self._reply = await asyncio.to_thread(self._product.last_reply, self._session_id)
        self._speech.warm()
        microphone = await asyncio.to_thread(Microphone)
        try:
            await self._socket.send_json({"type": "ready"})
            while True:
                try:
                    await self._step(microphone)
                except REFUSALS as error:
                    if self._silence_at is not None:  # so that a refused silent turn is not tried again at once
                        self._silence_at = asyncio.get_running_loop().time() + max(self._wait, RETRY)
                    await self._socket.send_json(await refusal(self._socket, error))
        finally:
            _cancel(self._speaking)
            _cancel(self._recognising)
            if (reply := self._reply) and self._playback and self._playback.played < 1:  # the rest was not heard
                with suppress(NewsnavError):
                    await asyncio.to_thread(self._product.played, reply.session_id, reply.turn, self._playback.played)

    async def _step(self, microphone: Microphone) -> None:
        deadline = None if self._paused or microphone.hearing else self._silence_at
        try:
            async with asyncio.timeout_at(deadline):
                message = await self._socket.receive()
        except TimeoutError:
            return await self._take_turn(text="")
        if message["type"] == "websocket.disconnect":
            raise WebSocketDisconnect
        if (pcm := message.get("bytes")) is None:
            return await self._obey(MESSAGE.validate_json(message["text"]))
        if len(pcm) > LONGEST_MESSAGE:
            raise TooLarge("A message may hold two seconds of sound.")
        for event in await asyncio.to_thread(microphone.feed, pcm, self._playback):
            await self._listen(event)
        return None

    async def _obey(self, message: Message) -> None:
        playback, turn = self._playback, self._reply and self._reply.turn
        match message:
            case Say():
                await self._take_turn(text=message.text, open=message.open)
            case Position() if playback and message.turn == turn:
                playback.report(message.seconds)
                self._moved.set()
            case Finished() if playback and message.turn == turn:
                playback.finish()
                self._await_silence()
            case Pause():
                self._paused = message.on
                if self._silence_at is not None:
                    self._await_silence()

    async def _listen(self, event: Event) -> None:
        if event.kind == "began":
            self._spoken_over_at = self._playback.position if self._playback else 0
            await self._socket.send_json({"type": "hearing", "on": True})
        elif event.kind == "lull":
            _cancel(self._recognising)
            self._recognising = asyncio.create_task(hear(self._product, self._speech, event.samples, self._reply))
        elif self._recognising:
            try:
                heard = await self._recognising
                if self._playback:
                    heard = without_echo(heard, self._playback.words_since(self._spoken_over_at))
                if heard.text:
                    await self._take_turn(heard, **said(heard))
            finally:
                await self._socket.send_json({"type": "hearing", "on": False})

    async def _take_turn(self, heard: Heard | None = None, **fields: Any) -> None:
        request = self._request(**fields)
        # Each turn counts toward the token's rate, and the token may have been revoked since the last one.
        caller = await asyncio.to_thread(access_of(self._socket).admit, self._socket, "talk")
        reply = await turn_for(caller, self._socket.app, request)
        _cancel(self._speaking)
        self._reply, self._session_id = reply, reply.session_id
        self._playback = self._silence_at = None
        heard = heard or Heard("")
        told = HeardReply(**dict(reply), heard=heard.text, confidence=heard.confidence)
        await self._socket.send_json({"type": "reply", **told.model_dump(mode="json")})
        if not reply.text:
            return self._await_silence()
        self._playback = Playback(reply.text)
        rate, slices = await self._speech.speak(reply.text, reply.speed)
        await self._socket.send_json({"type": "sound", "turn": reply.turn, "rate": rate})
        self._speaking = asyncio.create_task(self._speak(reply, rate, slices, self._playback))
        return None

    async def _speak(self, reply: TurnReply, rate: int, slices: AsyncIterator[Slice], playback: Playback) -> None:
        async for made in slices:
            playback.add(made, rate)
            await self._socket.send_bytes(to_pcm(made.samples))
            while playback.seconds_ahead > AHEAD:
                self._moved.clear()
                await self._moved.wait()
        await self._socket.send_json({"type": "spoken", "turn": reply.turn})
        await prepare_likely_replies(self._product, self._speech, reply)

    def _await_silence(self) -> None:
        if (reply := self._reply) and not reply.paused and not reply.ended:
            wait = self._wait * (FOR_AN_ANSWER if reply.text.endswith("?") else 1)
            self._silence_at = asyncio.get_running_loop().time() + wait

    def _request(self, **fields: Any) -> TurnRequest:
        played = self._playback.played if self._playback else 1.0
        return TurnRequest(session_id=self._session_id, listener=self._listener, played=played, **fields)


def _cancel(task: asyncio.Task[Any] | None) -> None:
    """If it has failed already, the error is raised here, unless it no longer matters."""
    if task and not task.cancel() and not task.cancelled():
        with suppress(WebSocketDisconnect, NewsnavError):
            task.result()
