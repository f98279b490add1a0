"""The recogniser and the voice, on threads of their own. Each is loaded when it is first wanted."""

import asyncio
import threading
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TYPE_CHECKING

from newsnav.errors import Unavailable
from newsnav.settings import Settings
from newsnav.speech.records import Script, Slice, Transcript
from newsnav.speech.sound import Samples, decode

if TYPE_CHECKING:
    from newsnav.speech.recogniser import Recogniser
    from newsnav.speech.voice import Voice

THREADS = 2  # so that a listener is heard while a reply is being made
MOST_WAITING = 16


class Speech:
    """Used on the event loop alone."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._recogniser, self._voice = _Once(self._load_recogniser), _Once(self._load_voice)
        self._pool = ThreadPoolExecutor(THREADS, "speech")
        self._waiting = 0

    @property
    def idle(self) -> bool:
        return not self._waiting

    def warm(self) -> None:
        """Start loading both models, and return. If one fails to load, its first use says why."""
        self._pool.submit(self._voice)
        self._pool.submit(self._recogniser)

    async def decode(self, body: bytes) -> Samples:
        self._admit()
        return await self._run(lambda: decode(body))

    async def hear(self, samples: Samples, names: Callable[[], tuple[str, ...]]) -> Transcript:
        self._admit()
        return await self._run(lambda: self._recogniser().hear(samples, names()))

    async def speak(self, script: Script, speed: float) -> tuple[int, AsyncIterator[Slice]]:
        """The sample rate, and the sound. A slice is made only when it is asked for, and never refused."""
        self._admit()
        voice = await self._run(self._voice)
        slices = voice.speak(script, speed * self._settings.voice_speed)

        async def stream() -> AsyncIterator[Slice]:
            while made := await self._run(lambda: next(slices, None)):
                yield made

        return voice.rate, stream()

    async def prepare(self, script: Script, speed: float) -> None:
        await self._run(lambda: self._voice().prepare(script, speed * self._settings.voice_speed))

    def close(self) -> None:
        self._pool.shutdown(wait=False, cancel_futures=True)

    def _admit(self) -> None:
        if self._waiting >= MOST_WAITING:
            raise Unavailable("Too much speech is waiting. Try again in a moment.")

    async def _run[T](self, work: Callable[[], T]) -> T:
        self._waiting += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(self._pool, work)
        finally:
            self._waiting -= 1

    def _load_recogniser(self) -> Recogniser:
        from newsnav.speech.recogniser import Recogniser

        return Recogniser(self._settings.whisper_model)

    def _load_voice(self) -> Voice:
        from newsnav.speech.voice import Voice

        return Voice(self._settings.voice)


class _Once[T]:
    """What `load` returns, loaded by the first thread that asks while the others wait."""

    def __init__(self, load: Callable[[], T]) -> None:
        self._load, self._lock = load, threading.Lock()
        self._loaded: T | None = None

    def __call__(self) -> T:
        with self._lock:
            if self._loaded is None:
                self._loaded = self._load()
            return self._loaded
