"""A live microphone's utterances, each ended as soon as its words allow."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from typing import Literal, NamedTuple

import numpy as np

from newsnav.errors import NewsnavError
from newsnav.speech.activity import FRAME
from newsnav.speech.completeness import Completeness
from newsnav.speech.echo import without_echo
from newsnav.speech.microphone import EARLIEST_END, END, LONGEST, ONSET, Microphone
from newsnav.speech.playback import Playback
from newsnav.speech.records import Transcript
from newsnav.speech.sound import Samples

# The frames of quiet that end an utterance, by the log odds that its words are a whole request.
LOG_ODDS, FRAMES = (-1.5, 0.0, 1.0, 2.0), (38, END, 8, EARLIEST_END)
RESUMES_WITHIN = 30  # frames of quiet: speech that follows so soon is the same utterance, not a response to the reply


class _Ended(NamedTuple):
    samples: Samples
    text: str
    resumable_until: int  # a number of frames since the stream began


class Utterances:
    def __init__(self, hear: Callable[[Samples], Awaitable[Transcript]], completeness: Completeness) -> None:
        self._hear, self._completeness = hear, completeness
        self._microphone, self._frames, self._rest = Microphone(), 0, b""
        self._recognising: asyncio.Future[Transcript] | None = None
        self._samples: Samples = np.zeros(0, np.float32)  # that are being recognised
        self._began_at = 0.0  # the playback's position
        self._last: _Ended | None = None
        self._resumed: _Ended | None = None

    @property
    def hearing(self) -> bool:
        return self._microphone.hearing

    async def feed(self, pcm: bytes, playback: Playback | None) -> AsyncIterator[Literal["began", "ended"]]:
        """16-bit mono at 16 kHz, in pieces of any size. After `ended`, ask what was `heard`.

        The stream waits for the recogniser, so an utterance ends at the same frame however slow the machine is.
        """
        self._rest += pcm
        while len(self._rest) >= 2 * FRAME:
            frame, self._rest = self._rest[: 2 * FRAME], self._rest[2 * FRAME :]
            self._frames += 1
            for event in await asyncio.to_thread(self._microphone.feed, frame, playback):
                if event.kind == "lull":
                    self._recognise(event.samples)
                    continue
                if event.kind == "began":
                    self._began_at = playback.position if playback else 0
                    self._resumed = self._last if self._last and self._frames <= self._last.resumable_until else None
                    self._last = None
                yield event.kind
            if self._microphone.may_end_next and self._recognising:
                with suppress(NewsnavError):  # `heard` raises it
                    log_odds = self._completeness.log_odds((await self._recognising).text)
                    self._microphone.patience = round(float(np.interp(log_odds, LOG_ODDS, FRAMES)))

    async def heard(self, playback: Playback | None) -> Transcript:
        """The utterance that has just ended, without the reply's echo."""
        heard = await self._recognising if self._recognising else Transcript("")
        played = playback.words_since(self._began_at) if playback else ""
        if self._resumed:
            added = " ".join(heard.text.split()[len(self._resumed.text.split()) :])
            heard = replace(heard, resumed=True) if without_echo(Transcript(added), played).text else Transcript("")
        elif playback:
            heard = without_echo(heard, played)
        if heard.text and self._microphone.ended_early and len(self._samples) < LONGEST * FRAME:
            until = self._frames - self._microphone.patience + RESUMES_WITHIN + ONSET
            self._last = _Ended(self._samples, heard.text, until)
        return heard

    def close(self) -> None:
        if (task := self._recognising) and not task.cancel() and not task.cancelled():
            task.exception()  # it no longer matters

    def _recognise(self, samples: Samples) -> None:
        self.close()
        self._samples = np.concatenate([self._resumed.samples, samples]) if self._resumed else samples
        self._recognising = asyncio.ensure_future(self._hear(self._samples))
