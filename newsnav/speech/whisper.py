"""Whisper's network, a token at a time."""

import numpy as np
from numpy.typing import NDArray

from newsnav.speech.models import session, whisper_folder
from newsnav.speech.sound import Samples
from newsnav.speech.spectrogram import log_mel

POSITION = 320  # samples that one position of the encoder covers
Tensors = dict[str, NDArray[np.float32]]


class Whisper:
    def __init__(self, size: str) -> None:
        self.folder = whisper_folder(size)
        self._encoder, self._decoder = session(self.folder / "encoder.onnx"), session(self.folder / "decoder.onnx")
        self._no_past = {
            tensor.name: np.zeros([{"B": 1, "past": 0}.get(length, length) for length in tensor.shape], np.float32)
            for tensor in self._decoder.get_inputs()
            if "past" in tensor.shape
        }

    def encode(self, samples: Samples, window: int) -> Tensors:
        """The decoder's first state, for `samples` and then silence up to `window` samples."""
        positions = window // POSITION
        features = log_mel(np.pad(samples, (0, window - len(samples))))[None, :, : 2 * positions]
        audio = self._encoder.run(None, {"features": features, "positions": np.arange(positions)})
        return self._no_past | dict(zip((tensor.name for tensor in self._encoder.get_outputs()), audio, strict=True))

    def decode(self, state: Tensors, parents: list[int], tokens: list[list[int]]) -> NDArray[np.float32]:
        """(hypotheses, vocabulary): the logits after each row of `tokens`, which goes on from its parent's row of
        `state`. The new rows take the place of the old."""
        past = state["values_0"].shape[2]
        seen = past + len(tokens[0])
        mask = np.triu(np.full((seen - past, seen), -np.inf, np.float32), past + 1)
        inputs = {"tokens": np.array(tokens), "positions": np.arange(past, seen), "mask": mask}
        inherited = {name: state[name][parents] for name in self._no_past}
        *present, logits = self._decoder.run(None, state | inherited | inputs)
        state.update(zip(self._no_past, present, strict=True))
        return np.asarray(logits)[:, 0]
