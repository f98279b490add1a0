"""A reply as it plays at the far end: how far it has got, and what a microphone there may be picking up."""

import numpy as np

from newsnav.speech.activity import FRAME_SECONDS
from newsnav.speech.echo import COMPARED, sounds_like
from newsnav.speech.records import Slice
from newsnav.speech.sound import RATE, Samples

LATEST_ECHO, EARLIEST_ECHO = 0.8, -0.2  # seconds after the reported position; Bluetooth alone can take 0.3


class Playback:
    def __init__(self, text: str) -> None:
        self._text, self._rate = text, RATE
        self._slices: list[Samples] = []
        self._times, self._reached = [0.0], [0.0]  # at the end of each slice
        self._reported = 0.0
        self.position = 0.0  # in seconds: the last report, and the microphone's time since
        self.finished = False

    def add(self, made: Slice, rate: int) -> None:
        self._rate = rate
        self._slices.append(made.samples)
        self._times.append(self.seconds_made + len(made.samples) / self._rate)
        self._reached.append(made.reached)

    def report(self, seconds: float) -> None:
        self._reported = self.position = min(seconds, self.seconds_made)

    def finish(self) -> None:
        self.report(self.seconds_made)
        self.finished = True

    @property
    def seconds_made(self) -> float:
        return self._times[-1]

    @property
    def seconds_ahead(self) -> float:
        return self.seconds_made - self._reported

    @property
    def played(self) -> float:
        """The share of the text that was heard."""
        return 1.0 if self.finished else self._share(self._reported)

    def is_echo(self, heard: Samples) -> bool:
        """Whether the last frames that the microphone `heard` are this reply."""
        start, end = self.position - LATEST_ECHO - COMPARED * FRAME_SECONDS, self.position - EARLIEST_ECHO
        window = np.zeros(round((end - start) * self._rate), np.float32)
        for samples, at in zip(self._slices, self._times, strict=False):
            offset = round((at - start) * self._rate)
            if -len(samples) < offset < len(window):
                part = samples[max(-offset, 0) : len(window) - offset]
                window[max(offset, 0) :][: len(part)] = part
        return bool(window.any()) and sounds_like(heard, window, self._rate)

    def words_since(self, position: float) -> str:
        """The words that may be in an utterance that began at `position`."""
        start, end = position - LATEST_ECHO - 1, min(self.position, self._reported + 1)
        first, last = (round(self._share(at) * len(self._text)) for at in (start, end))
        if position - LATEST_ECHO >= self.seconds_made:
            return ""
        return self._text[self._text.rfind(" ", 0, first) + 1 : last] + self._text[last:].partition(" ")[0]

    def _share(self, seconds: float) -> float:
        return min(float(np.interp(seconds, self._times, self._reached)), 1.0)
