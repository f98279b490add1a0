"""One hands-free briefing: it speaks, listens, gives way when spoken over, and goes on after silence."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import closing, suppress
from typing import Any

from fastapi import WebSocket, WebSocketDisconnect

from newsnav.conversation.api import TurnReply, TurnRequest
from newsnav.errors import BadInput, NewsnavError, TooLarge
from newsnav.server.audio import HeardReply, prepare_likely_replies, said, utterances
from newsnav.server.deps import access_of, turn_for
from newsnav.server.live_messages import MESSAGE, REFUSALS, Finished, Message, Pause, Position, Replay, Say, refusal
from newsnav.server.playing import Playing
from newsnav.service.app import Newsnav
from newsnav.speech.engine import Speech
from newsnav.speech.records import Slice, Transcript
from newsnav.speech.sound import RATE, to_pcm
from newsnav.speech.utterances import Utterances

LONGEST_MESSAGE = 2 * 2 * RATE  # bytes: two seconds
AHEAD = 10  # seconds of a reply that are made before they play, since the rest may never be wanted
RETRY = 2  # seconds
PULSE = 1  # seconds between records of what has been heard, and between `progress` messages
FOR_AN_ANSWER = 2  # times the usual wait, after a reply that asks something


class Briefing:
    def __init__(self, socket: WebSocket, product: Newsnav, speech: Speech, who: TurnRequest, wait: float) -> None:
        self._socket, self._product, self._speech, self._wait = socket, product, speech, wait
        self.session_id, self._listener = who.session_id, who.listener
        self._reply: TurnReply | None = None  # the last one, not counting those to overheard words
        self._playing: Playing | None = None
        self._speaking: asyncio.Task[None] | None = None
        self._moved = asyncio.Event()  # the client has played more
        self._spoken_turn: tuple[int, Playing | None] | None = None  # the last turn if spoken, and what it cut off
        self._silence_at: float | None = None  # by the event loop's clock
        self._paused = False
        self._lifetime = asyncio.timeout(None)

    async def run(self, *, progress: bool) -> None:
        """Until the client leaves, or the briefing gives way."""
        pulses = [self._keep_storing(), self._keep_telling()] if progress else [self._keep_storing()]
        background = [asyncio.create_task(pulse) for pulse in pulses]
        try:
            async with self._lifetime:
                await self._converse()
        except TimeoutError:
            raise BadInput("The briefing has moved to another connection.") from None
        finally:
            for task in (*background, self._speaking):
                _cancel(task)
            if self._playing:
                with suppress(NewsnavError):
                    await self._playing.store()

    def give_way(self) -> None:
        """End now, and record nothing more, because another connection has taken the session up."""
        self._playing = None
        with suppress(RuntimeError):  # it is ending already
            self._lifetime.reschedule(0)

    async def _converse(self) -> None:
        if self.session_id:
            self._reply = await asyncio.to_thread(self._product.last_reply, self.session_id)
        self._speech.warm()
        microphone = await asyncio.to_thread(utterances, self._product, self._speech, lambda: self._reply)
        await self._socket.send_json({"type": "ready"})
        with closing(microphone):
            while True:
                try:
                    await self._step(microphone)
                except REFUSALS as error:
                    await self._refuse(error)

    async def _refuse(self, error: Exception, **fields: Any) -> None:
        if self._silence_at is not None:  # so that a refused silent turn is not tried again at once
            self._silence_at = asyncio.get_running_loop().time() + max(self._wait, RETRY)
        await self._socket.send_json(await refusal(self._socket, error) | fields)

    async def _keep_storing(self) -> None:
        while True:
            await asyncio.sleep(PULSE)
            if self._playing:
                with suppress(NewsnavError):  # the next pulse tries again
                    await self._playing.store()

    async def _keep_telling(self) -> None:
        """The messages also show the client that the connection is alive."""
        while True:
            turn, played = (self._playing.reply.turn, self._playing.played) if self._playing else (None, None)
            await self._socket.send_json({"type": "progress", "turn": turn, "played": played})
            await asyncio.sleep(PULSE)

    async def _step(self, microphone: Utterances) -> None:
        deadline = None if self._paused or microphone.hearing else self._silence_at
        try:
            async with asyncio.timeout_at(deadline):
                message = await self._socket.receive()
        except TimeoutError:
            return await self._answer(await self._take_turn(text=""))
        if message["type"] == "websocket.disconnect":
            raise WebSocketDisconnect
        if (pcm := message.get("bytes")) is None:
            return await self._obey(MESSAGE.validate_json(message["text"]))
        if len(pcm) > LONGEST_MESSAGE:
            raise TooLarge("A message may hold two seconds of sound.")
        return await self._listen(microphone, pcm)

    async def _obey(self, message: Message) -> None:
        playing = self._playing
        match message:
            case Say():
                try:
                    reply = await self._take_turn(**message.model_dump(exclude={"type"}), addressed=bool(message.text))
                    await self._answer(reply, request_id=message.request_id)
                except REFUSALS as error:
                    await self._refuse(error, request_id=message.request_id)
            case Replay():
                await self._replay(message)
            case Position() if playing and message.turn == playing.reply.turn:
                playing.playback.report(message.seconds)
                self._moved.set()
            case Finished() if playing and message.turn == playing.reply.turn:
                playing.playback.finish()
                self._await_silence()
                await playing.store()
            case Pause():
                self._paused = message.on
                if self._silence_at is not None:
                    self._await_silence()

    async def _replay(self, last_told: Replay) -> None:
        """Go on with the session's last reply, which the client may never have had."""
        replies = await asyncio.to_thread(self._product.history, self.session_id) if self.session_id else []
        if not (reply := next((reply for reply in reversed(replies) if reply.text), None)):
            self._await_silence()
        elif reply.turn == last_told.turn:
            await self._play(Playing(self._product, reply, last_told.played))
        else:
            await self._answer(reply)

    async def _listen(self, microphone: Utterances, pcm: bytes) -> None:
        playback = self._playing.playback if self._playing else None
        async for event in microphone.feed(pcm, playback):
            try:
                if event == "ended" and (heard := await microphone.heard(playback)).text:
                    await self._take_spoken_turn(heard)
            finally:
                await self._socket.send_json({"type": "hearing", "on": event == "began"})

    async def _take_spoken_turn(self, heard: Transcript) -> None:
        playing = self._playing
        if heard.resumed and self._spoken_turn and self.session_id:  # the turn on its first words is taken back
            turn, self._playing = self._spoken_turn
            await asyncio.to_thread(self._product.rewind, self.session_id, turn - 1)
        reply = await self._take_turn(**said(heard))
        self._spoken_turn = reply.turn, self._playing
        if reply.action == "KS" and self._playing is playing:  # the last reply plays on, and a pause stays a pause
            await self._socket.send_json({"type": "overheard", **_as_message(reply, heard)})
        else:
            await self._answer(reply, heard)

    async def _take_turn(self, **fields: Any) -> TurnReply:
        self._spoken_turn = None
        played = self._playing.played if self._playing and self._playing.reply.text else None
        request = TurnRequest(
            session_id=self.session_id, listener=self._listener, played=played, reports_playback=True, **fields
        )
        # Each turn counts toward the token's rate, and the token may have been revoked since the last one.
        caller = await asyncio.to_thread(access_of(self._socket).admit, self._socket, "talk")
        reply = await turn_for(caller, self._socket.app, request)
        self.session_id = reply.session_id
        return reply

    async def _answer(self, reply: TurnReply, heard: Transcript | None = None, request_id: str | None = None) -> None:
        _cancel(self._speaking)
        await self._socket.send_json({"type": "reply", **_as_message(reply, heard), "request_id": request_id})
        await self._play(Playing(self._product, reply))

    async def _play(self, playing: Playing) -> None:
        _cancel(self._speaking)
        self._reply, self._playing, self._silence_at = playing.reply, playing, None
        if not playing.text:
            return self._await_silence()
        rate, slices = await self._speech.speak(playing.segments, playing.reply.speed)
        await self._socket.send_json({"type": "sound", "turn": playing.reply.turn, "rate": rate})
        self._speaking = asyncio.create_task(self._speak(playing, rate, slices))
        return None

    async def _speak(self, playing: Playing, rate: int, slices: AsyncIterator[Slice]) -> None:
        async for made in slices:
            playing.playback.add(made, rate)
            await self._socket.send_bytes(to_pcm(made.samples))
            while playing.playback.seconds_ahead > AHEAD:
                self._moved.clear()
                await self._moved.wait()
        await self._socket.send_json({"type": "spoken", "turn": playing.reply.turn})
        await prepare_likely_replies(self._product, self._speech, playing.reply)

    def _await_silence(self) -> None:
        if (reply := self._reply) and not reply.paused and not reply.ended:
            wait = self._wait * (FOR_AN_ANSWER if reply.text.endswith("?") else 1)
            self._silence_at = asyncio.get_running_loop().time() + wait


def _as_message(reply: TurnReply, heard: Transcript | None) -> dict[str, Any]:
    heard = heard or Transcript("")
    return HeardReply(**dict(reply), heard=heard.text, confidence=heard.confidence).model_dump(mode="json")


def _cancel(task: asyncio.Task[Any] | None) -> None:
    """If it has failed already, the error is raised here, unless it no longer matters."""
    if task and not task.cancel() and not task.cancelled():
        with suppress(WebSocketDisconnect, NewsnavError):
            task.result()
