"""Voice activity detection: Silero's model, run on a stream."""

from functools import cache

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from newsnav.paths import MODELS
from newsnav.speech.models import session
from newsnav.speech.sound import RATE, Samples

FRAME = 512  # samples
FRAME_SECONDS = FRAME / RATE
VOICED, UNVOICED = 0.5, 0.3  # speech starts above the first probability, and lasts until it falls below the second
_OVERLAP = 64


class Activity:
    """The state of one stream."""

    def __init__(self) -> None:
        self._model = _model()
        self._hidden = self._cell = np.zeros((1, 1, 128), np.float32)
        self._tail = np.zeros(_OVERLAP, np.float32)

    def __call__(self, samples: Samples) -> NDArray[np.float32]:
        """(frames,): the probability of speech in each of the next whole frames."""
        stream = np.concatenate([self._tail, samples])
        self._tail = stream[-_OVERLAP:]
        frames = np.lib.stride_tricks.sliding_window_view(stream, _OVERLAP + FRAME)[::FRAME].copy()
        speech, self._hidden, self._cell = self._model.run(None, {"input": frames, "h": self._hidden, "c": self._cell})
        return np.ravel(speech)


@cache
def _model() -> onnxruntime.InferenceSession:
    """Its makers' package needs PyTorch, so newsnav ships the one file."""
    return session(MODELS / "silero_vad.onnx", threads=1)
