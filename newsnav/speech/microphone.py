"""A live microphone, cut into utterances."""

from collections import deque
from dataclasses import dataclass
from typing import Literal

import numpy as np

from newsnav.speech.activity import FRAME, FRAME_SECONDS, UNVOICED, VOICED, Activity
from newsnav.speech.echo import COMPARED
from newsnav.speech.playback import Playback
from newsnav.speech.sound import Samples, from_pcm

# In frames of 32 ms.
ONSET = 3  # of speech in a row begin an utterance
LULL = 3  # of quiet: recognition starts, in case this is the end
EARLIEST_END, END = 5, 19  # of quiet are the end, at the soonest and when nothing is known of the words
# Past this length an utterance is costly to recognise, and seldom a request. It has a longer lull, and no early end.
SHORT, LONG_LULL = 220, 10
LONGEST = 470  # an utterance is cut here, so that a radio in the room cannot hold the briefing up for good


@dataclass(frozen=True)
class Event:
    """`began`, then a `lull` for each short pause, then `ended`. The last lull has all of the utterance."""

    kind: Literal["began", "lull", "ended"]
    samples: Samples


class Microphone:
    def __init__(self) -> None:
        self._activity = Activity()
        self._rest = b""
        self._recent = deque([np.zeros(FRAME, np.float32)] * COMPARED, COMPARED)
        self._utterance: list[Samples] = []
        self._voiced = self._quiet = 0  # frames in a row
        self._lull = LULL
        self.patience = END  # the frames of quiet that end this utterance; speech sets it back

    @property
    def hearing(self) -> bool:
        return bool(self._utterance)

    @property
    def may_end_next(self) -> bool:
        """Whether the next frame is the first that could end the utterance. This is the time to set `patience`."""
        return self.hearing and self._quiet + 1 == (EARLIEST_END if self._lull == LULL else END)

    @property
    def ended_early(self) -> bool:
        return self._lull == LULL and self.patience <= min(self._quiet, END)

    def feed(self, pcm: bytes, playback: Playback | None) -> list[Event]:
        """16-bit mono at 16 kHz, in pieces of any size."""
        pcm = self._rest + pcm
        whole = len(pcm) - len(pcm) % (2 * FRAME)
        samples, self._rest = from_pcm(pcm[:whole]), pcm[whole:]
        if not whole:
            return []
        events = []
        for frame, activity in zip(samples.reshape(-1, FRAME), self._activity(samples), strict=True):
            self._recent.append(frame)
            if playback:
                playback.position += FRAME_SECONDS
            events += self._go_on(frame, activity) if self.hearing else self._wait(activity, playback)
        return events

    def _wait(self, activity: float, playback: Playback | None) -> list[Event]:
        is_listener = activity > VOICED and not (playback and playback.is_echo(np.concatenate(self._recent)))
        self._voiced = self._voiced + 1 if is_listener else 0
        if self._voiced < ONSET:
            return []
        self._utterance, self._voiced, self._quiet = list(self._recent), 0, 0
        self._lull, self.patience = LULL, END
        return [Event("began", np.concatenate(self._utterance))]

    def _go_on(self, frame: Samples, activity: float) -> list[Event]:
        self._utterance.append(frame)
        self._quiet = 0 if activity > (VOICED if self._quiet >= self._lull else UNVOICED) else self._quiet + 1
        if not self._quiet:
            self._lull, self.patience = LULL if len(self._utterance) <= SHORT else LONG_LULL, END
        is_over = self._quiet >= self.patience or len(self._utterance) >= LONGEST
        events = []
        if self._quiet == self._lull or (is_over and self._quiet < self._lull):
            events.append(Event("lull", np.concatenate(self._utterance)))
        if is_over:
            events.append(Event("ended", np.concatenate(self._utterance)))
            self._utterance = []
            self._recent.extend([np.zeros(FRAME, np.float32)] * COMPARED)  # the next must not begin with this one's end
        return events
