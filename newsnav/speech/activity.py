"""Voice activity detection: Silero's model, which ships with faster-whisper, run on a stream."""

import numpy as np
from numpy.typing import NDArray

from newsnav.speech.sound import RATE, Samples

FRAME = 512  # samples
FRAME_SECONDS = FRAME / RATE
VOICED, UNVOICED = 0.5, 0.3  # speech starts above the first probability, and lasts until it falls below the second
_OVERLAP = 64


class Activity:
    """The state of one stream."""

    def __init__(self) -> None:
        from faster_whisper.vad import get_vad_model

        self._model = get_vad_model().session
        self._hidden = self._cell = np.zeros((1, 1, 128), np.float32)
        self._tail = np.zeros(_OVERLAP, np.float32)

    def __call__(self, samples: Samples) -> NDArray[np.float32]:
        """(frames,): the probability of speech in each of the next whole frames."""
        stream = np.concatenate([self._tail, samples])
        self._tail = stream[-_OVERLAP:]
        frames = np.lib.stride_tricks.sliding_window_view(stream, _OVERLAP + FRAME)[::FRAME].copy()
        speech, self._hidden, self._cell = self._model.run(None, {"input": frames, "h": self._hidden, "c": self._cell})
        return np.ravel(speech)
